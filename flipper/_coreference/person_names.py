"""A person's name as words, and whether two names can be one person's."""

import re
from typing import NamedTuple

from flipper._entries import Entries
from flipper._spelling import name_key, split_clitics

_WORDS = re.compile(r"[^\s.,\-‐‑()\"“”*_/]+")
_GENERATIONS = ("jr", "sr", "ii", "iii", "iv")
# Bearers per ten million. A rarer name is often one of another language, where its gender may differ.
_WELL_KNOWN = 300


class PersonName(NamedTuple):
    words: tuple[str, ...]
    """Keys, without titles, particles and suffixes."""
    title: str = ""
    gender: str = "u"
    generation: str = ""

    def fits(self, other: "PersonName") -> bool:
        """Emma Lee may be Emma, Lee or Mrs. Lee; she is not Emma Berg, Tom Lee or Mr. Lee."""
        if {self.gender, other.gender} == {"f", "m"} or {self.title, other.title} == {"mrs", "miss"}:
            return False
        if self.generation != other.generation and self.generation and other.generation:
            return False
        short, long = sorted((self, other), key=lambda name: len(name.words))
        if len(short.words) == 1:
            # "Mr. James" is not James Lee.
            return short.words[0] in (long.words[1:] or long.words if short.is_surname else long.words)
        rest = iter(long.words)
        return all(any(_is_same(word, candidate) for candidate in rest) for word in short.words)

    @property
    def is_surname(self) -> bool:
        return len(self.words) == 1 and self.title in ("mr", "mrs", "ms", "mx")

    def joined(self, other: "PersonName") -> "PersonName":
        """All that two names of one person tell."""
        return PersonName(
            max(self.words, other.words, key=len),
            self.title or other.title,
            other.gender if self.gender == "u" else self.gender,
            self.generation or other.generation,
        )


def _is_same(word: str, other: str) -> bool:
    return word == other or word == other[:1] or other == word[:1]  # J. Smith


def title_gender(key: str, entries: Entries) -> str | None:
    """ "f", "m" or "u" for a word that can stand before a name as a title, and None for any other."""
    if title := entries.titles.get(key):
        return title.gender
    if (noun := entries.noun(key)) and not noun.is_plural and noun.kind != "adjective":
        return noun.gender
    return "u" if key in entries.cues["honorific"] or key == "mx" else None


def person_name(keys: list[str], title: str, entries: Entries) -> PersonName:
    generation = next((key for key in keys[1:] if key in _GENERATIONS), "")
    words = [key for key in keys[1:] if key not in entries.cues["suffix"]]
    words = [keys[0], *(key for key in words[:-1] if key not in entries.cues["particle"]), *words[-1:]]
    gender = title_gender(title, entries) or "u"
    first = entries.names.get(words[0])
    # A word alone tells no gender, since it may be a surname: Laura James, James.
    if gender == "u" and first and len(words) > 1 and first.frequency >= _WELL_KNOWN:
        gender = first.gender
    return PersonName(tuple(words), title, gender, generation)


def parse_name(text: str, entries: Entries) -> PersonName:
    """A name as the caller typed it."""
    keys = [name_key(split_clitics(word)[0]) for word in _WORDS.findall(text)] or [text]
    title = ""
    while len(keys) > 1 and is_title(keys[0], entries):
        title = keys[0] if title_gender(title, entries) in (None, "u") else title
        del keys[0]
    return person_name(keys, title, entries)


def is_title(key: str, entries: Entries) -> bool:
    """Before another capital. Guy, Dean and Earl are first names there more often than not."""
    if title_gender(key, entries) is None:
        return False
    name = entries.names.get(key)
    return not name or name.frequency < 1000
