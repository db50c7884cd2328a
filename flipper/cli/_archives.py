"""Flipping EPUB and DOCX, whose text lies in some of the members of an archive."""

import codecs
import hashlib
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from flipper.cli._documents import flip_parts, source_edits
from flipper.cli._passages import Passage
from flipper.cli._record import read_blocks, sha256_of
from flipper.cli._series import Series
from flipper.cli._settings import Account, Settings
from flipper.cli._text import Text
from flipper.formats._documents.archive import Archive
from flipper.formats._documents.prose import Prose, applied
from flipper.formats._documents.readers import parts_of
from flipper.formats._errors import FormatError


def flip_archive(
    kind: str, name: str, file: IO[bytes], series: Series, settings: Settings, account: Account
) -> Iterator[bytes]:
    archive = Archive(file)
    parts = [
        _Part(name, member, archive.read(member), read, settings) for member, read in parts_of(kind, archive)
    ]
    texts = [part.prose.text() for part in parts]
    found = flip_parts(series, texts, with_notes=bool(settings.report))
    if settings.report:
        # Nobody reads a book's XML, so its reports speak of its prose.
        passages, start = [], 0
        for part, text, (edits, notes) in zip(parts, texts, found, strict=True):
            passages.append(Passage(0, text, applied(text, edits), edits, notes, part.member).moved_to(start))
            start += len(text)
        yield from map(str.encode, settings.report(series, name, passages))
        return

    changed, members = {}, []
    for part, (edits, _) in zip(parts, found, strict=True):
        if placed := source_edits(part.prose, edits, part.text):
            changed[part.member] = part.text.encode(applied(part.prose.source, placed), final=True)
            if settings.records:
                account.record([(edit.start, edit.end, edit.old, edit.new, edit.rule) for edit in placed])
                members.append(
                    {
                        "name": part.member,
                        "encoding": part.text.codec,
                        "source_sha256": part.sha256,
                        "edits": len(placed),
                    }
                )
    if settings.records:
        size = file.seek(0, 2)
        file.seek(0)
        account.summary |= {"members": members, "source_sha256": sha256_of(file, size)}
    yield from repacked(file, archive, changed)


def repacked(file: IO[bytes], archive: Archive, changed: Mapping[str, bytes]) -> Iterator[bytes]:
    """With nothing changed, it is the same file."""
    with SpooledTemporaryFile(1 << 24) as new:
        if changed:
            archive.write(new, changed)
        result = new if changed else file
        size = result.seek(0, 2)
        result.seek(0)
        yield from read_blocks(result, size)


class _Part:
    def __init__(
        self, name: str, member: str, data: bytes, read: Callable[[str], Prose], settings: Settings
    ) -> None:
        self.member = member
        self.sha256 = hashlib.sha256(data).hexdigest()
        self.text = Text(f"{name}/{member}", iter([data]), settings.encoding or _declared_encoding(data))
        try:
            self.prose = read("".join(self.text))
        except FormatError as error:
            raise FormatError(f"{member}: {error}") from None


def _declared_encoding(xml: bytes) -> str:
    if xml.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if declared := re.match(rb"""<\?xml[^>]*encoding\s*=\s*["']([\w.-]{1,30})""", xml):
        with suppress(LookupError, ValueError):
            if "<".encode(name := declared[1].decode()) == b"<":
                return name
    return "utf-8"
