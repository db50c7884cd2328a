"""What CSV and JSON Lines have in common: rows of text, with cells at known offsets."""

import io
import re
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator

from flipper._edits import Row
from flipper.formats._errors import FormatError

LONGEST_ROW = 64_000_000

# A cell's text, and the start and end in its row of that text as it is written, without any quotes around it.
Cell = tuple[str, int, int]


class BrokenRowError(Exception):
    """The message says what is wrong with the row."""


class Layout(ABC):
    """A row is passed with its line end."""

    newline = "\n"

    @abstractmethod
    def is_blank(self, row: str) -> bool: ...

    @abstractmethod
    def cells(self, row: str) -> list[Cell] | None:
        """Those to flip, in the order of the fields. None for a blank row."""

    @abstractmethod
    def labels(self, row: str) -> list[Cell]: ...

    @abstractmethod
    def offsets(self, row: str, cell: Cell) -> Callable[[int], int]:
        """The function from an offset in the cell's text to one in the row."""

    @abstractmethod
    def placed(self, row: str, cell: Cell, edits: list[Row]) -> list[Row]:
        """Edits of a cell's text as edits of its row."""

    @abstractmethod
    def rewritten(self, row: str, cell: Cell, text: str) -> str | None:
        """A short cut: the row with a new text in the cell, or None if that takes `placed`."""

    @abstractmethod
    def marker(self, row: str, *, is_flipped: bool) -> Row: ...

    def moved(self, row: str, cell: Cell, edits: list[Row], escape: Callable[[str], str]) -> list[Row]:
        at = self.offsets(row, cell)
        return [
            (start := at(a), end := at(b), row[start:end], escape(new), rule) for a, b, _, new, rule in edits
        ]


def past_escapes(row: str, cell: Cell, escape: re.Pattern[str]) -> Callable[[int], int]:
    """Offsets, in a cell where each match of `escape` stands for one character."""
    text, start, end = cell
    if len(text) == end - start:
        return start.__add__
    places, shifts = [], [start]
    for found in escape.finditer(row, start, end):
        first, last = found.span()
        places.append(first - shifts[-1])
        shifts.append(shifts[-1] + last - first - 1)
    return lambda offset: offset + shifts[bisect_left(places, offset)]


def lines_of(text: str, _final: bool = True) -> list[str]:
    """Unlike str.splitlines, this does not cut at the line separators of Unicode."""
    return io.StringIO(text, newline="").readlines()


def batches(chunks: Iterable[str], split: Callable[[str, bool], list[str]]) -> Iterator[list[str]]:
    """Whole rows as they arrive. The last that `split` gives may be unfinished, and waits for more."""
    held, fresh, size = "", [], 0
    for chunk in chunks:
        fresh.append(chunk)
        size += len(chunk)
        # A long row is looked at again only once it has doubled, which keeps the time linear.
        if size and size >= min(len(held), LONGEST_ROW - len(held)):
            *rows, held = split(held + "".join(fresh), False)
            fresh, size = [], 0
            if len(held) > LONGEST_ROW:
                raise FormatError(
                    f"a row is longer than {LONGEST_ROW:,} characters; look for a quote that is never closed"
                )
            if rows:
                yield rows
    if rest := held + "".join(fresh):
        yield split(rest, True)
