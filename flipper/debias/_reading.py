"""One of the engine's streams, used for its edits and notes and not for its text."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from flipper import Edit, Flipper, Note, Person

_Found = TypeVar("_Found", Edit, Note)


class Reading:
    def __init__(self, flipper: Flipper, people: Iterable[Person] = ()) -> None:
        self._edits: deque[Edit] = deque()
        self._notes: deque[Note] = deque()
        self._stream = flipper.stream(people=people, on_edit=self._add, on_note=self._notes.append)
        self.settled = 0
        """How much of the text has had its edits made."""

    @property
    def people(self) -> tuple[Person, ...]:
        return self._stream.people

    def feed(self, text: str, *, final: bool = False) -> None:
        given = self._stream.feed(text) + (self._stream.close() if final else "")
        self.settled += len(given)

    def take(self, end: int, distance: int) -> tuple[list[Edit], list[Note]]:
        """Those that start before `end` and have not been taken, with `distance` added to their offsets."""
        return _taken(self._edits, end, distance), _taken(self._notes, end, distance)

    def _add(self, edit: Edit) -> None:
        self._edits.append(edit)
        self.settled += len(edit.old) - len(edit.new)


def _taken(found: deque[_Found], end: int, distance: int) -> list[_Found]:
    taken = []
    while found and found[0].start < end:
        first = found.popleft()
        taken.append(replace(first, start=first.start + distance, end=first.end + distance))
    return taken
