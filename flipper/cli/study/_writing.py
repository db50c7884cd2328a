"""Tables and pages: on the terminal, and in files that appear whole or not at all."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from flipper import FlipperError
from flipper.cli._failures import blaming
from flipper.cli._staging import StagedFile
from flipper.cli._terminal import printable

_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def prepare_folder(folder: Path, names: Iterable[str], inputs: Iterable[Path | None]) -> None:
    """Fail now, and not after the slow work."""
    for source in filter(None, inputs):
        if any((folder / name).resolve() == source.resolve() for name in names):
            raise FlipperError(f"the results would replace {source}; give another --out")
    with blaming(str(folder)):
        folder.mkdir(parents=True, exist_ok=True)


def write_files(folder: Path, contents: Mapping[str, str]) -> None:
    with ExitStack() as stack, blaming(str(folder)):
        files = []
        for name, text in contents.items():
            files.append(staged := StagedFile(str(folder / name)))
            stack.callback(staged.discard)
            staged.file.write(text.encode(errors="replace"))
            staged.finish()
        for staged in files:
            staged.commit()


def as_csv(table: Any) -> str:
    """An apostrophe keeps a spreadsheet from running a label as a formula."""
    labels = table.select_dtypes(exclude=["number", "bool"])
    safe = table.assign(**{name: labels[name].map(_as_text) for name in labels}).rename(columns=_as_text)
    return str(safe.to_csv(index=False, lineterminator="\n"))


def show(text: str) -> None:
    for line in text.splitlines():
        click.echo(printable(line))


def show_table(table: Any) -> None:
    show(
        table.to_string(
            index=False, na_rep="n/a", float_format="{:.3f}".format, formatters={"p": "{:.2g}".format}
        )
    )


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA) else cell
