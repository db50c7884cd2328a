"""Applying a record's edits backwards, a chunk at a time."""

import hashlib
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO

from flipper import Edit, FlipperError, restore
from flipper.cli._record import Record, Section, read_blocks
from flipper.cli._text import Text


def original_bytes(record: Record, section: Section, label: str, file: IO[bytes]) -> Iterator[bytes]:
    """Read the section's flipped text from the file's current position, and yield its source."""
    edits = record.edits(section)
    if isinstance(section.contents, str):
        flipped = read_blocks(file, section.flipped_size)
        yield from _checked(
            record, label, _original(label, flipped, section.contents, edits), section.source_sha256
        )
        return
    from flipper.cli._archives import repacked
    from flipper.formats._documents.archive import Archive

    archive, members = Archive(file), {}
    for member in section.contents:
        flipped = iter([archive.read(member.name)])
        original = _original(label, flipped, member.encoding, islice(edits, member.edit_count))
        members[member.name] = b"".join(_checked(record, label, original, member.source_sha256))
    yield from repacked(file, archive, members)


def _original(label: str, flipped: Iterator[bytes], encoding: str, edits: Iterator[Edit]) -> Iterator[bytes]:
    # A table's broken rows were passed through with whatever bytes they had.
    text = Text(label, flipped, encoding, is_lenient=True)
    yield from map(text.encode, _undo(text, edits))
    yield text.encode("", final=True)


def _checked(record: Record, label: str, blocks: Iterable[bytes], sha256: str) -> Iterator[bytes]:
    digest = hashlib.sha256()
    for block in blocks:
        digest.update(block)
        yield block
    if digest.hexdigest() != sha256:
        raise FlipperError(f"{label}: the restored text fails the check in {record.name}; try again")


def _undo(chunks: Iterable[str], edits: Iterator[Edit]) -> Iterator[str]:
    held, origin = "", 0  # Flipped text not yet undone, and the offset in the source at which it starts.
    edit = next(edits, None)
    for chunk in chunks:
        held += chunk
        whole: list[Edit] = []
        growth = 0
        while edit and edit.start - origin + growth + len(edit.new) <= len(held):
            whole.append(Edit(edit.start - origin, edit.end - origin, edit.old, edit.new, edit.rule))
            growth += len(edit.new) - len(edit.old)
            edit = next(edits, None)
        # A new word that the chunk's end cuts in two waits for the next chunk.
        cut = edit.start - origin + growth if edit else len(held)
        source = restore(held[:cut], whole)
        held, origin = held[cut:], origin + len(source)
        yield source
