"""A loaded lexicon release, and what it knows about each token."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from flipper._lexicon import release_folder
from flipper._name_table import Name, NameTable
from flipper._phrases import Anchored, Phrases
from flipper._spelling import name_key, split_clitics, word_key
from flipper._tables import Memo, read_lines

LONGEST_WORD = 40
# Bearers per ten million. Rarer names typed in lower case are more often typos, slang or foreign words.
_KNOWN_IN_LOWER_CASE = 300


class Pronoun(NamedTuple):
    gender: str
    opposites: Mapping[str, str]
    """By role. "her" and "his" have two."""


class Noun(NamedTuple):
    gender: str
    opposite: str
    is_plural: bool
    kind: str
    senses: frozenset[str]


class Title(NamedTuple):
    gender: str
    opposites: Mapping[str, str]
    is_abbreviation: bool


class Site(NamedTuple):
    """A token that the lexicon knows. One word may be several things: Earl is a noun and a name."""

    key: str
    length: int
    """Of the token without its clitics."""
    clitics: str
    phrases: Anchored | None
    pronoun: Pronoun | None
    noun: Noun | None
    title: Title | None
    name: Name | None


class Entries:
    def __init__(self, folder: str) -> None:
        self.names = NameTable(folder)
        self.pronouns: dict[str, Pronoun] = {}
        for word, gender, role, opposite, *_ in _rows(folder, "pronouns.tsv"):
            known = self.pronouns.get(word)
            self.pronouns[word] = Pronoun(gender, {**(known.opposites if known else {}), role: opposite})
        self.titles: dict[str, Title] = {}
        for word, role, gender, opposite, _, abbreviation, _ in _rows(folder, "titles.tsv"):
            opposites = self.titles[word].opposites if word in self.titles else {}
            self.titles[word] = Title(gender, {**opposites, role: opposite}, abbreviation == "yes")
        self.cues: dict[str, set[str]] = defaultdict(set)
        for word, kind, _ in _rows(folder, "cues.tsv"):
            self.cues[kind].add(word)
        self._nouns = dict(line.split("\t", 1) for line in read_lines(folder, "words.tsv"))
        compounds = [f"{word}\tnoun" for word in self._nouns if " " in word or "-" in word]
        compounds += [f"{word}\ttitle" for word in self.titles if " " in word]
        self._phrases = Phrases([*read_lines(folder, "phrases.tsv"), *compounds])
        self._anchored = Memo(lambda keys: self._phrases.holding(*keys))
        self.sites: Memo[str, Site | None] = Memo(self.site)

    def noun(self, key: str) -> Noun | None:
        if key not in self._nouns:
            return None
        gender, opposite, _, number, kind, senses, *_ = self._nouns[key].split("\t")
        return Noun(gender, opposite, number == "pl", kind, frozenset(senses.split()))

    def site(self, token: str, extra_names: Mapping[str, Name] | None = None) -> Site | None:
        if len(token) > LONGEST_WORD:
            return None
        stem, clitics = split_clitics(token)
        key = word_key(stem)
        name = extra_names.get(name_key(stem)) if extra_names else None
        if not name and (name := self.names.get(name_key(stem))):
            name = name if stem[0].isupper() or name.frequency >= _KNOWN_IN_LOWER_CASE else None
        if not (name or key in self._nouns or key in self.pronouns or key in self.titles):
            return None
        phrases = self._anchored[word_key(token), key]
        pronoun, title = self.pronouns.get(key), self.titles.get(key)
        return Site(key, len(stem), clitics, phrases, pronoun, self.noun(key), title, name)


@cache
def load_entries(release: str) -> Entries:
    return Entries(release_folder(release))


def _rows(folder: str, name: str) -> list[list[str]]:
    return [line.split("\t") for line in read_lines(folder, name)]
