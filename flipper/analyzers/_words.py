"""A sentence as a library has annotated it, in one form for all libraries."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Entity:
    label: str
    first: int
    last: int


@dataclass(frozen=True, slots=True)
class Word:
    """What a library does not supply is empty. Tags are the Penn Treebank's; relations are ClearNLP's."""

    key: str
    """In lower case."""
    start: int
    end: int
    tag: str = ""
    relation: str = ""
    head: int = -1
    entity: Entity | None = None


_NO_WORD = Word("", -1, -1)


class Words:
    def __init__(self, words: Sequence[Word]) -> None:
        self._words = words
        self._by_start = {word.start: i for i, word in enumerate(words)}

    def __getitem__(self, i: int) -> Word:
        """Past either end there is a blank, so that no neighbour is out of range."""
        return self._words[i] if 0 <= i < len(self._words) else _NO_WORD

    def at(self, start: int) -> int | None:
        return self._by_start.get(start)

    def children(self, i: int, *relations: str) -> list[int]:
        return [j for j, word in enumerate(self._words) if word.head == i and word.relation in relations]
