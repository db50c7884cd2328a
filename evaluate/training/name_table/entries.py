"""A first name with everything the table says about it, and the key it is found by."""

import unicodedata
from dataclasses import dataclass

# Letters that have no decomposition into a base letter and a mark.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "ß": "ss", "æ": "ae"})


def key_of(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.lower()).translate(_PLAIN_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def is_key(text: str) -> bool:
    return len(text) >= 2 and text.isascii() and text.isalpha() and text.islower()


@dataclass(frozen=True)
class Entry:
    key: str
    name: str
    gender: str
    origin: str
    year: int | None  # of the most US births
    frequency: float
    mentions: float  # with a capital, per billion words
    surname: int
    word: int
    other: tuple[str, ...]
    source: str
    nickname: bool
    essential: bool  # the rest only top up the shorter side of a group

    @property
    def ambiguous(self) -> bool:
        """Whether it takes context to tell that this is a first name: Will, Jackson, Austin."""
        # Far more male names double as surnames, so a lower bar for women is what finds them partners.
        surname = self.surname >= (25 if self.gender == "f" and not self.nickname else 60)
        return surname or self.word >= 25 or bool(self.other)

    @property
    def familiarity(self) -> float:
        """For ranking. Readers of English know Dmitri better than his few recorded bearers suggest."""
        return float(self.frequency**0.6 * min(self.mentions + 10, 10 + 20 * self.frequency) ** 0.4)


Pair = tuple[Entry, Entry]  # female, male


def commonest_first(entry: Entry) -> tuple[float, str]:
    return -entry.familiarity, entry.key
