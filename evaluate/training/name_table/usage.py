"""How English text uses a string: as a common word, with a capital, or as the name of a thing."""

import gzip
import json
import math
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from .packages import data_file

_ENDINGS = {
    "noun": (("s", ""), ("es", ""), ("ies", "y")),
    "verb": (("s", ""), ("es", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e")),
    "adj": (("er", ""), ("er", "e"), ("est", "")),
    "adv": (),
}
# WordNet's lexicographer files for pertainyms (Thai), texts, groups, places and natural features.
_NOT_PEOPLE = frozenset({"01", "10", "14", "15", "17"})
_CARELESS = 0.2  # web writers leave the capital off a name about once for each five times they write it


@dataclass(frozen=True)
class Usage:
    web: dict[str, float]  # occurrences per billion words, case kept
    novels: Counter[str]
    dictionary: frozenset[str]
    proper: frozenset[str]  # proper names of things other than people

    def word_share(self, key: str) -> int:
        """The percentage of occurrences that are a common word; at least 1 for any ordinary word."""
        lower, capital = self.web.get(key, 0.0), self.web.get(key.title(), 0.0)
        web_share = max(lower - _CARELESS * capital, 0) / (lower + capital + 20)
        in_novels = self.novels[key]
        novel_share = in_novels / (in_novels + self.novels[key.title()] + 2)
        if key not in self.dictionary:
            # Function words and slang: "whom", "meme".
            is_word = (web_share > 0.6 and lower > 3000) or (novel_share > 0.5 and in_novels >= 20)
            return round(100 * max(web_share, novel_share)) if is_word else 0
        if (web_share < 0.05 or lower < 100) and (in_novels < 3 or novel_share < 0.01):
            return int(web_share >= 0.05)  # only a dictionary thinks of "john" as a word
        trust = 0.4 * min((in_novels + self.novels[key.title()]) / 50, 1)
        return max(round(100 * (trust * novel_share + (1 - trust) * web_share)), 1)


def read_usage(novels: Path, wordnet: Path) -> Usage:
    logs = json.loads(
        gzip.decompress(data_file("spacy_lookups_data", "data/en_lexeme_prob.json.gz").read_bytes())
    )
    web = {word: math.exp(log) * 1e9 for word, log in logs.items() if word.isalpha()}
    counts: Counter[str] = Counter()
    for path in sorted(novels.glob("*.txt")):
        counts.update(re.findall(r"[^\W\d_]+", path.read_text(encoding="utf-8")))
    if not counts:
        raise FileNotFoundError(f"no .txt files in {novels}; pass the folder of unpacked novels")
    return Usage(web, counts, *_read_wordnet(wordnet))


def _read_wordnet(folder: Path) -> tuple[frozenset[str], frozenset[str]]:
    words: set[str] = set()
    proper: set[str] = set()
    for part, endings in _ENDINGS.items():
        lemmas: set[str] = set()
        for line in (folder / f"data.{part}").read_text(encoding="utf-8").splitlines():
            if line.startswith(" "):  # the licence
                continue
            fields = line.split()
            synonyms = [word.partition("(")[0] for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]
            lemmas.update(word for word in synonyms if word.islower())
            if fields[1] in _NOT_PEOPLE:
                proper.update(word.lower() for word in synonyms if word.istitle())
        words |= lemmas
        for ending, stem in endings:
            words.update(lemma.removesuffix(stem) + ending for lemma in lemmas if lemma.endswith(stem))
        irregular = (folder / f"{part}.exc").read_text(encoding="utf-8").splitlines()
        words.update(line.split()[0] for line in irregular)
    return frozenset(words), frozenset(proper)
