"""Applying a record's edits backwards, a chunk at a time."""

import hashlib
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

from flipper import Edit, FlipperError, restore
from flipper.cli._record import Record, Section, read_blocks
from flipper.cli._text import Text


def original_bytes(record: Record, section: Section, label: str, file: IO[bytes]) -> Iterator[bytes]:
    """Read the section's flipped text from the file's current position, and yield its source."""
    text = Text(label, read_blocks(file, section.flipped_size), section.encoding)
    digest = hashlib.sha256()
    for source in chain(_undo(text, record.edits(section)), [None]):
        block = text.encode(source or "", final=source is None)
        digest.update(block)
        yield block
    if digest.hexdigest() != section.source_sha256:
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
