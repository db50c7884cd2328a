"""A flip seen from the source's side, for the reports."""

from collections.abc import Iterator
from dataclasses import dataclass

from flipper import Edit, Note
from flipper.cli._series import Series
from flipper.cli._text import Text


@dataclass(frozen=True)
class Passage:
    """A stretch of the source from offset `start`, what it became, and why."""

    start: int
    source: str
    flipped: str
    edits: tuple[Edit, ...]
    notes: tuple[Note, ...]


def passages(series: Series, text: Text) -> Iterator[Passage]:
    edits: list[Edit] = []
    notes: list[Note] = []
    start, held = 0, ""
    for chunk, flipped in series.flip(text, edits.append, notes.append):
        held += chunk
        length = len(flipped) - sum(len(edit.new) - len(edit.old) for edit in edits)
        yield Passage(start, held[:length], flipped, tuple(edits), tuple(notes))
        start, held = start + length, held[length:]
        edits.clear()
        notes.clear()
