"""Writing an edit record while the text streams past."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

import click

from flipper import Edit, FlipperError
from flipper.cli._failures import FileError, blaming
from flipper.cli._inputs import STANDARD, label
from flipper.cli._jobs import Job, is_device
from flipper.cli._record import FORMAT, VERSION, Record, Section, folder_of, sha256_of
from flipper.cli._staging import StagedFile
from flipper.cli._text import Text


class Recorder:
    """Failing to write the record stops the whole run, since no text may change without it."""

    def __init__(self, path: str, signature: str) -> None:
        self._path = path
        self._checksum = hashlib.sha256()
        self._has_sections = False
        with blaming(path, FlipperError):
            _check_replaceable(path)
            self._staged = StagedFile(path)
        self._write([{"format": FORMAT, "version": VERSION, "signature": signature}])

    @contextmanager
    def section(self, job: Job, blocks: Iterator[bytes], encoding: str) -> Iterator["SectionRecorder"]:
        """Record one input, or if it fails part of the way, nothing of it."""
        offset, checksum = self._staged.file.tell(), self._checksum.copy()
        section = SectionRecorder(label(job.source), blocks, encoding, self._write)
        try:
            yield section
        except FileError:
            with blaming(self._path, FlipperError):
                self._staged.file.seek(offset)
                self._staged.file.truncate()
            self._checksum = checksum
            raise
        self._write([{"file": self._relative(job.target), "in_place": job.in_place, **section.summary()}])
        self._has_sections = True

    def commit(self) -> None:
        if self._has_sections:
            self._write([{"checksum": self._checksum.hexdigest()}])
            with blaming(self._path, FlipperError):
                self._staged.finish()
                self._staged.commit()

    def close(self) -> None:
        self._staged.discard()

    def _write(self, values: Iterable[object]) -> None:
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


class SectionRecorder:
    """Watches one input's bytes on their way into `text`, and its edits and bytes on their way out."""

    def __init__(
        self, name: str, blocks: Iterator[bytes], encoding: str, write: Callable[[Iterable[object]], None]
    ) -> None:
        self._write = write
        self._edits: list[Edit] = []
        self._source = hashlib.sha256()
        self._flipped = hashlib.sha256()
        self._size = 0
        self.text = Text(name, self._hashed(blocks), encoding)

    def add(self, edit: Edit) -> None:
        self._edits.append(edit)

    def tally(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        """Pass the output on, recording its hash and the edits that were added as it was made."""
        for block in blocks:
            # A name is recorded as it was written, which may be without its accents.
            self._write((e.start, e.end, e.old, self.text.fit(e.new), e.rule) for e in self._edits)
            self._edits.clear()
            self._flipped.update(block)
            self._size += len(block)
            yield block

    def summary(self) -> dict[str, object]:
        return {
            "encoding": self.text.codec,
            "source_sha256": self._source.hexdigest(),
            "flipped_sha256": self._flipped.hexdigest(),
            "flipped_size": self._size,
        }

    def _hashed(self, blocks: Iterator[bytes]) -> Iterator[bytes]:
        for block in blocks:
            self._source.update(block)
            yield block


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
    with open(section.path, "rb") as file:
        return sha256_of(file, os.path.getsize(section.path)) == section.flipped_sha256
