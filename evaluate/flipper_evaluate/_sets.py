"""Test sets: JSON Lines with a `source`, Flipper options and one kind of answer. See docs/benchmarks.md."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from flipper import FlipperError

Row = dict[str, Any]
NameCheck = Callable[[str, str], bool]
"""Takes "F" or "M" and a word, and says whether it is a first name fit for that gender."""

_OPTIONS = ("to", "names", "nouns", "titles", "only")
_ANSWERS = ({"target"}, {"accept"}, {"nth", "becomes"}, {"person", "surname"})
# Sets with one reference would otherwise mark an equally good spelling as wrong.
_EQUIVALENT = {"mrs": "ms", "miss": "ms", "mum": "mom", "themself": "themselves", "’": "'"}
_SLOT = re.compile(r"<([FM])(\d?)>")
_NAME = r"[^\W\d_]+(?:-[^\W\d_]+)?"
_PRONOUN = re.compile(r"(?i)\b(?:s?he|him|his|hers?)\b")


def read_set(path: Path) -> list[Row]:
    rows = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except ValueError as error:
            raise FlipperError(f"{path}, line {number}: not JSON ({error}); give one object a line") from None
        if (
            not isinstance(row, dict)
            or "source" not in row
            or not any(kind <= row.keys() for kind in _ANSWERS)
        ):
            raise FlipperError(f"{path}, line {number}: a row needs a source and an answer")
        rows.append(row)
    if not rows:
        raise FlipperError(f"{path} has no rows")
    return rows


def options_of(row: Row) -> dict[str, Any]:
    return {option: row[option] for option in _OPTIONS if option in row}


def words_of(text: str) -> list[str]:
    return [_EQUIVALENT.get(word, word) for word in re.findall(r"\w+|\S", text.lower())]


def is_right(row: Row, output: str, is_name_for: NameCheck) -> bool:
    if "accept" in row:
        return any(_fits(template, output, is_name_for) for template in row["accept"])
    if "target" in row:
        return words_of(output) == words_of(row["target"])
    if "person" in row:
        return _person_flipped(row, output, is_name_for)
    before, after = _PRONOUN.findall(row["source"]), _PRONOUN.findall(output)
    return len(before) == len(after) and after[row["nth"]].lower() in row["becomes"]


def _fits(template: str, output: str, is_name_for: NameCheck) -> bool:
    """<F> and <M> stand for any name of that gender; <F1> for the same one each time, and not <F2>."""
    match = re.fullmatch(_SLOT.sub(lambda _: f"({_NAME})", re.escape(template)), output)
    if not match:
        return False
    filled = list(zip(_SLOT.findall(template), match.groups(), strict=True))
    numbered = {(slot, name) for slot, name in filled if slot[1]}
    is_one_to_one = len(numbered) == len(dict(numbered)) == len({name for _, name in numbered})
    return is_one_to_one and all(is_name_for(gender, name) for (gender, _), name in filled)


def _person_flipped(row: Row, output: str, is_name_for: NameCheck) -> bool:
    first = row["person"].split()[0]
    pattern = re.compile(rf"(?:({_NAME}) )?{re.escape(row['surname'])}")
    before, after = pattern.findall(row["source"]), pattern.findall(output)
    wanted = "F" if is_name_for("M", first) else "M"
    names = [new for old, new in zip(before, after, strict=False) if old.endswith(first)]
    return len(before) == len(after) and bool(names) and all(is_name_for(wanted, name) for name in names)
