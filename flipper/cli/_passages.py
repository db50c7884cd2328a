"""A flip seen from the source's side, for the reports and the record."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from flipper import Edit, Note
from flipper.cli._series import Series
from flipper.cli._text import Text


@dataclass(frozen=True)
class Passage:
    """A stretch of the source from offset `start`, what it became, and why."""

    start: int
    source: str
    flipped: str
    edits: Sequence[Edit]
    notes: Sequence[Note]
    place: str | None = None
    """A member of an archive or a cell of a Parquet file, which has line numbers of its own."""

    def moved_to(self, start: int) -> "Passage":
        shift = start - self.start
        return replace(
            self,
            start=start,
            edits=[replace(edit, start=edit.start + shift, end=edit.end + shift) for edit in self.edits],
            notes=[replace(note, start=note.start + shift, end=note.end + shift) for note in self.notes],
        )


def by_place(name: str, passages: Iterable[Passage]) -> Iterator[tuple[str, Iterator[Passage]]]:
    """Each run of passages whose lines are counted together, with the name that a report gives it."""
    for place, run in groupby(passages, lambda passage: passage.place):
        yield f"{name}/{place}" if place else name, run


def passages(series: Series, text: Text, *, with_notes: bool) -> Iterator[Passage]:
    edits: list[Edit] = []
    notes: list[Note] = []
    start, held = 0, ""
    for chunk, flipped in series.flip(text, edits.append, notes.append if with_notes else None):
        held += chunk
        length = len(flipped) - sum(len(edit.new) - len(edit.old) for edit in edits)
        yield Passage(start, held[:length], flipped, tuple(edits), tuple(notes))
        start, held = start + length, held[length:]
        edits.clear()
        notes.clear()
