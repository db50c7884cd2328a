"""One row of an overlay: its cells checked, and put into the form that the tables use."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from flipper._entries import LONGEST_WORD, NUMBERS
from flipper._errors import FlipperError
from flipper._options import LONGEST_PHRASE
from flipper._pairing import OTHER
from flipper._spelling import name_key, word_key

VERSION = "1"
GENDERS = {"f": "female", "m": "male", "u": "unisex"}


def _as_written(*values: str) -> dict[str, str]:
    return {value: value for value in values}


# For each column of choices, the tables' form of each and the form that messages offer. Both are read.
_CHOICES = {
    "type": _as_written("word", "title", "name", "phrase"),
    "action": _as_written("add", "override", "one-way", "disable", "skip"),
    "gender": GENDERS,
    "number": NUMBERS,
    "kind": _as_written(
        "person", "kinship", "role", "rank", "religious", "informal", "abstract", "adjective"
    ),
    "role": _as_written("name", "address", "letter", "style"),
}
COLUMNS = ("word", "opposite", "neutral", "female", "male", "senses", "version", *_CHOICES)
_PART = r"[^\W_]+(?:'[^\W\d_]+){0,2}"
_SHAPES = {
    "word": (rf"{_PART}(?:[ -]{_PART})*", "a word has letters, digits, apostrophes, hyphens and spaces"),
    "title": (rf"{_PART}(?:\.|(?:[ -]{_PART})*)", "a title is words, or one abbreviation with its dot"),
    "name": (r"[^\W\d_]+(?:'[^\W\d_]+)?", "give one first name at a time, such as Emma"),
}


class Row(NamedTuple):
    """A blank field takes the value of the entry that the row overrides. A blank `type` disables any."""

    line: int
    type: str
    action: str
    word: str
    gender: str = ""
    opposite: str = ""
    neutral: str = ""
    number: str = ""
    kind: str = ""
    senses: str = ""
    role: str = ""

    @property
    def key(self) -> str:
        return name_key(self.word) if self.type == "name" else word_key(self.word).removesuffix(".")

    @property
    def slot(self) -> tuple[str, str, str]:
        """What the row defines, which no other row of its file may."""
        return self.type, self.word if self.type == "phrase" else self.key, self.role

    @property
    def reverse(self) -> "Row":
        return self._replace(word=self.opposite, opposite=self.word, gender=OTHER[self.gender])

    @property
    def summary(self) -> str:
        if self.action == "disable" or self.type == "phrase":
            return "disabled" if self.action == "disable" else "kept"
        details = (GENDERS[self.gender], NUMBERS.get(self.number), self.kind, self.senses)
        neutral = f", neutral {self.neutral}" if self.neutral else ""
        return f"turned into {self.opposite or 'a stand-in'} ({', '.join(filter(None, details))}{neutral})"

    def contradicts(self, other: "Row") -> bool:
        return self.summary.lower() != other.summary.lower()


def rows_of(line: int, cells: Mapping[str, str]) -> list[Row]:
    """None for a row to skip, and two for a pair of words."""
    version = cells.get("version", "")
    if not re.fullmatch(rf"({VERSION}([.,]0+)?)?", version):
        raise FlipperError(f"version {version!r:.20} is not known; this flipper reads version {VERSION}")
    action = _choice(cells, "action").replace("override", "add") or "add"
    if action == "skip" or not any(cells.get(column) for column in COLUMNS if column != "version"):
        return []
    type_, gender, number, kind, role = (
        _choice(cells, c) for c in ("type", "gender", "number", "kind", "role")
    )
    word, opposite, female, male = (cells.get(c, "") for c in ("word", "opposite", "female", "male"))
    is_pair = bool(female or male)
    if is_pair and (word or opposite or gender or not (female and male) or type_ == "phrase"):
        raise FlipperError("fill in either word, gender and opposite, or both female and male")
    if is_pair:
        word, opposite, gender = female, male, "f"
    if not word:
        raise FlipperError("the word is missing")
    if max(map(len, (word, opposite, cells.get("neutral", "")))) > LONGEST_PHRASE:
        raise FlipperError(f"an entry may have {LONGEST_PHRASE} characters at most")
    if action == "disable" or type_ == "phrase":
        if opposite and action != "disable":
            raise FlipperError(f"the phrase {word} stays as it is; remove its opposite, or make it a word")
        return [Row(line, type_, action, text) for text in ([word, opposite] if is_pair else [word])]
    neutral, senses = word_key(cells.get("neutral", "")), cells.get("senses", "").lower()
    row = Row(line, type_ or "word", action, word, gender, opposite, neutral, number, kind, senses, role)
    if row.type == "name":
        return [_name(row)]
    return [_word(each) for each in ([row, row.reverse] if is_pair else [row])]


def _choice(cells: Mapping[str, str], column: str) -> str:
    choices, given = _CHOICES[column], cells.get(column, "").lower().replace(" ", "-")
    found = next((short for short, long in choices.items() if given in (short, long)), "")
    if given and not found:
        raise FlipperError(
            f"the {column} is {cells[column]!r:.40}; choose from {', '.join(choices.values())}"
        )
    return found


def _word(row: Row) -> Row:
    _check_shape(row.type, row.word)
    if not row.opposite:
        raise FlipperError(f"{row.word} has no opposite; give one, or the action disable, or the type phrase")
    if row.gender not in ("f", "m"):
        raise FlipperError(f"{row.word} needs a gender; give female or male")
    row = row._replace(word=word_key(row.word), opposite=word_key(row.opposite))
    if row.type == "word":
        return row._replace(role="")
    is_compound = " " in row.word or "-" in row.word
    if is_compound and row.role not in ("", "address"):
        raise FlipperError(
            f"a title of several words can only be an address; make {row.word} a word of kind rank"
        )
    return row._replace(
        role=row.role or ("address" if is_compound else "name"), number="", kind="", senses=""
    )


def _name(row: Row) -> Row:
    names = [
        name.capitalize() if name.islower() or name.isupper() else name for name in (row.word, row.opposite)
    ]
    for name in filter(None, names):
        _check_shape("name", name)
    if not row.gender:
        raise FlipperError(f"{row.word} needs a gender; give female, male or unisex")
    if row.opposite and (row.gender == "u" or name_key(row.word) == name_key(row.opposite)):
        raise FlipperError(f"{row.word} cannot swap with {row.opposite}; pair a woman's name with a man's")
    return Row(row.line, "name", "add", names[0], row.gender, names[1])


def _check_shape(type_: str, text: str) -> None:
    pattern, advice = _SHAPES[type_]
    if not re.fullmatch(pattern, word_key(text)):
        raise FlipperError(f"{text!r:.60} cannot be a {type_}: entries are literal text, and {advice}")
    if word_key(text).endswith("'s") or max(map(len, re.split("[ -]", text))) > LONGEST_WORD:
        raise FlipperError(
            f"{text!r:.60} cannot be a {type_}; give it without 's, in {LONGEST_WORD} letters at most"
        )
