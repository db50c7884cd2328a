"""`flipper equalize`: the Equalizer's two halves, with a state file between them."""

import os
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import click

from flipper import FlipperError
from flipper.cli._failures import blaming
from flipper.cli._prompts import prompt_options, read_prompt, standard_input, write
from flipper.cli._staging import StagedFile
from flipper.debias import Equalizer, State

_state_option = click.option(
    "--state",
    "path",
    metavar="FILE",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="What the second half needs to know. It holds the prompt.",
)


@click.group()
def command() -> None:
    """Put the Equalizer around any program.

    \b
      flipper equalize prompt --state s.json "Marcia is a genius" | my-llm |
        flipper equalize reply --state s.json
    """


@command.command("prompt")
@prompt_options
@_state_option
def flip_prompt(
    *, prompt: str | None, policy: str | None, seed: int | None, path: Path, **options: Any
) -> None:
    """Print PROMPT, or standard input, as the model is to see it, and write the state."""
    try:
        equalizer = Equalizer(policy=policy or "random", **options)
    except FlipperError as error:
        raise click.UsageError(str(error)) from error
    state = equalizer.prepare(read_prompt(prompt), seed=seed)
    with blaming(str(path)):
        _check_replaceable(path)
        staged = StagedFile(str(path))
        try:
            staged.file.write(state.to_json().encode() + b"\n")
            staged.finish()
            staged.commit()
        finally:
            staged.discard()
    # Only now, since in a pipeline this is what lets the other half go on.
    write([str(state.prompt)], ends_line=prompt is not None and os.isatty(1))


@command.command("reply")
@_state_option
@click.option(
    "--completion/--chat",
    default=None,
    help="The reply continues the prompt, or stands alone. By default its start decides.",
)
def flip_reply(*, path: Path, completion: bool | None) -> None:
    """Flip the reply on standard input back, as it arrives."""
    chunks = standard_input()
    # In a pipeline both halves start together, and the state is there only once the reply begins.
    first = next(chunks, "")
    with blaming(str(path)):
        stored = path.read_bytes()
    try:
        stream = State.from_json(stored).stream(completion=completion)
    except FlipperError as error:
        raise FlipperError(f"{path}: {error}") from error

    def pieces() -> Iterator[str]:
        yield from map(stream.feed, chain([first], chunks))
        yield stream.close()

    write(pieces(), ends_line=os.isatty(1))


def _check_replaceable(path: Path) -> None:
    if not path.exists():
        return
    if path.is_file():
        with path.open("rb") as file:
            start = file.read(200)
        if not start or b'"flipper-equalizer-state"' in start:
            return
    raise FlipperError(f"{path} is not an Equalizer's state and would be lost; give --state another path")
