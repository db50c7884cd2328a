"""Rows as a table for a terminal, as CSV or as JSON, and the file or stream that they go to."""

import csv
import io
import json
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from typing import Any, TypeVar

import click

from flipper.cli._failures import Failures
from flipper.cli._inputs import STANDARD
from flipper.cli._jobs import Job
from flipper.cli._outputs import Outputs
from flipper.cli._terminal import printable

VERSION = 1
"""Of every JSON document that these commands write."""

Rows = Iterable[Sequence[object]]
F = TypeVar("F", bound=Callable[..., Any])

output_option = click.option("-o", "--output", metavar="PATH", default=STANDARD, help="Write to a file.")


def format_option(*formats: str) -> Callable[[F], F]:
    return click.option(
        "--format",
        "form",
        type=click.Choice(formats, case_sensitive=False),
        help=f"The default follows the extension of --output, and is otherwise {formats[0]}.",
    )


def chosen_format(form: str | None, output: str, formats: Sequence[str]) -> str:
    extension = os.path.splitext(output)[1][1:].lower()
    return form or (extension if extension in formats else formats[0])


def refuse_overwriting(output: str, inputs: Iterable[str]) -> None:
    for name in inputs:
        if os.path.isfile(name) and os.path.isfile(output) and os.path.samefile(name, output):
            raise click.UsageError(f"the output would overwrite {name}; write somewhere else")


def as_lines(lines: Iterable[str]) -> str:
    return "".join(f"{printable(line)}\n" for line in lines)


def as_table(header: Sequence[str], rows: Rows) -> str:
    table = [[printable(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in table)


def as_sheet(header: Sequence[str], rows: Rows, form: str) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t" if form == "tsv" else ",", lineterminator="\n")
    writer.writerows([_as_text(cell) for cell in row] for row in (header, *rows))
    return text.getvalue()


def as_json(**fields: object) -> str:
    return json.dumps({"version": VERSION, **fields}, ensure_ascii=False, indent=2) + "\n"


def write(text: str, output: str = STANDARD) -> None:
    failures = Failures()
    with closing(Outputs(make_folders=False)) as outputs:
        outputs.write(Job(os.devnull, output), [text.encode(errors="backslashreplace")])
        outputs.commit(failures)
    failures.exit_if_any()


def _as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell
