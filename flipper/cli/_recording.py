"""Writing an edit record while the text streams past."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import click

from flipper import FlipperError
from flipper.cli._failures import FileError, blaming
from flipper.cli._inputs import STANDARD, blocks, open_input, unpacked
from flipper.cli._jobs import Job, is_device
from flipper.cli._record import FORMAT, Record, Section, folder_of
from flipper.cli._settings import Account
from flipper.cli._staging import StagedFile


class Recorder:
    """Failing to write the record stops the whole run, since no text may change without it."""

    def __init__(self, path: str, signature: str, *, has_archives: bool) -> None:
        self._path = path
        self._checksum = hashlib.sha256()
        self._has_sections = False
        with blaming(path, FlipperError):
            _check_replaceable(path)
            self._staged = StagedFile(path)
        # Only archives need the second version, and earlier releases can read the first.
        self.write([{"format": FORMAT, "version": 2 if has_archives else 1, "signature": signature}])

    @contextmanager
    def section(self, job: Job, account: Account) -> Iterator[None]:
        """Record one input, whose edits come to `write`, or if it fails part of the way, nothing of it."""
        offset, checksum = self._staged.file.tell(), self._checksum.copy()
        try:
            yield
        except FileError:
            with blaming(self._path, FlipperError):
                self._staged.file.seek(offset)
                self._staged.file.truncate()
            self._checksum = checksum
            raise
        self.write([{"file": self._relative(job.target), "in_place": job.in_place, **account.summary}])
        self._has_sections = True

    def commit(self) -> None:
        if self._has_sections:
            self.write([{"checksum": self._checksum.hexdigest()}])
            with blaming(self._path, FlipperError):
                self._staged.finish()
                self._staged.commit()

    def close(self) -> None:
        self._staged.discard()

    def write(self, values: Iterable[object]) -> None:
        lines = [json.dumps(value).encode() for value in values]
        self._checksum.update(b"".join(lines))
        with blaming(self._path, FlipperError):
            self._staged.file.writelines(line + b"\n" for line in lines)

    def _relative(self, target: str) -> str | None:
        if target == STANDARD or is_device(target):
            return None
        path = os.path.realpath(target)
        # No relative path leads to another drive on Windows.
        with suppress(ValueError):
            path = os.path.relpath(path, folder_of(self._path))
        return path.replace(os.sep, "/")


def _check_replaceable(path: str) -> None:
    if path in ("", STANDARD) or is_device(path) or os.path.isdir(path):
        raise click.UsageError(f"--edits needs an ordinary file for the record, not {path!r}")
    if not os.path.exists(path) or not os.path.getsize(path):
        return
    with open(path, "rb") as file:
        try:
            sections = Record(path, file).sections
        except FlipperError:
            # In `flipper --edits *.txt`, the first text lands here.
            raise click.UsageError(
                f"--edits would overwrite {path}, which is not a readable edit record; name a new file"
            ) from None
    if needed := next(filter(_is_only_way_back, sections), None):
        raise click.UsageError(
            f"--edits would overwrite {path}, the only way back for {needed.path}; "
            "name a new file, or delete the record"
        )


def _is_only_way_back(section: Section) -> bool:
    if not (section.in_place and section.edit_count and section.path and os.path.isfile(section.path)):
        return False
    digest = hashlib.sha256()
    with open_input(section.path) as file:
        for block in blocks(section.path, unpacked(section.path, file)):
            digest.update(block)
    return digest.hexdigest() == section.flipped_sha256
