"""CSV and TSV. The csv module keeps no offsets and forgets quotes, so this scanner is tested against it."""

import re
from collections.abc import Callable, Sequence
from itertools import islice

from flipper._edits import Row, splice
from flipper.formats._tables.layout import BrokenRowError, Cell, Layout, lines_of, past_escapes

_QUOTED = r'"[^"]*(?:""[^"]*)*'
_WHOLLY_QUOTED = re.compile(rf' *({_QUOTED}") *')
_DOUBLED = re.compile('""')
_FORMULA = ("=", "+", "-", "@")


class Dialect:
    """Cuts text into rows, and a row into cells as they are written."""

    def __init__(self, separator: str, width: int = 0) -> None:
        self.separator = separator
        mark = re.escape(separator)
        # A quote opens a cell only if another closes it. Otherwise it is text: "Hi," she said.
        cell = rf' *{_QUOTED}" *(?![^{mark}\r\n])|[^{mark}\r\n]*'
        self._cell = re.compile(rf"{mark}({cell})")
        # Most TSV has no quoting at all, so there two full lines are two rows, whatever they hold.
        line = rf"(?:[^\t\r\n]*\t){{{width - 1}}}[^\t\r\n]*(?:\r\n?|\n|\Z)"
        plain = f"{line}(?={line})|" if separator == "\t" and width > 1 else ""
        self._rows = {
            final: re.compile(rf"(?!\Z)(?:{plain}(?:{any_cell})(?:{mark}(?:{any_cell}))*(?:\r\n?|\n|\Z))")
            for final, any_cell in ((True, cell), (False, rf" *{_QUOTED}\Z|{cell}"))
        }

    def rows(self, text: str, final: bool) -> list[str]:
        return self._rows[final].findall(text) if '"' in text else lines_of(text)

    def first_rows(self, text: str, count: int) -> list[str]:
        return [row[0] for row in islice(self._rows[True].finditer(text), count)]

    def split(self, row: str) -> list[str]:
        if '"' not in row:
            return row.rstrip("\r\n").split(self.separator)
        return self._cell.findall(self.separator + row)


class Delimited(Layout):
    def __init__(self, separator: str, names: Sequence[str], columns: list[int], label: list[int]) -> None:
        self.dialect = Dialect(separator, len(names))
        self._separator = separator
        self._width = len(names)
        # A header may end in a separator that its rows lack.
        self._named = max((i for i, name in enumerate(names, 1) if name), default=0)
        self._columns, self._label = columns, label
        self._blanks = f"{separator} \t\r\n"
        self._special = re.compile(f'[{re.escape(separator)}"]')
        # A short cut for the usual case: one field, in a row that is written by the book.
        mark = re.escape(separator)
        bare, inside = rf'[^"{mark}\r\n]*', _QUOTED[1:]
        cell, after = rf'(?:"{inside}"|{bare})', len(names) - columns[0] - 1
        usual = rf'(?:{cell}{mark}){{{columns[0]}}}(?:"({inside})"|({bare}))(?:{mark}{cell}){{{after}}}\r?\n'
        self._usual = re.compile(usual) if len(columns) == 1 else None

    def is_blank(self, row: str) -> bool:
        return not row.lstrip(self._blanks) or (
            row[0] == "#" and self._named > 1 and len(self.dialect.split(row)) < self._named
        )

    def cells(self, row: str) -> list[Cell] | None:
        if not row[0].isalnum() and self.is_blank(row):
            return None
        if self._usual and (usual := self._usual.fullmatch(row)):
            start, end = usual.span(usual.lastindex or 0)
            return [(row[start:end].replace('""', '"'), start, end)]
        written = self._written(row)
        return [cell_of(written, column) for column in self._columns]

    def labels(self, row: str) -> list[Cell]:
        return [cell_of(self._written(row), column) for column in self._label]

    def offsets(self, row: str, cell: Cell) -> Callable[[int], int]:
        return past_escapes(row, cell, _DOUBLED)

    def placed(self, row: str, cell: Cell, edits: list[Row]) -> list[Row]:
        text, start, end = cell
        first, last, old, new, rule = edits[0]
        if new.lstrip().startswith(_FORMULA) and not text[:first].strip() and not _is_number(new):
            edits = [(first, last, old, f"'{new}", rule), *edits[1:]]
        if row[start - 1 : start] != '"' and any(self._special.search(edit[3]) for edit in edits):
            return [(start, end, text, _quoted(splice(text, edits)), rule)]
        return self.moved(row, cell, edits, lambda new: new.replace('"', '""'))

    def rewritten(self, row: str, cell: Cell, text: str) -> str | None:
        _, start, end = cell
        if text.lstrip().startswith(_FORMULA):
            return None
        if row[start - 1 : start] == '"':
            return row[:start] + text.replace('"', '""') + row[end:]
        return None if '"' in text or self._separator in text else row[:start] + text + row[end:]

    def marker(self, row: str, *, is_flipped: bool) -> Row:
        return self.appended(row, "true" if is_flipped else "false")

    def appended(self, row: str, text: str) -> Row:
        """The edit that adds a cell after the header's last."""
        written = self._written(row)[: self._width]
        end = sum(map(len, written)) + len(written) - 1
        text = f"'{text}" if text.lstrip().startswith(_FORMULA) else text
        text = _quoted(text) if self._special.search(text) else text
        return end, end, "", self._separator * (self._width - len(written) + 1) + text, "marker"

    def _written(self, row: str) -> list[str]:
        written = self.dialect.split(row)
        if self._separator != "\t" and row.count('"') % 2 and any(map(_is_unclosed, written)):
            raise BrokenRowError("a quote opens a cell and none closes it")
        if len(written) == self._width:
            return written
        if self._separator == "\t" and row.count("\t") == self._width - 1:
            return row.rstrip("\r\n").split("\t")
        if len(written) < self._named or "".join(written[self._width :]).strip():
            raise BrokenRowError(f"the header has {self._width} cells, but this row has {len(written)}")
        return written


def _is_unclosed(cell: str) -> bool:
    return cell.lstrip(" ").startswith('"') and cell.count('"') % 2 == 1


def cell_of(written: list[str], column: int) -> Cell:
    start = len("".join(written[:column])) + column
    cell = written[column]
    if '"' in cell and (quoted := _WHOLLY_QUOTED.fullmatch(cell)):
        first, last = quoted.span(1)
        return cell[first + 1 : last - 1].replace('""', '"'), start + first + 1, start + last - 1
    return cell, start, start + len(cell)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _is_number(text: str) -> bool:
    """A label of -1 is no formula."""
    return bool(re.fullmatch(r"\s*[-+]\d+(?:\.\d+)?\s*", text))
