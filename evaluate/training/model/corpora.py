"""The training text, as plain sentences. Every source allows shipping weights trained on it."""

import csv
import html
import re
from collections.abc import Iterator
from pathlib import Path

# Never trained on, so that the round-trip rate and the speed can be measured on unseen novels.
HELD_OUT = ("105_", "174_", "543_", "2814_", "2005_", "45_")

_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z]\.)(?<!Mr\.|Dr\.|St\.|Ms\.)(?<!Mrs\.)(?:(?<=[.!?])|(?<=[.!?][\"'”’])) "
)
_UNTOKENISE = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"`+ ?", '"'),
        (r" ?''", '"'),
        (r" (n't|['’](?:s|re|ve|ll|d|m))\b", r"\1"),
        (r"(?<=s) '(?= )", "'"),
        (r" ([.,;:!?)\]%])", r"\1"),
        (r"([(\[$£]) ", r"\1"),
        (r'" ([^"]*?) "', r'"\1"'),
    ]
]


def novels(folder: Path) -> Iterator[str]:
    for path in sorted(folder.glob("*.txt")):
        if not path.name.startswith(HELD_OUT):
            yield from _sentences(path.read_text(encoding="utf-8").replace("_", ""))


def framenet(corpora: Path) -> Iterator[str]:
    texts: set[str] = set()
    for path in (corpora / "framenet_v17" / "lu").glob("*.xml"):
        texts.update(re.findall(r"<text>(.*?)</text>", path.read_text(encoding="utf-8")))
    return (_untokenised(html.unescape(text)) for text in sorted(texts))


def masc(corpora: Path) -> Iterator[str]:
    for path in sorted((corpora / "masc_tagged").glob("*/*.txt")):
        for line in path.read_text(encoding="utf-8", errors="replace").splitlines():
            yield from _sentences(_untokenised(" ".join(word.rpartition("_")[0] for word in line.split())))


def speeches(corpora: Path) -> Iterator[str]:
    for path in sorted((corpora / "state_union").glob("*.txt")):
        yield from _sentences(path.read_text(encoding="latin-1"))


def wordnet_examples(corpora: Path) -> Iterator[str]:
    for path in sorted((corpora / "wordnet").glob("data.*")):
        for example in re.findall(r'"([^"\n]+)"', path.read_text(encoding="utf-8")):
            yield example[0].upper() + example[1:]


def gap(path: Path) -> Iterator[str]:
    with path.open(encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            yield from _sentences(re.sub(r"``|''", '"', row["Text"]))


def _sentences(text: str) -> Iterator[str]:
    for paragraph in re.split(r"\n\s*\n", text):
        yield from filter(None, _SENTENCE_END.split(" ".join(paragraph.split())))


def _untokenised(text: str) -> str:
    text = " ".join(text.split())
    for pattern, replacement in _UNTOKENISE:
        text = pattern.sub(replacement, text)
    return text
