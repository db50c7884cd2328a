"""`flipper lexicon diff A B`."""

import os
from collections.abc import Iterator
from dataclasses import asdict

import click

from flipper import FlipperError, Lexicon
from flipper.cli.lexicon._writing import (
    as_json,
    as_lines,
    chosen_format,
    format_option,
    output_option,
    refuse_overwriting,
    write,
)
from flipper.curate import Change, Entry, diff

_FORMATS = ("text", "json")


def _lexicon(_context: click.Context, _argument: click.Parameter, given: str) -> Lexicon:
    try:
        return Lexicon.of(given if os.path.exists(given) else given.split(","))
    except FlipperError as error:
        raise click.UsageError(str(error)) from error


@click.command("diff")
@click.argument("old", metavar="A", callback=_lexicon)
@click.argument("new", metavar="B", callback=_lexicon)
@format_option(*_FORMATS)
@output_option
@click.option("--exit-code", is_flag=True, help="Exit 1 if they differ.")
def command(*, old: Lexicon, new: Lexicon, form: str | None, output: str, exit_code: bool) -> None:
    """List the entries that B adds (+), removes (-) and changes (~).

    A and B are each a release, an overlay on the newest release, or a list such as 2026.1,team.csv.
    """
    refuse_overwriting(output, old.overlays + new.overlays)
    changes = diff(old, new)
    if chosen_format(form, output, _FORMATS) == "json":
        write(as_json(old=old.signature, new=new.signature, changes=list(map(asdict, changes))), output)
    else:
        write(as_lines([line for change in changes for line in _lines(change)] or ["no differences"]), output)
    if changes and exit_code:
        raise click.exceptions.Exit(1)


def _lines(change: Change) -> Iterator[str]:
    if change.old and change.new:
        before, after = asdict(change.old), asdict(change.new)
        fields = (
            f"{f} was {before[f] or 'none'}, is {after[f] or 'none'}" for f in before if before[f] != after[f]
        )
        yield f"~ {_heading(change.new)}: {'; '.join(fields)}"
        return
    for sign, entry in (("-", change.old), ("+", change.new)):
        if entry:
            yield f"{sign} {_heading(entry)}" + (f" → {entry.opposite}" if entry.opposite else "")


def _heading(entry: Entry) -> str:
    return f"{entry.type} {entry.word}" + (f" (as {entry.role})" if entry.role else "")
