"""`flipper lexicon export`."""

from collections.abc import Sequence

import click

from flipper import Lexicon
from flipper.cli._lexicons import lexicon_option
from flipper.cli.lexicon._writing import (
    as_json,
    as_sheet,
    chosen_format,
    format_option,
    output_option,
    refuse_overwriting,
    write,
)

_FORMATS = ("json", "csv", "tsv")
_COLUMNS = ("word", "opposite", "gender", "neutral", "type", "number", "kind", "role", "senses")
_TYPES = ("pronoun", "title", "word", "name")


@click.command("export")
@click.option(
    "--type",
    "types",
    type=click.Choice(_TYPES, case_sensitive=False),
    multiple=True,
    default=_TYPES[:-1],
    help="Export these entries. The default is all but the first names. Repeatable.",
)
@lexicon_option
@format_option(*_FORMATS)
@output_option
def command(*, types: Sequence[str], lexicon: Lexicon, form: str | None, output: str) -> None:
    """Write each word and its opposite, for other tools."""
    refuse_overwriting(output, lexicon.overlays)
    entries = (entry for type_ in dict.fromkeys(types) for entry in lexicon.entries(type_))
    rows = [[getattr(e, column) for column in _COLUMNS] for e in entries if e.opposite not in (None, e.word)]
    if (form := chosen_format(form, output, _FORMATS)) == "json":
        pairs = [{column: cell for column, cell in zip(_COLUMNS, row, strict=True) if cell} for row in rows]
        write(as_json(lexicon=lexicon.signature, pairs=pairs), output)
    else:
        write(as_sheet(_COLUMNS, rows, form), output)
