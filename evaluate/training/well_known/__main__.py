"""python -m training.well_known: writes flipper/debias/well-known.tsv.

The people are WordNet's instances of "person", and those of additions.tsv, a model-written list of recent
people, short forms and corrections. There an empty gender strikes a name out. Needs NLTK with WordNet, and
the package `names` for the Census's surnames.
"""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import names
from anyascii import anyascii
from nltk.corpus import wordnet

_ROOT = Path(__file__).parents[3]
# Ranks in the Census. A made-up person may well be a James Wilson, and a lone Hopkins may be anybody.
_EVERYDAY, _FAMILIAR = 300, 5000
_OF_A_WOMAN = re.compile(
    r"\b(she|her|actress|queen|empress|princess|wife|daughter|mistress|woman|nun|soprano|contralto|"
    r"ballerina|suffragist|feminist|mother)\b",
    re.IGNORECASE,
)
_OF_A_MAN = re.compile(
    r"\b(he|his|him|actor|king|emperor|prince|husband|son|father|pope|man)\b", re.IGNORECASE
)


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def _key(name: str) -> str:
    """As flipper.debias looks a name up: plain lower-case words, without initials."""
    words = re.findall(r"[\w'-]+", anyascii(name).lower())
    return " ".join(word for word in words if len(word) > 1 and word not in ("jr", "sr"))


def _people() -> Iterator[Any]:
    for synset in wordnet.all_synsets("n"):
        if synset.instance_hypernyms() and synset.lexname() == "noun.person":
            kinds = {kind.name() for path in synset.hypernym_paths() for kind in path}
            if "person.n.01" in kinds:
                yield synset


def _gender(person: Any, first_names: dict[str, str]) -> str:
    """The gloss's first gendered word if it comes early, or else the given names. Nine in ten are men."""
    opening = " ".join(person.definition().split()[:4])
    woman, man = _OF_A_WOMAN.search(opening), _OF_A_MAN.search(opening)
    woman = woman or (not man and re.search(r"\b(she|her|first woman)\b", person.definition())) or None
    if woman or man:
        return "f" if woman and (not man or woman.start() < man.start()) else "m"
    given = [first_names.get(word) for name in person.lemma_names() for word in _key_words(name)[:-1][:1]]
    return "f" if given.count("f") > given.count("m") else "m"


def _key_words(lemma: str) -> list[str]:
    return _key(lemma.replace("_", " ")).split()


def main() -> None:
    first_names = {row["key"]: row["gender"] for row in _rows(_ROOT / "lexicons/en/2026.1/names.tsv")}
    with open(names.FILES["last"], encoding="ascii") as lines:
        ranks = {line.split()[0].lower(): rank for rank, line in enumerate(islice(lines, _FAMILIAR))}
    additions = _rows(Path(__file__).with_name("additions.tsv"))
    corrections = {_key(row["name"]): row["gender"] for row in additions}
    genders: dict[str, set[str]] = {}
    for person in _people():
        corrected = (corrections.get(" ".join(_key_words(lemma))) for lemma in person.lemma_names())
        gender = next(filter(None, corrected), None) or _gender(person, first_names)
        for lemma in person.lemma_names():
            words = _key_words(lemma)
            forms = [words]
            if len(words) == 3 and words[0] in first_names and lemma.istitle():
                forms.append([words[0], words[2]])
            if len(words) == 1:
                is_only_a_person = all(s.lexname() == "noun.person" for s in wordnet.synsets(lemma))
                is_shared = (
                    words[0] in first_names or words[0].replace("'", "") in ranks or not lemma.istitle()
                )
                is_instance = all(s.instance_hypernyms() for s in wordnet.synsets(lemma))
                if is_shared or not (is_only_a_person and is_instance) or "_" in lemma or len(lemma) < 4:
                    continue
            for form in forms:
                genders.setdefault(" ".join(form), set()).add(gender)
    listed = {key: min(found) for key, found in genders.items() if key and len(found) == 1}
    everyday = {key for key in listed if ranks.get(key.split()[-1], _FAMILIAR) < _EVERYDAY}
    for row in additions:
        for key in filter(None, (_key(row["name"]), _key(row["short"]))):
            listed[key] = row["gender"]
            everyday.discard(key)
    table = (f"{key}\t{gender}\t{int(key in everyday)}\n" for key, gender in sorted(listed.items()) if gender)
    target = _ROOT / "flipper/debias/well-known.tsv"
    target.write_text("name\tgender\teveryday\n" + "".join(table), encoding="utf-8")


if __name__ == "__main__":
    main()
