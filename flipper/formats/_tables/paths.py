"""Paths to fields, such as messages[].content, and the refusal of one that leads nowhere."""

import re
from collections.abc import Iterable
from functools import cache

from flipper.formats._errors import FormatError

_INDEX = re.compile(r"\[(\d{0,9})\]")
_MOST_LISTED = 60

# Each field's place among those asked for, with what is left of its path.
_Paths = tuple[tuple[int, str], ...]


class Selector:
    """Where some paths go from one value on. A key may itself hold dots, and [] may be left out."""

    def __init__(self, paths: _Paths) -> None:
        self._paths = paths
        self.rank = min((rank for rank, rest in paths if not rest), default=None)
        """The place of the field that ends here, if one does."""
        onward: dict[str, list[tuple[int, str]]] = {}
        for rank, rest in paths:
            if rest.startswith("."):
                for cut in re.compile(r"[.\[]|\Z").finditer(rest, 1):
                    onward.setdefault(rest[1 : cut.start()], []).append((rank, rest[cut.start() :]))
        self.keys = {key: _selector(tuple(rests)) for key, rests in onward.items()}
        self.indices = {int(found[1]) for _, rest in paths if (found := _INDEX.match(rest)) and found[1]}

    def __reduce__(self) -> tuple[object, tuple[_Paths]]:
        return _selector, (self._paths,)

    def item(self, index: int | None) -> "Selector":
        """For the item of a list at this index. None is any that no path singles out."""
        return _item(self._paths, index if index in self.indices else None)


def selector_for(fields: Iterable[str]) -> Selector:
    return _selector(tuple((rank, f".{field}") for rank, field in enumerate(fields)))


def unknown_field(field: str | None, existing: Iterable[str]) -> FormatError:
    names = list(dict.fromkeys(name for name in existing if name))
    listed = ", ".join(name[:80] for name in names[:_MOST_LISTED]) + ", ..." * (len(names) > _MOST_LISTED)
    fields = f"its fields are {listed}" if names else "it has no fields"
    if field is None:
        return FormatError(f"name the text to flip with --field, or flip it all with --format text; {fields}")
    return FormatError(f"there is no field {field!r}; {fields}")


def taken_marker(marker: str) -> FormatError:
    return FormatError(f"there is a field {marker!r} already; name another with --marker")


@cache
def _selector(paths: _Paths) -> Selector:
    return Selector(paths)


@cache
def _item(paths: _Paths, index: int | None) -> Selector:
    onward = []
    for rank, rest in paths:
        if not (found := _INDEX.match(rest)):
            onward.append((rank, rest))
        elif not found[1] or int(found[1]) == index:
            onward.append((rank, rest[found.end() :]))
    return _selector(tuple(onward))
