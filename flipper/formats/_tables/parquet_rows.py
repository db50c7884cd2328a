"""Flipping one batch of a Parquet file's rows."""

from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from flipper._edits import Row, splice
from flipper._flipper import Flipper
from flipper.formats._errors import FormatError
from flipper.formats._tables.batch import Flipping, Outcome, Stretch
from flipper.formats._tables.columns import Leaf, is_text, take_apart
from flipper.formats._tables.paths import selector_for
from flipper.formats._tables.recipe import Recipe

# A value: its leaf, and its place in that.
_Value = tuple[Leaf, int]


@dataclass(frozen=True)
class Batch:
    rows: Any
    number: int
    """Of its first row."""
    ends_group: bool


def flip_batch(flipper: Flipper, recipe: Recipe, batch: Batch) -> tuple[Outcome, Batch]:
    flipping = Flipping(flipper, recipe)
    outcome, count = flipping.outcome, batch.rows.num_rows
    marks = [recipe.chooses(batch.number + row) for row in range(count)]
    selector = selector_for([*recipe.fields, *filter(None, [recipe.label])])
    leaves: list[Leaf] = []
    selectors = [selector if is_chosen else None for is_chosen in marks]
    rebuild = take_apart(batch.rows.to_struct_array(), "", list(range(count)), selectors, leaves)
    texts, labels = _by_row(leaves, count, len(recipe.fields))

    found = flipping.flip([[leaf.values[i] for leaf, i in values] for values in texts if values])
    notes: dict[int, list[Row]] = {}
    for number, note in flipping.rows.notes:
        notes.setdefault(number, []).append(note)
    numbered = enumerate(found)
    for row in range(count):
        changes = [(value, *next(numbered)) for value in texts[row]]
        text_changed = any(edits for *_, edits in changes)
        changes += [(v, -1, flipping.relabel(_spelled(v), text_changed=text_changed)) for v in labels[row]]
        outcome.tally.changed += any(edits for *_, edits in changes)
        for (leaf, i), number, edits in changes:
            old = _spelled((leaf, i))
            new = splice(old, edits)
            if edits:
                leaf.values[i] = _typed(new, leaf)
            if recipe.gives_edits and (edits or number in notes):
                place = f"row {batch.number + row + 1}/{leaf.path}"
                outcome.stretches.append(
                    Stretch(f"{old}\n", f"{new}\n", edits, sorted(notes.get(number, ())), place)
                )

    rows = pa.Table.from_arrays(rebuild().flatten(), schema=batch.rows.schema)
    if recipe.augments:
        rows = _interleaved(pa.Table.from_batches([batch.rows]), rows)
        marks = [False, True] * count
        outcome.tally.added = count
    if recipe.marker:
        rows = rows.append_column(recipe.marker, pa.array(marks, pa.bool_()))
    outcome.tally.rows = count
    return outcome, Batch(rows, batch.number, batch.ends_group)


def _interleaved(old: Any, new: Any) -> Any:
    count = old.num_rows
    try:
        return pa.concat_tables([old, new]).take([i for row in range(count) for i in (row, count + row)])
    except pa.ArrowNotImplementedError:  # for a string_view
        return pa.concat_tables(
            table.slice(row, 1) for row in range(count) for table in (old, new)
        ).combine_chunks()


def _by_row(leaves: list[Leaf], count: int, fields: int) -> tuple[list[list[_Value]], list[list[_Value]]]:
    """Each row's texts in the order of the fields, and its labels."""
    texts: list[list[_Value]] = [[] for _ in range(count)]
    labels: list[list[_Value]] = [[] for _ in range(count)]
    for wanted in range(fields + 1):
        for leaf in leaves:
            if wanted == fields or is_text(leaf.type):
                for i, (row, rank) in enumerate(zip(leaf.rows, leaf.ranks, strict=True)):
                    if rank == wanted and leaf.values[i] is not None:
                        (labels if wanted == fields else texts)[row].append((leaf, i))
    return texts, labels


def _spelled(value: _Value) -> str:
    leaf, i = value
    return str(leaf.values[i])


def _typed(text: str, leaf: Leaf) -> object:
    if is_text(leaf.type):
        return text
    try:
        return pa.scalar(text).cast(leaf.type).as_py()
    except pa.ArrowException:
        raise FormatError(
            f"{leaf.path} holds {leaf.type}, which {text!r} is not; check --label-values"
        ) from None
