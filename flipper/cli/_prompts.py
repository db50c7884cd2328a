"""What `generate` and `equalize` share: the prompt, and the options of the Equalizer."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import click

from flipper.cli._inputs import STANDARD, blocks, label, open_input
from flipper.cli._lexicons import lexicon_option
from flipper.cli._name_map import name_map_option
from flipper.cli._options import keep_option, together
from flipper.cli._text import Text

_Command = TypeVar("_Command", bound=Callable[..., Any])

prompt_options = together(
    click.argument("prompt", required=False),
    click.option(
        "--policy",
        type=click.Choice(["random", "masculine", "swap"], case_sensitive=False),
        help="Swap half of the prompts (the default), those whose lead is female, or all.",
    ),
    click.option("--seed", type=int, metavar="N", help="Make the random choices repeatable."),
    name_map_option,
    keep_option,
    lexicon_option,
)


def read_prompt(given: str | None) -> str:
    """The argument, or else standard input."""
    if given is None and os.isatty(0):
        raise click.UsageError("no prompt: give it as an argument, or pipe it in")
    prompt = "".join(standard_input()) if given in (None, STANDARD) else str(given)
    if not prompt.strip():
        raise click.UsageError("the prompt is empty")
    if any("\ud800" <= character <= "\udfff" for character in prompt):
        raise click.UsageError("the prompt is not valid in this terminal's encoding; pipe it in as UTF-8")
    return prompt


def standard_input() -> Iterator[str]:
    with open_input(STANDARD) as file:
        yield from Text(label(STANDARD), blocks(STANDARD, file), "utf-8")


def write(pieces: Iterable[str], *, ends_line: bool) -> None:
    """As UTF-8 whatever the locale, and each piece at once."""
    last = ""
    for piece in filter(None, pieces):
        sys.stdout.buffer.write(piece.encode(errors="replace"))
        sys.stdout.buffer.flush()
        last = piece
    if ends_line and not last.endswith("\n"):
        write(["\n"], ends_line=False)
