"""A flip seen from the source's side, for the reports."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from flipper import Edit, Flipper, Note, Person
from flipper.cli._text import Text


@dataclass(frozen=True)
class Passage:
    """A stretch of the source from offset `start`, what it became, and why."""

    start: int
    source: str
    flipped: str
    edits: tuple[Edit, ...]
    notes: tuple[Note, ...]


class Passages:
    def __init__(self, flipper: Flipper, text: Text) -> None:
        self._text = text
        self._edits: list[Edit] = []
        self._notes: list[Note] = []
        self._stream = flipper.stream(on_edit=self._edits.append, on_note=self._notes.append)

    @property
    def people(self) -> tuple[Person, ...]:
        return tuple(self._stream.people)

    def __iter__(self) -> Iterator[Passage]:
        start, held = 0, ""
        for chunk in chain(self._text, [None]):
            flipped = self._stream.close() if chunk is None else self._stream.feed(chunk)
            held += chunk or ""
            length = len(flipped) - sum(len(edit.new) - len(edit.old) for edit in self._edits)
            yield Passage(start, held[:length], flipped, tuple(self._edits), tuple(self._notes))
            start, held = start + length, held[length:]
            self._edits.clear()
            self._notes.clear()
