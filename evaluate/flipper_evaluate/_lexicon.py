"""The lexicon's benchmarks: its coverage of WordNet's gendered nouns, and a sample of its edits to label."""

import csv
import hashlib
import heapq
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

from flipper import Flipper, FlipperError, Lexicon
from flipper.curate import wordnet_nouns
from flipper_evaluate._sets import read_set

# In lower case, or after "a": an Englishman counts, and Tarzan does not.
_COMMON_NOUN = re.compile(r"(?<=\b[Aa] )[^\W\d_]+|(?<=\b[Aa]n )[^\W\d_]+|\b[a-z][^\W\d_]*")
_SHOWN = 70

_file = click.Path(exists=True, dir_okay=False, path_type=Path)


class _Sampled(NamedTuple):
    source: str
    offset: int
    old: str
    new: str
    example: str


@click.command("wordnet-coverage")
@click.argument("novels", nargs=-1, required=True, type=_file)
@click.option("--at-least", type=click.IntRange(1), default=5, show_default=True, help="Occurrences.")
def wordnet_coverage(novels: Sequence[Path], at_least: int) -> None:
    """Share of WordNet's gendered nouns in the novels that the lexicon has."""
    counts: Counter[str] = Counter()
    for path in novels:
        counts.update(_COMMON_NOUN.findall(_text(path)))
    frequent: Counter[str] = Counter()
    for word, count in counts.items():
        frequent[word.lower()] += count
    lexicon = Lexicon()
    click.echo(f"lexicon:{lexicon.signature}")
    for label, any_sense in (("main sense", False), ("any sense", True)):
        nouns = [noun for noun in wordnet_nouns(any_sense=any_sense) if frequent[noun] >= at_least]
        if not nouns:
            raise FlipperError("the texts have no gendered noun that often; give more, or lower --at-least")
        left = [noun for noun in nouns if all(entry.type == "name" for entry in lexicon.look_up(noun))]
        click.echo(
            f"{label}: {1 - len(left) / len(nouns):.1%} of {len(nouns)} covered; left out: {' '.join(left)}"
        )


@click.command("edit-sample")
@click.argument("novels", nargs=-1, required=True, type=_file)
@click.option(
    "--passages", type=_file, required=True, help="A test set, whose sources give half of the sample."
)
@click.option("--seed", type=int, required=True)
@click.option("--size", type=click.IntRange(2), default=300, show_default=True)
@click.option(
    "--every", type=click.IntRange(1), default=1, metavar="N", help="Use only every Nth novel and passage."
)
@click.option(
    "--labels", type=_file, help="Score the sample by these labels, and print only unlabelled edits."
)
def edit_sample(
    *, novels: Sequence[Path], passages: Path, seed: int, size: int, every: int, labels: Path | None
) -> None:
    """A random sample of noun and name edits: to label, or scored by its labels."""
    flipper = Flipper()
    click.echo(flipper.signature)
    known = _labels(labels) if labels else {}
    sources = dict.fromkeys(row["source"] for row in read_set(passages))
    pools: dict[str, Iterable[tuple[str, str]]] = {
        "novels": ((path.name, _text(path)) for path in sorted(novels)[every - 1 :: every]),
        "passages": [(f"passage {n}", text) for n, text in enumerate(sources)][every - 1 :: every],
    }
    for name, texts in pools.items():
        edits = (edit for source, text in texts for edit in _edits(flipper, source, text))
        sample = sorted(heapq.nsmallest(size // 2, edits, key=partial(_rank, seed)))
        verdicts = [known.get(tuple(map(str, edit[:4]))) for edit in sample]
        for edit in (edit for edit, verdict in zip(sample, verdicts, strict=True) if not verdict):
            click.echo("\t".join(map(str, edit)))
        if labels:
            click.echo(
                f"{name}: {verdicts.count('right')} of {len(sample)} right, {verdicts.count(None)} unlabelled"
            )


def _rank(seed: int, edit: _Sampled) -> bytes:
    """Drawing by a hash keeps the rest of the sample when a change to the engine adds or drops an edit."""
    return hashlib.sha256(f"{seed} {edit.source} {edit.offset}".encode()).digest()


def _edits(flipper: Flipper, source: str, text: str) -> Iterator[_Sampled]:
    for edit in flipper.explain(text).edits:
        if edit.rule in ("noun", "name"):
            left, right = text[max(0, edit.start - _SHOWN) : edit.start], text[edit.end : edit.end + _SHOWN]
            old, example = (" ".join(piece.split()) for piece in (edit.old, f"{left}[{edit.old}]{right}"))
            yield _Sampled(source, edit.start, old, edit.new, example)


def _labels(path: Path) -> dict[tuple[str, ...], str]:
    rows = csv.reader(_text(path).splitlines()[1:], delimiter="\t", quoting=csv.QUOTE_NONE)
    return {tuple(row[:4]): row[4] for row in rows if len(row) > 4}


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8")
    except UnicodeDecodeError:
        raise FlipperError(f"{path} is not UTF-8; convert it first") from None
