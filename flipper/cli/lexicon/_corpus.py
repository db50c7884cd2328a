"""The text files that `coverage` and `suggest` read, and their options."""

from collections.abc import Iterator, Sequence

import click

from flipper.cli._detection import detect_encoding
from flipper.cli._failures import Failures
from flipper.cli._inputs import blocks, is_rereadable, label, open_input
from flipper.cli._text import Text
from flipper.cli.flip import _encoding

encoding_option = click.option(
    "--encoding", metavar="NAME", callback=_encoding, help="Read in this encoding."
)
wordnet_option = click.option(
    "--wordnet/--no-wordnet",
    default=None,
    help="Require WordNet, or do without it. By default it is used where it is installed.",
)


def texts(files: Sequence[str], encoding: str | None, failures: Failures) -> Iterator[Iterator[str]]:
    return (_chunks(name, encoding, failures) for name in files)


def _chunks(name: str, encoding: str | None, failures: Failures) -> Iterator[str]:
    with failures.reported(label(name)), open_input(name) as file:
        if not encoding and is_rereadable(name, file):
            encoding = detect_encoding(blocks(name, file))
            file.seek(0)
        yield from Text(label(name), blocks(name, file), encoding or "utf-8")
