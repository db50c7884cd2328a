"""Labelled texts: model-written ones in training/passages, and real ones with the labels in labels.tsv."""

import bz2
import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gensim.corpora.wikicorpus import extract_pages, filter_wiki
from gensim.test.utils import datapath

_HERE = Path(__file__).parent
_WIKIPEDIA = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
_MARK = re.compile(r"\{(?P<thing>[^{}]*)\}|~(?P<surname>[\w'-]+)")
_A_PARAGRAPH = 200


class Passage(NamedTuple):
    corpus: str
    group: str
    """Passages of one group share their names, and so are held out together."""
    text: str
    kinds: dict[int, str]
    """By offset, "first", "surname" or "thing"."""


def model_written() -> Iterator[Passage]:
    """{This} is no person and ~This a surname. Any other name is a person's first name or full name."""
    for path in sorted((_HERE.parent / "passages").glob("*.txt")):
        yield from (_unmarked(line) for line in path.read_text(encoding="utf-8").splitlines())


def real(novels: Path, gap: Path) -> Iterator[Passage]:
    labels: dict[str, dict[int, tuple[str, str]]] = defaultdict(dict)
    for row in _rows(_HERE / "labels.tsv"):
        labels[row["source"]][int(row["offset"])] = row["word"], row["kind"]
    for corpus, group, source, text in _texts(novels, gap):
        if found := labels.pop(source, None):
            if not all(text.startswith(word, offset) for offset, (word, _) in found.items()):
                raise SystemExit(f"{source} is not the text that was labelled")
            yield Passage(corpus, group, text, {offset: kind for offset, (_, kind) in found.items()})
    if labels:
        raise SystemExit(f"{len(labels)} labelled texts are missing, such as {min(labels)}")


def _texts(novels: Path, gap: Path) -> Iterator[tuple[str, str, str, str]]:
    for path in sorted(novels.glob("*.txt")):
        number = path.name.partition("_")[0]
        yield "novels", number, number, path.read_text(encoding="utf-8")
    yield from (("gap", row["ID"], row["ID"], row["Text"]) for row in _rows(gap))
    with bz2.open(datapath(_WIKIPEDIA)) as dump:
        for title, markup, _ in extract_pages(dump):
            lines = filter_wiki(markup).split("\n")
            prose = (line for line in lines if len(line) > _A_PARAGRAPH and line[0] not in "*|!=:#;{ ")
            for n, line in enumerate(prose):
                yield "wikipedia", title, f"{title} {n}", re.sub("'{2,}", "", line).strip()


def _rows(path: Path) -> Iterator[dict[str, str]]:
    return csv.DictReader(
        path.read_text(encoding="utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE
    )


def _unmarked(line: str) -> Passage:
    kinds: dict[int, str] = {}
    removed = 0
    for mark in _MARK.finditer(line):
        kind = str(mark.lastgroup)
        start = mark.start() - removed
        kinds |= dict.fromkeys(range(start, start + len(mark[kind])), kind)
        removed += len(mark[0]) - len(mark[kind])
    return Passage("written", line, _MARK.sub(r"\1\2", line), kinds)
