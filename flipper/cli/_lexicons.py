"""`--lexicon`, for every command that flips. Its value is a Lexicon, so that overlays are read once."""

from collections.abc import Sequence

import click

from flipper import FlipperError, Lexicon


def _lexicon(_context: click.Context, _option: click.Parameter, choices: Sequence[str]) -> Lexicon:
    try:
        return Lexicon.of(choices)
    except FlipperError as error:
        raise click.UsageError(str(error)) from error


lexicon_option = click.option(
    "--lexicon",
    metavar="RELEASE|FILE",
    multiple=True,
    callback=_lexicon,
    help="Use this lexicon release, such as 2026.1, or apply this overlay file to it. Repeatable.",
)
