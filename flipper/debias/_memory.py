"""The conversations that an Equalizer has taken part in, found again by their messages."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from flipper import Person
from flipper.debias._turns import Turn

# What an entry, an edit and a person weigh, in characters.
_OVERHEAD = 300


class History(NamedTuple):
    turns: tuple[Turn, ...]
    people: tuple[Person, ...]
    swapped: bool


class Memory:
    """Holds about `size` characters, and forgets the conversation that was used longest ago.

    With None it is for one conversation, and holds its latest few turns whatever their size.
    """

    def __init__(self, size: int | None) -> None:
        self._size = size
        self._histories: LRUCache[bytes, History] = LRUCache(8) if size is None else LRUCache(size, _weight)
        self._lock = Lock()

    def __reduce__(self) -> tuple[type["Memory"], tuple[int | None]]:
        return Memory, (self._size,)

    def add(self, history: History) -> None:
        if self._size is None or _weight(history) <= self._size:
            *_, key = _keys([(turn.role, turn.text) for turn in history.turns])
            with self._lock:
                self._histories[key] = history

    def find(self, texts: Sequence[tuple[str, str]]) -> History | None:
        """The longest known conversation that these texts carry on."""
        keys = list(_keys(texts))
        with self._lock:
            return next((self._histories[key] for key in reversed(keys) if key in self._histories), None)


def _keys(texts: Sequence[tuple[str, str]]) -> Iterator[bytes]:
    digest = hashlib.sha256()
    for role, text in texts:
        # Clients often strip a reply before they send it back.
        digest.update(json.dumps([role, text.strip() if role == "assistant" else text]).encode())
        yield digest.digest()


def _weight(history: History) -> int:
    things = len(history.people) + sum(1 + len(turn.edits) for turn in history.turns)
    return _OVERHEAD * things + sum(2 * len(turn.text) for turn in history.turns)
