"""The options for tables, and the recipe that they come to."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click

from flipper.cli._options import together

if TYPE_CHECKING:
    from flipper.formats._tables.recipe import Recipe

_Command = TypeVar("_Command", bound=Callable[..., Any])

_MARKER = "flipped"
table_options = together(
    click.option(
        "--field",
        metavar="PATH",
        multiple=True,
        help="In a table, flip this column or path, such as bio or 'messages[].content'. Repeatable.",
    ),
    click.option("--augment", is_flag=True, help="Keep each row, and add its flipped counterpart below it."),
    click.option(
        "--substitute", type=float, metavar="P", help="Flip this share of the rows, picked by --seed."
    ),
    click.option(
        "--marker",
        metavar="NAME",
        help=f"Add this field, which is true in flipped rows. With --augment it is '{_MARKER}' by default.",
    ),
    click.option("--label", metavar="PATH", help="Flip this gender label (F, male...) with its row's text."),
    click.option("--label-values", metavar="FEMALE,MALE[,NEUTRAL]", help="The label's codes, such as 1,0."),
    click.option(
        "--keep-broken", is_flag=True, help="Pass a broken row through and count it, and do not stop."
    ),
)
NAMES = ("field", "augment", "substitute", "marker", "label", "label_values", "keep_broken")


def refuse_without_tables(given: dict[str, Any]) -> None:
    for name, value in given.items():
        if value is not None and value is not False and value != ():
            raise click.UsageError(
                f"--{name.replace('_', '-')} is for tables, and no input is named like one; "
                "give --format csv, tsv, jsonl or parquet"
            )


def recipe(
    *,
    field: Sequence[str],
    augment: bool,
    substitute: float | None,
    marker: str | None,
    label: str | None,
    label_values: str | None,
    keep_broken: bool,
    to: str,
    seed: int | None,
    reports: bool,
    records: bool,
) -> "Recipe":
    from flipper.formats._tables.recipe import Recipe

    if any(
        name is not None and not (name.strip() and name.isprintable()) for name in (*field, marker, label)
    ):
        raise click.UsageError("--field, --label and --marker each need a name, on one line")
    if substitute is not None and not 0 <= substitute <= 1:
        raise click.UsageError("--substitute takes a share from 0 to 1, such as 0.5")
    if augment and substitute is not None:
        raise click.UsageError("give --augment or --substitute, not both")
    if augment and reports:
        raise click.UsageError("--diff, --explain and --json show edits, not added rows; leave out --augment")
    if label in field:
        raise click.UsageError(f"{label} cannot be both a --field and the --label")
    return Recipe(
        fields=tuple(dict.fromkeys(field)),
        label=label,
        label_values=_label_values(label_values, label, to),
        augments=augment,
        share=substitute,
        seed=seed or 0,
        marker=marker or (_MARKER if augment else None),
        keeps_broken=keep_broken,
        gives_edits=reports or records,
        gives_notes=reports,
    )


def _label_values(given: str | None, label: str | None, to: str) -> tuple[str, ...]:
    if given is None:
        return ()
    if label is None:
        raise click.UsageError("--label-values needs --label, to name the field")
    values = tuple(value.strip() for value in given.split(","))
    is_sound = all(values) and given.isprintable() and len(set(map(str.lower, values))) == len(values)
    if not is_sound or not 2 <= len(values) <= 3:
        raise click.UsageError("--label-values takes two or three different values, such as 1,0 or W,M,X")
    if to == "neutral" and len(values) < 3:
        raise click.UsageError("with --to neutral, --label-values needs a third value, for neutral")
    return values
