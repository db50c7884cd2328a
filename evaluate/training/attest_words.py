"""Refill the `frequency` and `source` columns of a lexicon's words.tsv and sort it.

`source` names every corpus that has the form: wordnet, novels, vectors, webster, scowl. A form that
none has takes the first of these that applies:

  spaced   WordNet has the compound in parts, or a novel has it with a hyphen ("half-sister")
  plural   it is the regular plural of an attested singular
  regular  NOT attested: the feminine made from an attested form in -man, -boy, -lord, -master or -waiter

Any other form is printed, one a line, and makes the exit status 1.
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.vocab import Vocab

Row = dict[str, str]

# Letters only, so "mother" is counted in "mother's" and "mother-in-law" too.
WORD = re.compile(r"[^\W\d_]+")
PLURAL_ENDINGS = (
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("men", "man"),
    ("wives", "wife"),
    ("menservants", "manservant"),
)
# A space in running text proves nothing: "a stable woman" is no stablewoman.
HYPHENATED = re.compile(r"\b[a-z]+(?:-[a-z]+)+")
FEMININE = {"man": "woman", "men": "women", "boy": "girl", "boys": "girls", "lord": "lady", "lords": "ladies"}
FEMININE |= {"master": "mistress", "masters": "mistresses", "waiter": "waitress", "waiters": "waitresses"}
MASCULINE_ENDING = re.compile(rf"(?:{'|'.join(FEMININE)})\b")


def read_rows(path: Path) -> list[Row]:
    header, *lines = path.read_text(encoding="utf-8").splitlines()
    columns = header.split("\t")
    return [dict(zip(columns, line.split("\t"), strict=True)) for line in lines]


def write_rows(path: Path, rows: list[Row]) -> None:
    lines = ["\t".join(rows[0]), *("\t".join(row.values()) for row in rows)]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


def wordnet_lemmas(directory: Path) -> set[str]:
    lemmas: set[str] = set()
    for part_of_speech in ("noun", "adj", "adv"):
        index = (directory / f"index.{part_of_speech}").read_text(encoding="utf-8")
        # The licence at the top of an index is indented, so its first field is empty.
        lemmas.update(line.partition(" ")[0] for line in index.splitlines())
    return {lemma.replace("_", " ") for lemma in lemmas if lemma}


def read_word_lists(paths: Iterable[Path]) -> set[str]:
    return {word for path in paths for word in path.read_text(encoding="utf-8").lower().split()}


def read_novel(path: Path) -> str:
    # A line end may fall inside a phrase.
    return " ".join(path.read_text(encoding="utf-8").lower().split())


def spaced_forms(novels: list[Path], lemmas: set[str], forms: set[str]) -> set[str]:
    """Return the solid `forms` that WordNet or a novel writes in parts."""
    compounds = {lemma for lemma in lemmas if not lemma.isalpha()}
    for novel in novels:
        compounds.update(HYPHENATED.findall(read_novel(novel)))
    return forms.intersection(re.sub("[ -]", "", compound) for compound in compounds)


def count_forms(novels: list[Path], forms: list[str]) -> Counter[str]:
    phrases = {form: re.compile(rf"{re.escape(form)}\b") for form in forms if not WORD.fullmatch(form)}
    counts: Counter[str] = Counter()
    for novel in novels:
        text = read_novel(novel)
        counts.update(WORD.findall(text))
        for phrase, pattern in phrases.items():
            # Testing the left boundary here keeps the fast search for a literal prefix.
            starts = (match.start() for match in pattern.finditer(text))
            counts[phrase] += sum(not text[at - 1 : at].isalpha() for at in starts)
    return counts


def singulars(plural: str) -> Iterator[str]:
    """Yield every form of which `plural` could be the regular plural.

    The head of a phrase need not come last: "maids of honor".
    """
    for word in WORD.finditer(plural):
        start, rest = plural[: word.end()], plural[word.end() :]
        for ending, replacement in PLURAL_ENDINGS:
            if start.endswith(ending):
                yield start.removesuffix(ending) + replacement + rest


def regular_feminine(masculine: str) -> str:
    return MASCULINE_ENDING.sub(lambda ending: FEMININE[ending[0]], masculine)


def attest(
    rows: list[Row],
    *,
    lemmas: set[str],
    counts: Counter[str],
    vocab: Vocab,
    webster: set[str],
    scowl: set[str],
    spaced: set[str],
) -> None:
    for row in rows:
        word = row["word"]
        evidence = {
            "wordnet": word in lemmas,
            "novels": counts[word] > 0,
            # Vectors are case-sensitive, and "Irishwoman" always has its capital.
            "vectors": vocab.has_vector(word) or vocab.has_vector(word.capitalize()),
            "webster": word in webster,
            "scowl": word in scowl,
        }
        row["frequency"] = str(counts[word])
        row["source"] = " ".join(name for name, found in evidence.items() if found)
        if not row["source"] and word in spaced:
            row["source"] = "spaced"

    attested = {row["word"] for row in rows if row["number"] != "pl" and row["source"]}
    for row in rows:
        unseen_plural = row["number"] == "pl" and not row["source"]
        if unseen_plural and attested.intersection(singulars(row["word"])):
            row["source"] = "plural"

    attested = {row["word"] for row in rows if row["source"]}
    for row in rows:
        word, opposite = row["word"], row["opposite"]
        if not row["source"] and opposite in attested and word == regular_feminine(opposite):
            row["source"] = "regular"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("words", type=Path, help="words.tsv, rewritten in place")
    for option, meaning in (
        ("--wordnet", "WordNet directory that holds index.noun"),
        ("--novels", "directory of UTF-8 .txt files"),
        ("--vectors", "vocab directory of a spaCy model such as en_core_web_lg"),
        ("--webster", "Webster's Second as a word list: the file `en` of NLTK's `words` corpus"),
    ):
        parser.add_argument(option, type=Path, required=True, help=meaning)
    parser.add_argument(
        "--scowl",
        type=Path,
        nargs="+",
        required=True,
        help="word lists of Debian's wamerican-insane and wbritish-insane",
    )
    args = parser.parse_args()

    # An empty corpus would otherwise wipe a column without complaint.
    novels = sorted(args.novels.glob("*.txt"))
    if not novels:
        parser.error(f"{args.novels} has no .txt files; check --novels")
    if not (args.vectors / "key2row").is_file():
        parser.error(f"{args.vectors} has no vectors; give the model's vocab directory")
    try:
        rows = sorted(read_rows(args.words), key=lambda row: row["word"])
        lemmas = wordnet_lemmas(args.wordnet)
        webster = read_word_lists([args.webster])
        scowl = read_word_lists(args.scowl)
    except OSError as error:
        parser.error(f"{error.filename}: {error.strerror}; check the path")
    if not (webster and scowl):
        parser.error("a word list is empty; check --webster and --scowl")

    forms = [row["word"] for row in rows]
    attest(
        rows,
        lemmas=lemmas,
        counts=count_forms(novels, forms),
        vocab=Vocab().from_disk(args.vectors),
        webster=webster,
        scowl=scowl,
        spaced=spaced_forms(novels, lemmas, set(forms)),
    )
    write_rows(args.words, rows)

    unattested = [row["word"] for row in rows if not row["source"]]
    for word in unattested:
        print(word)
    return 1 if unattested else 0


if __name__ == "__main__":
    sys.exit(main())
