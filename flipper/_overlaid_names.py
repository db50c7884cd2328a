"""The name table under overlays. Its map stays its own inverse."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from flipper._name_table import Name, NameTable
from flipper._overlay_rows import Row
from flipper._vocabulary import load_vocabulary

# A name that the user lists occurs in their texts, so it is trusted like a common one.
_FREQUENCY = 1000
_ALSO_A_WORD = 50


class OverlaidNames(NameTable):
    def __init__(self, folder: str) -> None:
        super().__init__(folder)
        self._changed: dict[str, Name] = {}
        self._left: dict[str, None] = {}

    def add(self, row: Row) -> None:
        old = self.get(row.key)
        if not row.opposite and old and old.gender == row.gender:
            self._changed[row.key] = self._listed(row)
            return
        rows = [row, row.reverse] if row.opposite else [row]
        for each in rows:
            if (old := self.get(each.key)) and old.partner:
                self._changed[old.partner] = self[old.partner]._replace(partner="", band="")
                self._left[old.partner] = None
        for each in rows:
            self._left.pop(each.key, None)
            self._changed[each.key] = self._listed(each)._replace(partner="", band="")
        if row.opposite:
            self._pair(row.key, row.reverse.key)

    def pair_leftovers(self) -> None:
        """Former partners pair up with each other. One who is left over takes a stand-in."""
        women, men = ([key for key in self._left if self[key].gender == gender] for gender in "fm")
        for woman, man in zip(women, men, strict=False):
            self._pair(woman, man)

    def get(self, key: str) -> Name | None:
        return self._changed.get(key) or super().get(key)

    def __iter__(self) -> Iterator[Name]:
        return chain((n for n in super().__iter__() if n.key not in self._changed), self._changed.values())

    @cached_property
    def unisex(self) -> list[Name]:
        return [name for name in super().unisex if name.key not in self._changed]

    def _keys_in(self, band: str, gender: str) -> list[str]:
        if band.startswith("+"):
            return [key for key in (band[1:], self[band[1:]].partner) if self[key].gender == gender]
        return [key for key in super()._keys_in(band, gender) if self[key].band == band]

    def _pair(self, one: str, other: str) -> None:
        """A band of their own keeps the two together under any seed."""
        for key, partner in ((one, other), (other, one)):
            self._changed[key] = self[key]._replace(partner=partner, band=f"+{one}")

    def _listed(self, row: Row) -> Name:
        name = self.get(row.key) or Name(
            row.key, "", word=_ALSO_A_WORD * load_vocabulary().is_common(row.key)
        )
        frequency = name.frequency if row.action == "disable" else max(name.frequency, _FREQUENCY)
        return name._replace(spelling=row.word, gender=row.gender, frequency=frequency)
