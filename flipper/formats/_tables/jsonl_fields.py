"""Making sure that a file of JSON Lines, which has no header, has the fields that were asked for."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from flipper.formats._tables.jsonl import JsonLines, found_in, parsed
from flipper.formats._tables.layout import BrokenRowError, batches, lines_of
from flipper.formats._tables.paths import Selector, selector_for, unknown_field
from flipper.formats._tables.recipe import Recipe

# Rows need not be alike, so a field is unknown only if this many characters pass without it.
_LOOK_AHEAD = 32_000_000
_SAMPLE = 100


def read_rows(chunks: Iterable[str], recipe: Recipe) -> tuple[JsonLines, Iterator[list[str]]]:
    """Reads on until each field has been seen, so that an unknown one is refused before any output."""
    unseen = {field: selector_for([field]) for field in filter(None, [*recipe.fields, recipe.label])}
    rest, held, size = batches(chunks, lines_of), [], 0
    while size < _LOOK_AHEAD and (rows := next(rest, None)):
        held.append(rows)
        size += sum(map(len, rows))
        if not recipe.fields:
            break
        for row in filter(str.strip, rows):
            try:
                parsed(row)
                unseen = {field: path for field, path in unseen.items() if not _has(row, path)}
            except BrokenRowError:
                if not recipe.keeps_broken:
                    unseen = {}  # The run will stop at this row, which is the better thing to report.
            if not unseen:
                return JsonLines(recipe), chain(held, rest)
    if sample := list(islice(filter(str.strip, chain.from_iterable(held)), _SAMPLE)):
        raise unknown_field(next(iter(unseen)) if recipe.fields else None, _fields(sample))
    return JsonLines(recipe), chain(held, rest)


def _has(row: str, path: Selector) -> bool:
    try:
        return bool(found_in(row, path))
    except BrokenRowError:
        return True  # It holds an object, which another field may lead into.


def _fields(rows: list[str]) -> Iterator[str]:
    for row in rows:
        with suppress(BrokenRowError, RecursionError):
            yield from _paths(parsed(row), "")


def _paths(value: object, path: str) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _paths(inner, f"{path}.{key}" if path else key)
    elif isinstance(value, list):
        for inner in value[:_SAMPLE]:
            yield from _paths(inner, f"{path}[]")
    else:
        yield path
