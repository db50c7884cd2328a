"""Judges replacement names against lists that are not flipper's own table."""

import gzip
import unicodedata
from pathlib import Path

from flipper import FlipperError
from flipper_evaluate._sets import NameCheck


def read_oracle(folder: Path) -> NameCheck:
    """A name fits a gender if known-names.txt.gz has it and name-genders.tsv.gz does not say otherwise."""
    try:
        known = set(_words(folder / "known-names.txt.gz"))
        fields = _words(folder / "name-genders.tsv.gz")
    except OSError as error:
        raise FlipperError(f"cannot read the name lists: {error}; give their folder with --name-lists") from None
    genders = dict(zip(fields[::2], fields[1::2], strict=True))

    def is_name_for(gender: str, name: str) -> bool:
        plain = unicodedata.normalize("NFKD", name.partition("-")[0]).encode("ascii", "ignore").decode()
        return plain.lower() in known and genders.get(plain.title()) in (gender, None)

    return is_name_for


def _words(path: Path) -> list[str]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return file.read().split()
