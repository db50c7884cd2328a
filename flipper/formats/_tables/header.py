"""Finding a CSV's header and separator. Knowing the fields that it must name leaves nothing to guess."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple
from unicodedata import normalize

from flipper._edits import splice
from flipper.formats._errors import FormatError
from flipper.formats._tables.batch import Stretch
from flipper.formats._tables.delimited import Delimited, Dialect, cell_of
from flipper.formats._tables.layout import batches
from flipper.formats._tables.paths import taken_marker, unknown_field
from flipper.formats._tables.recipe import Recipe

_SEPARATORS = ",;\t|"
_ROWS, _CHARACTERS = 50, 1 << 18


class _Candidate(NamedTuple):
    separator: str
    names: list[str]
    above: str
    """A title, or the details of an export."""
    row: str
    rank: tuple[int, bool]
    """How many rows have as many cells, and whether it is more than a title padded with empty cells."""


def read_header(
    chunks: Iterator[str], recipe: Recipe, separator: str
) -> tuple[Delimited, Stretch, Iterator[list[str]]]:
    """The layout, the text down to the header, and the rows below."""
    text = ""
    while len(text) < _CHARACTERS and (chunk := next(chunks, None)) is not None:
        text += chunk
    separators = dict.fromkeys(separator + _SEPARATORS)
    candidates = [found for mark in separators for found in _candidates(text[:_CHARACTERS], mark)]
    if not candidates:
        raise unknown_field(next(iter(recipe.fields), None), [])
    wanted = [*recipe.fields, *filter(None, [recipe.label])]
    # Of those that name the most fields, the best. With an unknown field it tells the user what there is.
    header = max(
        candidates, key=lambda found: (sum(bool(_columns(found.names, f)) for f in wanted), found.rank)
    )
    if not recipe.fields:
        raise unknown_field(None, header.names)
    for field in wanted:
        if not _columns(header.names, field):
            raise unknown_field(field, header.names)
    columns = list(
        dict.fromkeys(chain.from_iterable(_columns(header.names, field) for field in recipe.fields))
    )
    label = _columns(header.names, recipe.label) if recipe.label else []
    if not set(label).isdisjoint(columns):
        raise FormatError(f"{recipe.label!r} cannot be both a --field and the --label; give it as one")

    layout = Delimited(header.separator, header.names, columns, label)
    layout.newline = header.row[len(header.row.rstrip("\r\n")) :] or "\n"
    top = header.above + header.row
    edits = []
    if recipe.marker:
        if _columns(header.names, recipe.marker):
            raise taken_marker(recipe.marker)
        end, _, old, new, rule = layout.appended(header.row, recipe.marker)
        edits.append((len(header.above) + end, len(header.above) + end, old, new, rule))
    rows = batches(chain([text[len(top) :]], chunks), layout.dialect.rows)
    return layout, Stretch(top, splice(top, edits), edits), rows


def _candidates(text: str, separator: str) -> Iterator[_Candidate]:
    dialect = Dialect(separator)
    rows = dialect.first_rows(text, _ROWS)
    cells = [dialect.split(row) for row in rows]
    widths = [len(written) for written in cells]
    for i, (row, written) in enumerate(zip(rows, cells, strict=True)):
        names = [cell_of([cell], 0)[0].strip() for cell in written]
        if any(names) and not row.lower().startswith("sep="):
            # With the wrong separator every row has one cell, so that counts for less.
            rank = widths.count(len(names)) * (4 if len(names) > 1 else 1), any(names[1:])
            yield _Candidate(separator, names, "".join(rows[:i]), row, rank)


def _columns(names: Sequence[str], field: str) -> list[int]:
    """Those of exactly this name, or else of this name in another case."""
    exact = [i for i, name in enumerate(names) if name == field.strip()]
    return exact or [i for i, name in enumerate(names) if _folded(name) == _folded(field)]


def _folded(name: str) -> str:
    return normalize("NFKC", name).strip().casefold()
