"""Words that look gendered by their shape: harbourmistress, wizardess, girlboss."""

import os
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from flipper._tables import read_columns
from flipper._vocabulary import load_vocabulary
from flipper.curate._wordnet import WordNet

_SHORTEST_STEM = 3


class Shape(NamedTuple):
    gender: str
    affix: str
    opposite: str
    neutral: str
    """The same as `opposite` where that is the plain word which a feminine suffix was added to."""


def shape_of(word: str, wordnet: WordNet | None) -> Shape | None:
    """WordNet, if it has the word, rules out what is not a person: a lioness, a snowman."""
    if not word.isalpha() or not _lookalikes().isdisjoint(
        (word, word.removesuffix("s"), word.removesuffix("es"))
    ):
        return None
    shape = next(_shapes(word), None)
    if shape and wordnet and wordnet.knows(word) and not wordnet.is_person(word):
        return None
    return shape


def _shapes(word: str) -> Iterator[Shape]:
    vocabulary = load_vocabulary()
    for affix, gender, opposite, neutral, kind in _affixes():
        stem = word.removeprefix(affix) if kind == "start" else word.removesuffix(affix)
        if stem == word or len(stem) < _SHORTEST_STEM:
            continue
        if kind == "start":
            if len(stem) > _SHORTEST_STEM and vocabulary.is_common(stem):
                yield Shape(gender, f"{affix}-", opposite + stem, "")
            continue
        # A short word is the end of many others by chance: thin-king, sea-son.
        if kind == "short-head" and (word in vocabulary or not vocabulary.is_common(stem)):
            continue
        if kind == "suffix" and (stem + opposite not in vocabulary or _is_a_quality(word)):
            continue
        yield Shape(
            gender, f"-{affix}", stem + opposite, stem + neutral if neutral or "suffix" in kind else ""
        )


def _is_a_quality(word: str) -> bool:
    """Thinness and handless, but not baroness."""
    word = word.removesuffix("es")
    stem = word[:-4]
    is_word = load_vocabulary().is_common
    return word.endswith(("ness", "less")) and (is_word(stem) or is_word(f"{stem[:-1]}y"))


@cache
def _affixes() -> list[tuple[str, ...]]:
    """The longest first, so that a -woman is not taken for a -man."""
    columns = read_columns(
        os.path.dirname(__file__), "affixes.tsv", "affix", "gender", "opposite", "neutral", "kind"
    )
    return sorted(zip(*columns, strict=True), key=lambda row: (row[4] == "start", -len(row[0])))


@cache
def _lookalikes() -> frozenset[str]:
    return frozenset(*read_columns(os.path.dirname(__file__), "lookalikes.tsv", "word"))
