"""Finding the names of well-known real people. evaluate/training/well_known builds the list."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from anyascii import anyascii

_LONGEST = 5
_CAPITALISED = re.compile(r"(?<![\w'’-])[^\W\d_a-z]")
_WORD = re.compile(r"([^\W\d_]+(?:(?:-|['’](?![sS]\b))[^\W\d_]+)*)((?:\.?[ \xa0]|\.|\r?\n)(?=\w))?")


class Figure(NamedTuple):
    start: int
    end: int
    name: str
    gender: str
    is_everyday: bool
    """Whether many people have this name, as with James Wilson."""


def figures(text: str, start: int, end: int) -> Iterator[Figure]:
    """Those whose names start in the range. Initials do not count, so John F. Kennedy is John Kennedy."""
    people = _people()
    while (capital := _CAPITALISED.search(text, start)) and capital.start() < end:
        start = capital.end()
        for key, stop in reversed(list(_candidates(text, capital.start()))):
            if row := people.get(key):
                gender = "female" if row[0] == "f" else "male"
                name = " ".join(text[capital.start() : stop].split())
                yield Figure(capital.start(), stop, name, gender, row[-1] == "1")
                start = stop
                break


def _candidates(text: str, at: int) -> Iterator[tuple[str, int]]:
    keys: list[str] = []
    for _ in range(_LONGEST):
        word = _WORD.match(text, at)
        if not word or len(word[1]) > 40:
            return
        if len(word[1]) > 1:
            keys.append(anyascii(word[1]).lower())
            if word[1][0].isupper():
                yield " ".join(keys), word.end(1)
        if not word[2] or (word[2][0] == "." and len(word[1]) > 2):
            return
        at = word.end()


@cache
def _people() -> dict[str, str]:
    lines = files(__package__).joinpath("well-known.tsv").read_text(encoding="utf-8").splitlines()
    return {name: rest for name, _, rest in (line.partition("\t") for line in lines[1:])}
