"""Which name becomes which, for one set of options. It holds no state, so parallel workers agree."""

import zlib
from collections.abc import Sequence

from flipper._name_table import RESERVE, Name, NameTable
from flipper._options import CHANGED
from flipper._spelling import name_key
from flipper._tables import Memo

OTHER = {"f": "m", "m": "f", "u": "u"}
_UNISEX_CHOICES = 60


class Pairing:
    def __init__(self, table: NameTable, seed: int | None, pins: Sequence[tuple[str, str]], to: str):
        self.table = table
        self.spellings: Memo[str, str] = Memo(lambda key: table[key].spelling)
        """By key. Each row of a table asks anew for the same few."""
        self._seed = seed
        self.pinned: dict[str, str] = {}
        """By key, the replacements that the user asked for, with their reverses."""
        self.pinned_names: dict[str, Name] = {}
        """The same names as table rows. A pin gives a gender to a name that has none."""
        self._moved: dict[str, str] = {}
        self._pin([(old, new.capitalize() if new.islower() else new) for old, new in pins], to)

    def partner(self, name: Name) -> str | None:
        """The key of the name's counterpart, or None if it has to take a stand-in."""
        key = self._moved[name.key] if name.key in self._moved else self._table_partner(name)
        return key or None

    def stand_ins(self, name: Name) -> list[str]:
        """The reserved keys of the other gender, starting from a place that depends on the name."""
        gender = OTHER[name.gender]
        reserves = self.table.bands[RESERVE, gender]
        if name.band == RESERVE:  # each to a place of its own, so that they stay apart across documents too
            first = self.table.bands[RESERVE, name.gender].index(name.key)
        else:
            first = zlib.crc32(f"{self._seed} {name.key}".encode())
        return _rotated(reserves, first)

    def alike(self, name: Name) -> list[str]:
        """The keys of the other gender in the name's band, and so of like origin, era and frequency."""
        keys = self.table.bands[name.band, OTHER[name.gender]] if name.partner else []
        return _rotated(keys, zlib.crc32(name.key.encode()))

    def unisex_for(self, name: Name) -> list[str]:
        """Unisex keys: first the commonest of the same origin, from a place that depends on the name."""
        pool = self.table.unisex
        alike = [other for other in pool if other.origin == name.origin][:_UNISEX_CHOICES]
        alike = alike if len(alike) >= _UNISEX_CHOICES // 4 else pool[:_UNISEX_CHOICES]
        first = zlib.crc32(f"{self._seed} {name.key}".encode())
        return _rotated([other.key for other in alike], first) + [other.key for other in pool]

    def _table_partner(self, name: Name) -> str:
        if self._seed is None or not name.partner:
            return name.partner
        # Within its band each woman's name moves on to the partner of a later one.
        women = self.table.bands[name.band, "f"]
        step = 1 + zlib.crc32(f"{self._seed} {name.band}".encode()) % max(len(women) - 1, 1)
        if name.gender == "f":
            return self.table[women[(women.index(name.key) + step) % len(women)]].partner
        return women[(women.index(name.partner) - step) % len(women)]

    def _pin(self, pins: list[tuple[str, str]], to: str) -> None:
        changed = CHANGED[to]
        asked = {name_key(old) for old, _ in pins}
        for old, new in pins:
            a, b = self.table[name_key(old)], self.table[name_key(new)]
            a = a._replace(gender=OTHER[b.gender]) if a.gender == "u" else a
            b = b._replace(gender=OTHER[a.gender]) if b.gender == "u" else b
            swaps = a.key != b.key and b.gender == OTHER[a.gender] and to != "neutral"
            if a.gender in changed or a.gender == "u" or not swaps:
                self.pinned[a.key] = new
            self.pinned_names[a.key] = a
            if swaps and b.key not in asked and b.key not in self.pinned_names:
                self.pinned_names[b.key] = b
                if b.gender in changed or len(changed) == 2:
                    self.pinned[b.key] = old.capitalize() if old.islower() or old.isupper() else old
        # The former partners of pinned names pair up with each other, which keeps the map its own inverse.
        used = [*self.pinned_names, *(name_key(new) for _, new in pins)]
        former = dict.fromkeys(self._table_partner(self.table[key]) for key in used)
        left = [self.table[key] for key in former if key and key not in self.pinned_names]
        self._moved = dict.fromkeys((name.key for name in left), "")
        women, men = ([n.key for n in left if n.gender == gender and n.key not in used] for gender in "fm")
        for woman, man in zip(women, men, strict=False):
            self._moved |= {woman: man, man: woman}


def _rotated(keys: list[str], steps: int) -> list[str]:
    first = steps % len(keys) if keys else 0
    return keys[first:] + keys[:first]
