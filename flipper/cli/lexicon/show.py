"""`flipper lexicon show WORD...`."""

from collections.abc import Sequence

import click

from flipper import Lexicon
from flipper.cli._lexicons import lexicon_option
from flipper.cli.lexicon._writing import as_lines, write
from flipper.curate import describe


@click.command("show")
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@lexicon_option
def command(*, words: Sequence[str], lexicon: Lexicon) -> None:
    """Say what happens to a word, title, name or phrase, and why."""
    write("\n".join(as_lines(describe(word, lexicon=lexicon).splitlines()) for word in words))
