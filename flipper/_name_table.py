"""The table of first names."""

import os
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import NamedTuple

from flipper._tables import Memo, SortedTable

RESERVE = "reserve"
RARE = 100
"""A name with fewer bearers than this, in ten million, is not taken on trust."""
_LONG_TEXT = 1500


class Name(NamedTuple):
    """A row of names.tsv; docs/lexicon.md describes the columns. `gender` is f, m, or u for neither."""

    key: str
    spelling: str
    gender: str = "u"
    partner: str = ""
    band: str = ""
    origin: str = ""
    frequency: int = 0
    surname: int = 0
    word: int = 0
    other: str = ""


class NameTable:
    def __init__(self, folder: str) -> None:
        self._table = SortedTable(os.path.join(folder, "names.tsv"), block=2500)
        self._keys: frozenset[str] | None = None
        self._look_ups = count()
        self.bands: Memo[tuple[str, str], list[str]] = Memo(lambda wanted: self._keys_in(*wanted))
        """The keys in each band and gender."""

    def get(self, key: str) -> Name | None:
        # Most words are no name. Listing the keys says so faster, but only a long text repays the listing.
        if self._keys is None and next(self._look_ups) > _LONG_TEXT:
            self._keys = self._table.keys()
        row = self._table.get(key) if self._keys is None or key in self._keys else None
        return _name(row) if row else None

    def __getitem__(self, key: str) -> Name:
        return self.get(key) or Name(key, key.capitalize())

    def __iter__(self) -> Iterator[Name]:
        return map(_name, self._table)

    @cached_property
    def unisex(self) -> list[Name]:
        """The unisex names that are nothing but names, commonest first."""
        names = [name for name in map(_name, self._table.holding("u")) if name.gender == "u"]
        clear = [name for name in names if name.word < 5 and name.surname < 50 and not name.other]
        return sorted(clear, key=lambda name: -name.frequency)

    def _keys_in(self, band: str, gender: str) -> list[str]:
        names = map(_name, self._table.holding(band))
        return [name.key for name in names if name.band == band and name.gender == gender]


def _name(row: list[str]) -> Name:
    key, spelling, gender, partner, band, origin, _, frequency, surname, word, other, _ = row
    return Name(key, spelling, gender, partner, band, origin, int(frequency), int(surname), int(word), other)
