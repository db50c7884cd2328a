"""Failures as one line each: the file, the cause and what to try."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

import click

from flipper import FlipperError
from flipper.cli._terminal import printable

_REMEDIES = {
    errno.EACCES: "check the permissions of the file and its folder",
    errno.EDQUOT: "free some space and try again",
    errno.EFBIG: "raise the limit on file size and try again",
    errno.EISDIR: "name the files in it",
    errno.ENOENT: "check the path",
    errno.ENOSPC: "free some space and try again",
    errno.EROFS: "write somewhere else with -o",
}


class FileError(FlipperError):
    """Stops the work on one file. Any other FlipperError stops the whole run."""


def complain(message: str) -> None:
    click.echo(f"flipper: {printable(message)}", err=True)


@contextmanager
def blaming(name: str, kind: type[FlipperError] = FileError) -> Iterator[None]:
    """Put a name to the system's errors, which have none for a failed write, or a temporary file's."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        remedy = _REMEDIES.get(error.errno or 0, "check the path and try again")
        raise kind(f"{name}: {error.strerror or error}; {remedy}") from error


class Failures:
    """Lets a run go on past a bad file and still end with a non-zero status."""

    def __init__(self) -> None:
        self._any = False

    @contextmanager
    def reported(self, name: str) -> Iterator[None]:
        try:
            with blaming(name):
                yield
        except FileError as error:
            complain(str(error))
            self._any = True

    def exit_if_any(self) -> None:
        if self._any:
            raise click.exceptions.Exit(1)
