"""Finding the part of a record that belongs to a text. Contents decide, so files may be renamed."""

import os
from collections import defaultdict
from collections.abc import Sequence
from typing import IO

from flipper import FlipperError
from flipper.cli._failures import FileError
from flipper.cli._inputs import STANDARD, label
from flipper.cli._record import Record, Section, sha256_of


class Matcher:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._by_path = {section.path: section for section in record.sections if section.path}
        self._by_hash: defaultdict[str, list[Section]] = defaultdict(list)
        for section in record.sections:
            self._by_hash[section.flipped_sha256].append(section)

    def sections_of(self, name: str, file: IO[bytes]) -> Sequence[Section]:
        """One section, or all of them for the joined output of `flipper A B > C`."""
        size = file.seek(0, os.SEEK_END)
        file.seek(0)
        digest = sha256_of(file, size)
        own = None if name == STANDARD else self._by_path.get(os.path.realpath(name))
        if own and digest == own.flipped_sha256:
            return [own]
        # An interrupted run leaves some files original, and they must not hold up the rest.
        if own and digest == own.source_sha256:
            raise FileError(f"{name}: already the original, so left alone")
        if candidates := self._by_hash.get(digest):
            return [self._choose(name, candidates)]
        if self._is_joined(file, size):
            return self._record.sections
        raise FlipperError(
            f"{label(name)}: does not match {self._record.name}, so nothing was restored; "
            "use the text exactly as it was flipped, with the record from that run"
        )

    def _choose(self, name: str, candidates: Sequence[Section]) -> Section:
        # "Mrs. Lee" and "Miss Lee" flip to the same text, and then only the file's name tells them apart.
        namesakes = [s for s in candidates if s.path and os.path.basename(s.path) == os.path.basename(name)]
        likely = namesakes or candidates
        if len({section.source_sha256 for section in likely}) > 1:
            raise FlipperError(
                f"{label(name)}: several different texts in {self._record.name} flipped to this one, "
                "so nothing was restored; give the file the path that it was written to"
            )
        return likely[0]

    def _is_joined(self, file: IO[bytes], size: int) -> bool:
        sections = self._record.sections
        file.seek(0)
        return size == sum(section.flipped_size for section in sections) and all(
            sha256_of(file, section.flipped_size) == section.flipped_sha256 for section in sections
        )
