"""The files that a researcher brings: lists, JSON lines and CSV, gzipped or not, as they were saved."""

import csv
import gzip
import io
import json
import zlib
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

from flipper import FlipperError
from flipper.cli._detection import detect_encoding
from flipper.cli._failures import blaming

_SEPARATORS = ",;\t|"
_LINES_ABOVE_A_HEADER = 30
_BLOCK = 1 << 16

Row = dict[str, Any]


def read_list(path: Path, column: str) -> list[Row]:
    """A table that has `column`, or else one value of it on each line."""
    text = _text(path)
    rows = (
        _json_rows(path, text) if text.lstrip().startswith(('{"', "[{")) else _csv_rows(path, text, [column])
    )
    if rows is None:
        rows = [{column: line} for line in text.splitlines()]
    rows = [{**row, column: value} for row in rows if (value := str(row.get(column) or "").strip())]
    if not rows:
        raise FlipperError(f"{path} has no {column}; write one on each line")
    return rows


def read_table(path: Path, required: Sequence[str]) -> list[Row]:
    """Column names come in lower case, and the empty cells of a CSV file as None."""
    text = _text(path)
    rows = _json_rows(path, text) if text.lstrip().startswith(("{", "[")) else _csv_rows(path, text, required)
    if rows is None:
        raise FlipperError(
            f"{path} is neither JSON lines nor CSV with a header that has {' and '.join(required)}"
        )
    if not rows:
        raise FlipperError(f"{path} has no rows")
    for number, row in enumerate(rows, 1):
        if missing := [column for column in required if column not in row]:
            raise FlipperError(f"{path}: row {number} has no {missing[0]}; its fields are {', '.join(row)}")
    return rows


def column_name(typed: str) -> str:
    return typed.strip().lower()


def _text(path: Path) -> str:
    with blaming(str(path)):
        data = path.read_bytes()
    try:
        data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
        text = data.decode(
            detect_encoding(data[start : start + _BLOCK] for start in range(0, len(data), _BLOCK))
        )
    except (OSError, EOFError, zlib.error):
        raise FlipperError(f"{path} is a damaged gzip file") from None
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise FlipperError(f"{path} is not text in one encoding; save it as CSV or JSON lines, in UTF-8")
    return text.removeprefix("\ufeff")


def _json_rows(path: Path, text: str) -> list[Row]:
    if text.lstrip().startswith("["):
        values = _json(path, text, 1)
    else:
        # Not splitlines(): a JSON string may hold U+2028.
        lines = enumerate(io.StringIO(text, newline=None), 1)
        values = [_json(path, line.rstrip(), number) for number, line in lines if line.strip()]
    if not all(isinstance(value, dict) for value in values):
        raise FlipperError(f'{path}: every row must be a JSON object, such as {{"name": "value"}}')
    return [{column_name(key): _whole(value) for key, value in row.items()} for row in values]


def _whole(value: object) -> object:
    """JSON can spell half a surrogate pair, which no table can hold."""
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def _json(path: Path, text: str, first_line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise FlipperError(f"{path}, line {first_line + error.lineno - 1} is not JSON: {error.msg}") from None


def _csv_rows(path: Path, text: str, required: Sequence[str]) -> list[Row] | None:
    """The header is the first line that has the required columns, which also settles the separator."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    lines = list(io.StringIO(text, newline=None))
    for above, line in enumerate(lines[:_LINES_ABOVE_A_HEADER]):
        for separator in _SEPARATORS:
            header = [
                column_name(cell)
                for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            ]
            if set(required) <= set(header):
                return list(_below(path, header, lines, above + 1, separator))
    return None


def _below(path: Path, header: list[str], lines: Sequence[str], start: int, separator: str) -> Iterator[Row]:
    if doubled := [name for name in header if name and header.count(name) > 1]:
        raise FlipperError(f"{path} has two columns called {doubled[0]}; rename one")
    reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[len(header) :]):
                raise csv.Error("more cells than the header has")
            if any(cell.strip() for cell in cells) and list(map(column_name, cells)) != header:
                pairs = zip_longest(header, cells, fillvalue="")
                yield {name: cell.strip() or None for name, cell in pairs if name}
    except csv.Error as error:
        raise FlipperError(
            f"{path}, line {start + reader.line_num}: {error}; "
            f"quote any text that has a {separator!r} or a quotation mark"
        ) from None
