"""A release with overlays applied. Only a lexicon that has overlays pays for any of this."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain

from flipper._entries import Entries, Site, Title
from flipper._name_table import Name
from flipper._overlaid_names import OverlaidNames
from flipper._overlay_rows import Row
from flipper._phrases import Phrases
from flipper._plurals import plurals
from flipper._spelling import split_clitics, word_key

_NEW_NOUN = ("", "", "", "", "person", "", "0")


class OverlaidEntries(Entries):
    def __init__(self, folder: str, rows: Iterable[Row]) -> None:
        super().__init__(folder)
        self._fixed = {line: _phrase_key(line.partition("\t")[0]) for line in super().fixed_phrases()}
        self._fixed_keys = set(self._fixed.values())
        self._kept: dict[str, str] = {}
        self.names = names = OverlaidNames(folder)
        for row in rows:
            if row.action == "disable":
                self._disable(row, names)
            elif row.type == "name":
                names.add(row)
            elif row.type == "phrase":
                self._kept[row.word] = _phrase_key(row.word)
            else:
                self._kept.pop(row.key, None)
                (self._add_title if row.type == "title" else self._add_noun)(row)
        names.pair_leftovers()
        self._settle_numbers()
        self.kept = tuple(self._kept)
        compounds = {
            word: kind
            for kind, words in (("noun", self.nouns), ("title", self.titles))
            for word in words
            if " " in word or "-" in word
        }
        # A compound of the user's takes the place of a phrase that the release leaves alone.
        self._fixed_keys.difference_update(map(_phrase_key, compounds))
        table = chain(["\n"], self.fixed_phrases(), (f"{word}\t{kind}\n" for word, kind in compounds.items()))
        self._phrases = Phrases("".join(table).encode())
        # A compound is found from a word of it that the lexicon knows, which "tech lead" would lack.
        parts = (re.split("[ -]", compound) for compound in compounds)
        self._anchors = {words[-1] for words in parts if not any(w in self.nouns for w in words)}

    def fixed_phrases(self) -> list[str]:
        return [line for line, key in self._fixed.items() if key in self._fixed_keys]

    def site(self, token: str, extra_names: Mapping[str, Name] | None = None) -> Site | None:
        if site := super().site(token, extra_names):
            return site
        stem, clitics = split_clitics(token[:100])
        if (key := word_key(stem)) not in self._anchors:
            return None
        return Site(key, len(stem), clitics, self._phrases_at(token, key), None, None, None, None)

    def _add_noun(self, row: Row) -> None:
        given = (row.gender, row.opposite, row.neutral, row.number, row.kind, row.senses, "")
        old = self.nouns.get(row.key, _NEW_NOUN)
        self.nouns[row.key] = tuple(new or value for new, value in zip(given, old, strict=True))

    def _settle_numbers(self) -> None:
        """A new word with no number is a plural if it, or its opposite, is spelled like another entry's."""
        spelled = {plural for word, noun in self.nouns.items() if noun[3] != "pl" for plural in plurals(word)}
        for word, (gender, opposite, neutral, number, *rest) in self.nouns.items():
            if not number:
                is_plural = word in spelled or opposite in spelled
                self.nouns[word] = (gender, opposite, neutral, "pl" if is_plural else "sg", *rest)

    def _add_title(self, row: Row) -> None:
        _, opposites, neutrals, is_short = self.titles.get(row.key) or Title(row.gender, {}, {}, False)
        neutral = row.neutral or neutrals.get(row.role, "mx" if row.role == "name" else "")
        forms = (row.word, row.opposite, neutral)
        self.cues["abbreviation"].update(form[:-1] for form in forms if form.endswith("."))
        opposites = {**opposites, row.role: row.opposite.removesuffix(".")}
        neutrals = {**neutrals, row.role: neutral.removesuffix(".")}
        is_short = (is_short or row.word.endswith(".")) and "name" in opposites
        self.titles[row.key] = Title(row.gender, opposites, neutrals, is_short)

    def _disable(self, row: Row, names: OverlaidNames) -> None:
        key = _phrase_key(row.word)
        if row.type in ("", "phrase") and (key in self._fixed_keys or key in self._kept.values()):
            self._fixed_keys.discard(key)
            self._kept = {text: its_key for text, its_key in self._kept.items() if its_key != key}
            return
        if row.type in ("", "word"):
            self.nouns.pop(row.key, None)
        if row.type in ("", "title"):
            self.titles.pop(row.key, None)
        if row.type == "name" or (not row.type and names.get(row._replace(type="name").key)):
            names.add(row._replace(type="name", gender="u"))
        elif row.type != "phrase" and " " in key:
            self._kept[row.key] = ""  # or "best man" would flip word by word


def _phrase_key(text: str) -> str:
    return word_key(text).replace("-", " ")
