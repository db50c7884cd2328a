"""Opening what the user named, as blocks of bytes."""

import os
import stat
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BufferedIOBase, BufferedReader
from typing import IO

import click

from flipper.cli._failures import FileError, blaming

STANDARD = "-"
BLOCK_SIZE = 1 << 16
GZIP = ".gz"


def named_or_standard(files: Sequence[str]) -> Sequence[str]:
    if not files and os.isatty(0):
        raise click.UsageError("no input: name a FILE, pipe text in, or give - to type it")
    return files or [STANDARD]


def label(name: str) -> str:
    return "<stdin>" if name == STANDARD else name


def open_input(name: str) -> BufferedReader:
    with blaming(label(name)):
        return open(0, "rb", closefd=False) if name == STANDARD else open(name, "rb")


def unpacked(name: str, file: BufferedReader) -> BufferedIOBase:
    """A browser may have unpacked a download and left its name."""
    if not name.lower().endswith(GZIP) or not file.peek(2).startswith(b"\x1f\x8b"):
        return file
    import gzip

    return gzip.GzipFile(fileobj=file)


def is_rereadable(name: str, file: BufferedIOBase) -> bool:
    """Standard input never is, so that `< FILE` and `cat FILE |` always agree."""
    return name != STANDARD and stat.S_ISREG(os.fstat(file.fileno()).st_mode)


def blocks(name: str, file: BufferedIOBase) -> Iterator[bytes]:
    with blaming(label(name)):
        try:
            # read1 returns what has arrived, where read would wait for a whole block.
            read = file.read1 if isinstance(file, BufferedReader) else file.read
            while block := read(BLOCK_SIZE):
                yield block
        except (EOFError, zlib.error, OSError) as error:
            if getattr(error, "errno", None):
                raise
            raise FileError(f"{name}: the gzip data is cut short or damaged; use a complete copy") from error


@contextmanager
def seekable(name: str, file: BufferedIOBase) -> Iterator[IO[bytes]]:
    """The file itself, or a temporary copy of a pipe or of what gzip holds."""
    if isinstance(file, BufferedReader) and is_rereadable(name, file):
        yield file
        return
    from tempfile import TemporaryFile

    with TemporaryFile() as copy:
        copy.writelines(blocks(name, file))
        copy.seek(0)
        yield copy
