"""Judges replacement names against lists that are not flipper's own table."""

import gzip
import unicodedata
from functools import cache
from pathlib import Path

from flipper import FlipperError


def is_name_for(folder: Path, gender: str, name: str) -> bool:
    """A name fits a gender if known-names.txt.gz has it and name-genders.tsv.gz does not say otherwise."""
    known, genders = _lists(folder)
    plain = unicodedata.normalize("NFKD", name.partition("-")[0]).encode("ascii", "ignore").decode()
    return plain.lower() in known and genders.get(plain.title()) in (gender, None)


@cache
def _lists(folder: Path) -> tuple[set[str], dict[str, str]]:
    try:
        known, fields = (_words(folder / name) for name in ("known-names.txt.gz", "name-genders.tsv.gz"))
    except OSError as error:
        raise FlipperError(
            f"cannot read the name lists: {error}; give their folder with --name-lists"
        ) from None
    return set(known), dict(zip(fields[::2], fields[1::2], strict=True))


def _words(path: Path) -> list[str]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return file.read().split()
