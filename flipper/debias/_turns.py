"""One text of a conversation, as the user and as the model sees it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from flipper import Edit, Person, restore

_CONTEXT = 2000
_OTHER = {"female": "male", "male": "female", None: None}


@dataclass(frozen=True)
class Turn:
    """`edits` lead from `text`, which is the user's side, to the model's."""

    role: str
    text: str
    edits: tuple[Edit, ...] = ()

    @cached_property
    def edits_back(self) -> tuple[Edit, ...]:
        return inverted(self.edits)

    @cached_property
    def sent(self) -> str:
        return restore(self.text, self.edits_back)


def inverted(edits: Iterable[Edit]) -> tuple[Edit, ...]:
    """The edits that undo these, with offsets into the edited text."""
    inverse, shift = [], 0
    for edit in edits:
        start = edit.start + shift
        inverse.append(Edit(start, start + len(edit.new), edit.new, edit.old, edit.rule))
        shift += len(edit.new) - len(edit.old)
    return tuple(inverse)


def exchanged(people: Iterable[Person]) -> tuple[Person, ...]:
    """The same people as seen from the other side of a swap."""
    return tuple(
        Person(_OTHER[p.gender], p.new_name, p.old_name, p.new_title, p.old_title, p.surname) for p in people
    )


def recent(texts: Sequence[str]) -> list[str]:
    """The end of a conversation: enough to tell whom the next text's pronouns mean."""
    kept: list[str] = []
    room = _CONTEXT
    for text in reversed(texts):
        if room <= 0:
            break
        kept.insert(0, text[-room:])
        room -= len(text) + 1
    return kept
