"""JSON Lines. The json module checks each row, and a scanner built on its own finds where the fields are."""

import json
import re
from collections.abc import Callable
from json.decoder import scanstring  # type: ignore[attr-defined]
from json.encoder import encode_basestring, encode_basestring_ascii
from operator import itemgetter
from typing import Any

from flipper._edits import Row
from flipper.formats._tables.layout import BrokenRowError, Cell, Layout, past_escapes
from flipper.formats._tables.paths import Selector, selector_for, taken_marker
from flipper.formats._tables.recipe import Recipe

# Numbers are never used, and `int` refuses a very long one.
_decode = json.JSONDecoder(strict=False, parse_int=float).raw_decode
_ESCAPE = re.compile(r"\\(?:u[dD][89abAB]..\\u[dD][c-fC-F]..|u....|.)")
_BETWEEN = re.compile(r"[ \t\r\n,:]*").match
_SPACE = " \t\r\n"

# A field's place among those asked for, and a value of it. One that is not a string is given as written.
_Found = tuple[int, Cell, bool]


class JsonLines(Layout):
    def __init__(self, recipe: Recipe) -> None:
        self._fields = selector_for(recipe.fields)
        self._label = selector_for(filter(None, [recipe.label]))
        self._marker = recipe.marker or ""
        is_flat = not any("." in field or "[" in field for field in recipe.fields)
        keys = {field: json.dumps(field) for field in recipe.fields if is_flat}
        self._keys = [(name, key, re.compile(rf'{re.escape(key)}\s*:\s*"')) for name, key in keys.items()]

    def is_blank(self, row: str) -> bool:
        return row.isspace()

    def cells(self, row: str) -> list[Cell] | None:
        if row.isspace():
            return None
        values = parsed(row)
        # A key that is written only once can be found without a scan.
        cells = []
        for name, key, opening in self._keys:
            value = values.get(name)
            if type(value) is str and row.count(key) == 1 and (found := opening.search(row)):
                text, end = scanstring(row, found.end(), False)
                if text == value:
                    cells.append((text, found.end(), end - 1))
        if cells and len(cells) == len(self._keys):
            return cells
        in_order = sorted(found_in(row, self._fields), key=itemgetter(0))
        return [cell for _, cell, is_text in in_order if is_text]

    def labels(self, row: str) -> list[Cell]:
        return [cell for _, cell, is_text in found_in(row, self._label) if is_text or cell[0] != "null"]

    def offsets(self, row: str, cell: Cell) -> Callable[[int], int]:
        return past_escapes(row, cell, _ESCAPE)

    def placed(self, row: str, cell: Cell, edits: list[Row]) -> list[Row]:
        text, start, end = cell
        if row[start - 1] != '"':
            new, rule = edits[0][3:]
            is_literal = re.fullmatch(r"-?(?:0|[1-9]\d*)(?:\.\d+)?|true|false", new)
            return [(start, end, text, new if is_literal else json.dumps(new), rule)]
        # A file that was written in ASCII stays so.
        dumps = encode_basestring_ascii if row.isascii() else encode_basestring
        return self.moved(row, cell, edits, lambda new: dumps(new)[1:-1])

    def rewritten(self, row: str, cell: Cell, text: str) -> str | None:
        old, start, end = cell
        dumps = encode_basestring_ascii if row.isascii() else encode_basestring
        return (
            row[: start - 1] + dumps(text) + row[end + 1 :] if row.startswith(dumps(old), start - 1) else None
        )

    def marker(self, row: str, *, is_flipped: bool) -> Row:
        values = parsed(row)
        if self._marker in values:
            raise taken_marker(self._marker)
        end = len(row[: row.rindex("}")].rstrip(_SPACE))
        space = " " * ('": ' in row)
        pair = f"{json.dumps(self._marker)}:{space}{json.dumps(is_flipped)}"
        return end, end, "", f",{space}{pair}" if values else pair, "marker"


def parsed(row: str) -> dict[str, Any]:
    try:
        values, end = _decode(row, 0 if row[0] == "{" else len(row) - len(row.lstrip(_SPACE)))
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        raise BrokenRowError(f"not a JSON object on one line ({cause} at column {error.pos + 1})") from None
    except RecursionError:
        raise BrokenRowError("it is nested too deeply") from None
    if type(values) is not dict:
        raise BrokenRowError("not a JSON object; JSON Lines has one {...} on each line")
    if row[end:].strip(_SPACE):
        raise BrokenRowError(f"more follows the JSON object, at column {end + 1}")
    return values


def found_in(row: str, selector: Selector) -> list[_Found]:
    """The row must be valid."""
    found: list[_Found] = []
    try:
        _scan(row, row.index("{"), selector, found)
    except RecursionError:
        raise BrokenRowError("it is nested too deeply") from None
    return found


def _scan(row: str, i: int, selector: Selector, found: list[_Found]) -> int:
    """Collect what the selector picks from the value at `i`, and give that value's end."""
    opening = row[i]
    if opening not in "{[":
        value, end = _decode(row, i)
        if selector.rank is not None:
            is_text = opening == '"'
            found.append(
                (selector.rank, (value, i + 1, end - 1) if is_text else (row[i:end], i, end), is_text)
            )
        return end
    if opening == "{" and selector.rank is not None and not selector.keys:
        inside = ", ".join(_decode(row, i)[0])
        if inside:
            raise BrokenRowError(
                f"a field holds an object, not text, so its path must go on to one of {inside:.200}"
            )
    index = 0
    while row[i := _skip(row, i + (index == 0))] not in "}]":
        if opening == "[":
            i = _scan(row, i, selector.item(index), found)
        else:
            key, i = scanstring(row, i + 1, False)
            i = _skip(row, i)
            i = _scan(row, i, selector.keys[key], found) if key in selector.keys else _decode(row, i)[1]
        index += 1
    return i + 1


def _skip(row: str, i: int) -> int:
    return _BETWEEN(row, i).end()  # type: ignore[union-attr]
