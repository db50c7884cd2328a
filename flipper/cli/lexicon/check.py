"""`flipper lexicon check [FILE]...`."""

from collections.abc import Sequence

import click

from flipper import FlipperError
from flipper.cli.lexicon._writing import as_lines, write
from flipper.curate import check


@click.command("check")
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option(
    "--lexicon",
    metavar="RELEASE|FILE",
    multiple=True,
    help="The release and overlays under each FILE. Repeatable.",
)
def command(*, files: Sequence[str], lexicon: Sequence[str]) -> None:
    """Report every problem of a lexicon, and exit 1 if there is one.

    Each FILE is an overlay, and they are applied in order. With none, the release itself is checked.
    """
    try:
        problems = check([*lexicon, *files])
    except FlipperError as error:
        raise click.UsageError(str(error)) from error
    lines = [f"{p.path}{f':{p.line}' if p.line else ''}: {p.kind}: {p.message}" for p in problems]
    write(as_lines([*lines, f"{len(lines) or 'no'} problem{'s' * (len(lines) != 1)}"]))
    if problems:
        raise click.exceptions.Exit(1)
