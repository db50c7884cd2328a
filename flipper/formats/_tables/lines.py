"""Flipping a table that is text: edits are spliced into its rows, and all else stays as it was written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain

from flipper._edits import Row, splice
from flipper._flipper import Flipper
from flipper.formats._errors import FormatError
from flipper.formats._tables.batch import Flipping, Mapper, Outcome, Stretch
from flipper.formats._tables.header import read_header
from flipper.formats._tables.jsonl_fields import read_rows
from flipper.formats._tables.layout import BrokenRowError, Cell, Layout
from flipper.formats._tables.recipe import Recipe

# A byte that the file's encoding does not have arrives as one of these.
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class _Batch:
    rows: list[str]
    line: int
    number: int
    """Of its first row, among those that are not blank."""


def flip_lines(
    kind: str, chunks: Iterator[str], flipper: Flipper, recipe: Recipe, mapper: Mapper
) -> Iterator[Outcome]:
    layout: Layout
    top = Stretch()
    if (first := next(filter(None, chunks), None)) is None:
        return
    chunks = chain([first], chunks)
    if kind == "jsonl":
        layout, rows = read_rows(chunks, recipe)
    else:
        layout, top, rows = read_header(chunks, recipe, "\t" if kind == "tsv" else ",")
        yield Outcome(stretches=[top])
    batches = _numbered(rows, 1 + _line_ends(top.source), layout, recipe)
    yield from mapper(partial(_flip_batch, flipper, recipe, layout), batches)


def _numbered(batches: Iterator[list[str]], line: int, layout: Layout, recipe: Recipe) -> Iterator[_Batch]:
    number = 0
    for rows in batches:
        yield _Batch(rows, line, number)
        line += _line_ends("".join(rows))
        if recipe.share is not None:
            number += len(rows) - sum(map(layout.is_blank, rows))


def _flip_batch(flipper: Flipper, recipe: Recipe, layout: Layout, batch: _Batch) -> Outcome:
    flipping = Flipping(flipper, recipe)
    outcome, source = flipping.outcome, "".join(batch.rows)
    chosen, passed = _read(batch, source, layout, recipe, outcome)
    found = iter(flipping.flip([[cell[0] for cell in cells] for _, cells in chosen]))

    flipped = batch.rows.copy()
    edited: dict[int, list[Row]] = {}
    needs_offsets = recipe.gives_edits or recipe.label or recipe.marker
    for i, cells in chosen:
        row, edits = flipped[i], []
        if len(cells) == 1 and not needs_offsets:
            if not (of_cell := next(found)):
                continue
            cell = cells[0]
            new = layout.rewritten(row, cell, splice(cell[0], of_cell))
            flipped[i] = new or splice(row, layout.placed(row, cell, of_cell))
            outcome.tally.changed += 1
            continue
        for cell in cells:
            if of_cell := next(found):
                edits += layout.placed(row, cell, of_cell)
        if recipe.label:
            text_changed = bool(edits)
            for cell in layout.labels(row):
                if of_cell := flipping.relabel(cell[0], text_changed=text_changed):
                    edits += layout.placed(row, cell, of_cell)
        if edits:
            edits.sort()
            edited[i] = edits
    outcome.tally.changed += len(edited)
    if recipe.marker:
        for i, _ in chosen:
            edited[i] = _marked(batch.rows[i], edited.get(i, []), layout, augments=recipe.augments)
        edited.update((i, [layout.marker(batch.rows[i], is_flipped=False)]) for i in passed)
        outcome.tally.added = len(chosen) * recipe.augments

    for i, edits in edited.items():
        flipped[i] = splice(flipped[i], edits)
    stretch = Stretch(flipped="".join(flipped))
    if recipe.gives_edits:
        _explain(stretch, batch.rows, edited, _notes(batch.rows, chosen, flipping, layout))
    outcome.stretches.append(stretch)
    return outcome


def _read(
    batch: _Batch, source: str, layout: Layout, recipe: Recipe, outcome: Outcome
) -> tuple[list[tuple[int, list[Cell]]], list[int]]:
    """The rows to flip with their cells, and the sound rows that are not to flip."""
    chosen, passed = [], []
    may_be_undecoded = _has_surrogates(source)
    number, line, counted = batch.number, batch.line, 0
    for i, row in enumerate(batch.rows):
        try:
            if may_be_undecoded and _UNDECODED.search(row) and not layout.is_blank(row):
                raise BrokenRowError("it has bytes from another encoding, which --encoding can name")
            if (cells := layout.cells(row)) is None:
                continue
            if recipe.label:
                layout.labels(row)
        except BrokenRowError as error:
            line += _line_ends("".join(batch.rows[counted:i]))
            counted = i
            if not recipe.keeps_broken:
                raise FormatError(f"line {line}: {error}; mend it, or give --keep-broken") from None
            outcome.warnings.append(f"line {line}: {error}; passed through")
            outcome.tally.broken += 1
        else:
            if recipe.share is None or recipe.chooses(number):
                chosen.append((i, cells))
            else:
                passed.append(i)
        number += 1
    outcome.tally.rows = number - batch.number
    return chosen, passed


def _marked(row: str, edits: list[Row], layout: Layout, *, augments: bool) -> list[Row]:
    edits = sorted([*edits, layout.marker(row, is_flipped=True)])
    if not augments:
        return edits
    counterpart = ("" if row.endswith(("\n", "\r")) else layout.newline) + splice(row, edits)
    return [layout.marker(row, is_flipped=False), (len(row), len(row), "", counterpart, "counterpart")]


def _notes(
    rows: list[str], chosen: list[tuple[int, list[Cell]]], flipping: Flipping, layout: Layout
) -> dict[int, list[Row]]:
    cells = [(i, cell) for i, cells in chosen for cell in cells]
    notes: dict[int, list[Row]] = {}
    latest = None
    for number, (start, end, text, rule, message) in flipping.rows.notes:
        i, cell = cells[number]
        if number != latest:
            latest, at = number, layout.offsets(rows[i], cell)
        notes.setdefault(i, []).append((at(start), at(end), text, rule, message))
    return notes


def _explain(
    stretch: Stretch, rows: list[str], edits: dict[int, list[Row]], notes: dict[int, list[Row]]
) -> None:
    stretch.source = "".join(rows)
    start = 0
    for i, row in enumerate(rows):
        stretch.edits += [(start + a, start + b, c, d, e) for a, b, c, d, e in edits.get(i, ())]
        stretch.notes += [(start + a, start + b, c, d, e) for a, b, c, d, e in sorted(notes.get(i, ()))]
        start += len(row)


def _has_surrogates(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return True
    return False


def _line_ends(text: str) -> int:
    return text.count("\n") + (text.count("\r") - text.count("\r\n") if "\r" in text else 0)
