"""Asking chardet for a file's encoding."""

from collections.abc import Iterator
from itertools import dropwhile, islice

# A byte-order mark or valid multi-byte sequences prove these; the others are only likely.
PROVEN = ("utf-8", "utf-8-sig", "utf-16")
_CANDIDATES = (*PROVEN, "utf-16-le", "utf-16-be", "cp1252")


def detect_encoding(blocks: Iterator[bytes]) -> str:
    import chardet

    # ASCII reads the same in UTF-8 and Windows-1252, and a book's first accent may come on its last page.
    telling = dropwhile(lambda block: block.isascii() and b"\0" not in block, blocks)
    sample = b"".join(islice(telling, 2))
    found = chardet.detect(sample, include_encodings=_CANDIDATES, compat_names=False)
    # chardet names none for binary data, but also for prose that opens like a binary format ("OTTO said",
    # "BMW"). Read as a pipe would be, the first is refused and the second is not.
    return found["encoding"] or "utf-8"
