"""The options that several of the study's commands share."""

import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from flipper import FlipperError

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

out_option = click.option(
    "-o", "--out", type=FOLDER, metavar="FOLDER", required=True, help="Where all is written."
)
seed_option = click.option(
    "--seed",
    type=click.IntRange(0, 2**32 - 1),
    default=0,
    metavar="N",
    help="For all that is drawn by lot (0).",
)
progress_option = click.option(
    "--progress/--no-progress",
    default=lambda: sys.stderr.isatty(),  # noqa: PLW0108 (the stream may be replaced after import)
    help="Show progress bars. The default is to show them on a terminal.",
)
target_option = click.option(
    "--target", "targets", metavar="WORD", multiple=True, help="In place of brilliant and genius. Repeatable."
)
embeddings_option = click.option(
    "--embeddings",
    metavar="VECTORS",
    help="A word2vec or GloVe file, a spaCy pipeline, or a gensim name, which is downloaded. "
    "The default is the encoder's vector for each word.",
)
encoder_option = click.option(
    "--encoder",
    metavar="MODEL",
    help="A sentence encoder's folder, or its name on the Hugging Face hub. The default, all-MiniLM-L6-v2, "
    "is a download of 90 MB.",
)


def strategy_option(*default: str) -> Callable[[Any], Any]:
    return click.option(
        "--strategy",
        "strategies",
        metavar="NAME",
        multiple=True,
        default=default,
        callback=_strategies,
        help="As for 'flipper generate', such as equalizer:swap; none is the baseline. Repeatable. "
        f"Default: {', '.join(default)}.",
    )


def replies_per_save(options: Mapping[str, Any]) -> int:
    """As many as the back end works on at once, so that a stop costs no finished reply."""
    return int(options["batch_size"] or (1 if options["command"] else 4 if options["base_url"] else 32))


def _strategies(_context: click.Context, _option: click.Parameter, names: Sequence[str]) -> list[str]:
    from flipper.debias import check_strategy

    try:
        for name in names:
            check_strategy(name)
    except FlipperError as error:
        raise click.BadParameter(str(error)) from None
    return ["".join(name.lower().split()) for name in names]
