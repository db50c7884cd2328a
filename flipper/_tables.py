"""Look-ups in the shipped TSV files, lazy enough that one sentence does not pay for a whole table."""

import mmap
import os
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """A dict that computes what it lacks, and starts afresh at `limit` entries so that memory stays flat.

    Unlike functools.lru_cache, a hit is a plain dict look-up, which the per-word loops depend on.
    """

    def __init__(self, compute: Callable[[K], V], limit: int = 60_000) -> None:
        self._compute = compute
        self._limit = limit

    def __missing__(self, key: K) -> V:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._compute(key)
        return value


class SortedTable:
    """A TSV file with a header, sorted bytewise on a unique first column, searched in place.

    One row in every `block` bytes is indexed: a smaller block makes look-ups faster and start-up slower.
    """

    def __init__(self, path: str, block: int) -> None:
        with open(path, "rb") as file:
            self._data = data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._offsets: list[int] = []
        self._keys: list[bytes] = []
        offset = data.find(b"\n", 0)
        while 0 <= offset < len(data) - 1:
            self._offsets.append(offset)
            self._keys.append(data[offset : data.find(b"\t", offset) + 1])
            offset = data.find(b"\n", offset + block)
        self._offsets.append(len(data))

    def get(self, key: str) -> list[str] | None:
        needle = f"\n{key}\t".encode(errors="replace")
        block = bisect_right(self._keys, needle)
        # Searching a copy of the block is several times faster than searching the mapped file.
        rows = self._data[self._offsets[block - 1] : self._offsets[block] + 1] if block else b""
        start = rows.find(needle) + 1
        return rows[start : rows.index(b"\n", start)].decode().split("\t") if start else None

    def keys(self) -> frozenset[str]:
        return frozenset(b" ".join(re.findall(rb"\n([^\t]+)", self._data)).decode().split())

    def holding(self, value: str) -> Iterator[list[str]]:
        """The rows that have `value` in an inner column."""
        data, end = self._data[:], 0
        while (found := data.find(f"\t{value}\t".encode(), end)) >= 0:
            end = data.index(b"\n", found)
            yield data[data.rindex(b"\n", 0, found) + 1 : end].decode().split("\t")

    def __iter__(self) -> Iterator[list[str]]:
        for line in self._data[:].decode().splitlines()[1:]:
            yield line.split("\t")


def read_bytes(folder: str, name: str) -> bytes:
    with open(os.path.join(folder, name), "rb") as file:
        return file.read()


def read_columns(folder: str, name: str, *wanted: str) -> list[list[str]]:
    """Some columns of a TSV file, by name. This is several times faster than reading it row by row."""
    header, _, body = read_bytes(folder, name).decode().partition("\n")
    columns = header.split("\t")
    cells = body.replace("\n", "\t").split("\t")[:-1]
    return [cells[columns.index(column) :: len(columns)] for column in wanted]


def content_hash(folder: str) -> str:
    """SHA-256 over the name, size and bytes of each data file in a folder, in order of name."""
    import hashlib  # only signatures need it, and it slows start-up

    digest = hashlib.sha256()
    for name in sorted(os.listdir(folder)):
        if name.endswith((".tsv", ".bin")):
            data = read_bytes(folder, name)
            digest.update(f"{name}\0{len(data)}\0".encode() + data)
    return digest.hexdigest()
