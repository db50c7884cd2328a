"""A lexicon read as a dictionary, with no context and no model."""

from collections.abc import Iterator
from dataclasses import dataclass

from flipper._entries import NUMBERS, Entries
from flipper._errors import FlipperError
from flipper._name_table import Name
from flipper._spelling import name_key, word_key

TYPES = ("pronoun", "word", "title", "name", "phrase")
_GENDERS = {"f": "female", "m": "male"}


@dataclass(frozen=True, slots=True)
class Entry:
    """What a lexicon says of one form in one role. What does not apply, or is not known, is None."""

    type: str
    word: str
    gender: str | None = None
    opposite: str | None = None
    neutral: str | None = None
    number: str | None = None
    kind: str | None = None
    role: str | None = None
    senses: str | None = None


def listed(entries: Entries, type_: str) -> Iterator[Entry]:
    if type_ not in TYPES:
        raise FlipperError(f"there are no entries of type {type_!r}; choose from {', '.join(TYPES)}")
    if type_ == "phrase":
        return _phrases(entries)
    if type_ == "name":
        names = {name.key: name for name in entries.names}
        return (_name(name, names.get(name.partner)) for _, name in sorted(names.items()))
    keys = entries.nouns.keys() if type_ == "word" else {*entries.pronouns, *entries.titles}
    return (entry for key in sorted(keys) for entry in _words(entries, key) if entry.type == type_)


def looked_up(entries: Entries, word: str) -> Iterator[Entry]:
    word = " ".join(word.split())
    yield from _words(entries, word_key(word).removesuffix("."))
    if name := entries.names.get(name_key(word)):
        yield _name(name, entries.names.get(name.partner))


def _words(entries: Entries, key: str) -> Iterator[Entry]:
    if noun := entries.noun(key):
        number, senses = NUMBERS[entries.nouns[key][3]], " ".join(sorted(noun.senses)) or None
        gender, neutral = _GENDERS[noun.gender], noun.neutral or None
        yield Entry("word", key, gender, noun.opposite, neutral, number, noun.kind, senses=senses)
    title = entries.titles.get(key)
    kind = "abbreviation" if title and title.is_abbreviation else None
    for type_, form in (("pronoun", entries.pronouns.get(key)), ("title", title)):
        if form:
            for role, opposite in sorted(form.opposites.items()):
                neutral = form.neutrals[role] or None
                yield Entry(type_, key, _GENDERS[form.gender], opposite, neutral, kind=kind, role=role)


def _name(name: Name, partner: Name | None) -> Entry:
    return Entry("name", name.spelling, _GENDERS.get(name.gender), partner.spelling if partner else None)


def _phrases(entries: Entries) -> Iterator[Entry]:
    kinds = dict(line.split("\t")[:2] for line in entries.fixed_phrases())
    return (Entry("phrase", text, kind=kinds.get(text)) for text in sorted({*kinds, *entries.kept}))
