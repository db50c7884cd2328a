"""A loaded lexicon release, and what it knows about each token."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from flipper._name_table import Name, NameTable
from flipper._phrases import Anchored, Phrases
from flipper._spelling import name_key, split_clitics, word_key
from flipper._tables import Memo, read_bytes, read_columns

LONGEST_WORD = 40
NUMBERS = {"sg": "singular", "pl": "plural", "sg-only": "singular-only"}
# Bearers per ten million. Rarer names typed in lower case are more often typos, slang or foreign words.
_KNOWN_IN_LOWER_CASE = 300
_BY_ROLE = ("gender", "role", "opposite", "neutral")
_OF_NOUNS = ("gender", "opposite", "neutral", "number", "kind", "senses", "frequency")


class Pronoun(NamedTuple):
    gender: str
    opposites: Mapping[str, str]
    """By role. "her" and "his" have two."""
    opposite: str
    """Empty for those two."""
    neutrals: Mapping[str, str]


class Noun(NamedTuple):
    gender: str
    opposite: str
    neutral: str
    is_plural: bool
    kind: str
    senses: frozenset[str]
    frequency: int


class Title(NamedTuple):
    gender: str
    opposites: Mapping[str, str]
    neutrals: Mapping[str, str]
    is_abbreviation: bool


@dataclass(frozen=True, slots=True)
class Site:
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
    kept: tuple[str, ...] = ()
    """The phrases that overlays leave alone."""

    def __init__(self, folder: str) -> None:
        def rows(name: str, *columns: str) -> Iterator[tuple[str, ...]]:
            return zip(*read_columns(folder, name, *columns), strict=True)

        self._folder = folder
        self.names = NameTable(folder)
        self.pronouns: dict[str, Pronoun] = {}
        for word, gender, role, opposite, neutral in rows("pronouns.tsv", "word", *_BY_ROLE):
            _, others, _, neutrals = self.pronouns.get(word) or Pronoun(gender, {}, "", {})
            sole = "" if others else opposite
            self.pronouns[word] = Pronoun(
                gender, {**others, role: opposite}, sole, {**neutrals, role: neutral}
            )
        self.titles: dict[str, Title] = {}
        for word, short, gender, role, opposite, neutral in rows(
            "titles.tsv", "title", "abbreviation", *_BY_ROLE
        ):
            _, others, neutrals, _ = self.titles.get(word) or Title(gender, {}, {}, False)
            self.titles[word] = Title(
                gender, {**others, role: opposite}, {**neutrals, role: neutral}, short == "yes"
            )
        self.plural_verbs: dict[str, str] = dict(
            zip(*read_columns(folder, "verbs.tsv", "singular", "plural"), strict=True)
        )
        self.cues: dict[str, set[str]] = defaultdict(set)
        for word, kind in rows("cues.tsv", "word", "class"):
            self.cues[kind].add(word)
        words, *columns = read_columns(folder, "words.tsv", "word", *_OF_NOUNS)
        self.nouns = dict(zip(words, zip(*columns, strict=True), strict=True))
        compounds = [f"{word}\tnoun\n" for word in words if " " in word or "-" in word]
        compounds += [f"{word}\ttitle\n" for word in self.titles if " " in word]
        self._phrases = Phrases(read_bytes(folder, "phrases.tsv") + "".join(compounds).encode())
        self._anchored: Memo[tuple[str, str, bool], Anchored | None] = Memo(
            lambda keys: self._phrases.holding(*keys[:2], is_capitalised=keys[2]), 10_000
        )
        self.sites: Memo[str, Site | None] = Memo(self.site)

    def fixed_phrases(self) -> list[str]:
        """The lines of phrases.tsv that are in force."""
        return read_bytes(self._folder, "phrases.tsv").decode().splitlines(keepends=True)[1:]

    def noun(self, key: str) -> Noun | None:
        if key not in self.nouns:
            return None
        gender, opposite, neutral, number, kind, senses, frequency = self.nouns[key]
        return Noun(
            gender, opposite, neutral, number == "pl", kind, frozenset(senses.split()), int(frequency)
        )

    def site(self, token: str, extra_names: Mapping[str, Name] | None = None) -> Site | None:
        if len(token) > LONGEST_WORD:
            return None
        if token.isascii() and "'" not in token:
            stem, clitics = token, ""
            key = plain = token.lower()
        else:
            stem, clitics = split_clitics(token)
            key, plain = word_key(stem), name_key(stem)
        name = extra_names.get(plain) if extra_names else None
        if not name and (name := self.names.get(plain)):
            name = name if stem[0].isupper() or name.frequency >= _KNOWN_IN_LOWER_CASE else None
        if not (name or key in self.nouns or key in self.pronouns or key in self.titles):
            return None
        phrases = self._phrases_at(token, key)
        pronoun, title = self.pronouns.get(key), self.titles.get(key)
        return Site(key, len(stem), clitics, phrases, pronoun, self.noun(key), title, name)

    def _phrases_at(self, token: str, key: str) -> Anchored | None:
        return self._anchored[word_key(token), key, token[0].isupper()]
