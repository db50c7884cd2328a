"""Reading an edit record. docs/edit-record.md defines the format; every version must stay readable."""

import codecs
import hashlib
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import IO, Any

from flipper import Edit, FlipperError
from flipper.cli._inputs import BLOCK_SIZE

FORMAT = "flipper-edits"
VERSION = 2
# Enough for a signature with thousands of pinned names, without reading all of a huge foreign file.
_LONGEST_HEADER = 1 << 22


@dataclass(frozen=True)
class Member:
    """A member of an archive that changed."""

    name: str
    encoding: str
    source_sha256: str
    edit_count: int


@dataclass(frozen=True)
class Section:
    """What the record knows of one input. `path` is where its flipped text went, if that was a file."""

    path: str | None
    in_place: bool
    contents: str | tuple[Member, ...]
    """A text's encoding, or an archive's changed members, in the order of their edits."""
    source_sha256: str
    flipped_sha256: str
    flipped_size: int
    edits_offset: int
    edit_count: int


class Record:
    """A record that has been read to its end and found whole."""

    def __init__(self, name: str, file: IO[bytes]) -> None:
        self.name = name
        self._file = file
        self._checksum = hashlib.sha256()
        self._read_header()
        try:
            self.sections = list(self._read_sections())
        except (ValueError, TypeError, LookupError, RecursionError) as error:
            raise self.damaged() from error

    def edits(self, section: Section) -> Iterator[Edit]:
        self._file.seek(section.edits_offset)
        for line in islice(self._file, section.edit_count):
            match _parse(line):
                case [int(start), int(end), str(old), str(new), str(rule)]:
                    yield Edit(start, end, old, new, rule)
                case _:
                    raise self.damaged()

    def damaged(self) -> FlipperError:
        return FlipperError(f"{self.name}: the edit record is cut short or damaged; use a complete copy")

    def _read_header(self) -> None:
        line = self._file.readline(_LONGEST_HEADER)
        self._checksum.update(line.rstrip(b"\r\n"))
        match _parse(line):
            case {"format": kind, "version": int(version)} if kind == FORMAT and version >= 1:
                if version > VERSION:
                    raise FlipperError(
                        f"{self.name}: the edit record is of version {version}, and this flipper reads "
                        f"up to {VERSION}; upgrade gender-flipper"
                    )
            case _:
                raise FlipperError(f"{self.name}: not an edit record; name the file that --edits wrote")

    def _read_sections(self) -> Iterator[Section]:
        offset, count = self._file.tell(), 0
        for line in self._file:
            # Edits are most of a record, and the checksum vouches for them without parsing.
            if line.startswith(b"["):
                count += 1
            elif "checksum" in (fields := json.loads(line)):
                if (
                    fields["checksum"] == self._checksum.hexdigest()
                    and not self._file.read(BLOCK_SIZE).strip()
                ):
                    return
                break
            else:
                yield self._section(fields, offset, count)
                offset, count = self._file.tell(), 0
            self._checksum.update(line.rstrip(b"\r\n"))
        raise self.damaged()

    def _section(self, fields: dict[str, Any], offset: int, count: int) -> Section:
        path = fields["file"]
        return Section(
            path=None if path is None else os.path.realpath(os.path.join(folder_of(self.name), path)),
            in_place=bool(fields["in_place"]),
            contents=tuple(map(_member, fields["members"])) if "members" in fields else _codec(fields),
            source_sha256=str(fields["source_sha256"]),
            flipped_sha256=str(fields["flipped_sha256"]),
            flipped_size=int(fields["flipped_size"]),
            edits_offset=offset,
            edit_count=count,
        )


def folder_of(record: str) -> str:
    """Paths in a record start from here, so that it can move together with its texts."""
    return os.path.dirname(os.path.realpath(record))


def read_blocks(file: IO[bytes], size: int) -> Iterator[bytes]:
    while size > 0 and (block := file.read(min(size, BLOCK_SIZE))):
        size -= len(block)
        yield block


def sha256_of(file: IO[bytes], size: int) -> str:
    digest = hashlib.sha256()
    for block in read_blocks(file, size):
        digest.update(block)
    return digest.hexdigest()


def _member(fields: dict[str, Any]) -> Member:
    return Member(str(fields["name"]), _codec(fields), str(fields["source_sha256"]), int(fields["edits"]))


def _codec(fields: dict[str, Any]) -> str:
    return codecs.lookup(fields["encoding"]).name


def _parse(line: bytes) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None
