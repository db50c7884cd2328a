"""Opening what the user named, as blocks of bytes."""

import os
import stat
from collections.abc import Iterator, Sequence
from io import BufferedReader

import click

from flipper.cli._failures import blaming

STANDARD = "-"
BLOCK_SIZE = 1 << 16


def named_or_standard(files: Sequence[str]) -> Sequence[str]:
    if not files and os.isatty(0):
        raise click.UsageError("no input: name a FILE, pipe text in, or give - to type it")
    return files or [STANDARD]


def label(name: str) -> str:
    return "<stdin>" if name == STANDARD else name


def open_input(name: str) -> BufferedReader:
    with blaming(label(name)):
        return open(0, "rb", closefd=False) if name == STANDARD else open(name, "rb")


def is_rereadable(name: str, file: BufferedReader) -> bool:
    """Standard input never is, so that `< FILE` and `cat FILE |` always agree."""
    return name != STANDARD and stat.S_ISREG(os.fstat(file.fileno()).st_mode)


def blocks(name: str, file: BufferedReader) -> Iterator[bytes]:
    with blaming(label(name)):
        # read1 returns what has arrived, where read would wait for a whole block.
        while block := file.read1(BLOCK_SIZE):
            yield block
