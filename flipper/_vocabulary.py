"""What the embedded model knows about single words: a small vector each, and a few facts of usage."""

import os
import re
from array import array
from binascii import a2b_base64
from collections.abc import Container
from functools import cache

from flipper._spelling import name_key
from flipper._tables import Memo, SortedTable

MODEL_FOLDER = os.path.join(os.path.dirname(__file__), "model")
DIMENSIONS = 40
SHAPES = 3
ONE = 127
"""Vectors are signed bytes, and this stands for 1.0."""

ARTICLES = frozenset(["a", "an", "the"])
OWNERS = frozenset(["my", "your", "his", "her", "our", "their"])

_NUMBERS = {
    "<year>": r"(1[5-9]|20)\d\d",
    "<decade>": r"\d*0'?s",
    "<ordinal>": r"\d+(st|nd|rd|th)",
    "<number>": ".*",
}
_ENDINGS = ("ly", "ing", "ed", "s", "")
# The model reads every pronoun in its feminine form. It thus cannot tell a text from its flip by the
# pronouns, and the him or his beside a training example does not give the answer away.
_SAME = {"he": "she", "him": "her", "his": "her", "himself": "herself", "hes": "she's", "shes": "she's"}
_SAME |= {f"he'{end}": f"she'{end}" for end in ("s", "d", "ll")}
_SAME |= {"—": "--", "–": "--", "…": ".", "...": ".", "‘": "“", "`": "“", "«": "“", "»": "”", "": "<end>"}
STAND_INS = ("<start>", "<end>", "<symbol>", *_NUMBERS, *(f"<-{ending}>" for ending in _ENDINGS))
"""Vocabulary entries for what is not a listed word."""


def read_token(token: str, known: Container[str]) -> tuple[str, tuple[bool, bool, bool]]:
    """A token's vocabulary entry, and its shape: capitalised, all capitals, possessive."""
    key = _SAME.get(token) or (name_key(token) if token[0].isalpha() else token)
    key = _SAME.get(key, key)
    possessive = False
    if key not in known and not key[0].isdigit():
        possessive = key.endswith("'s")
        key = key[:-2] if possessive else key.partition("'")[0] or key
    capital = token[:1].isupper() and key != "i"
    return key if key in known else stand_in(key), (capital, capital and token.isupper(), possessive)


def stand_in(key: str) -> str:
    if key[0].isdigit():
        return next(entry for entry, pattern in _NUMBERS.items() if re.fullmatch(pattern, key))
    if key[0].isalpha():
        return next(f"<-{ending}>" for ending in _ENDINGS if key.endswith(ending))
    return "--" if key[0] == "-" else "<symbol>"


class Vocabulary:
    def __init__(self) -> None:
        self._rows = Memo(
            SortedTable(os.path.join(MODEL_FOLDER, "vocabulary.tsv"), block=3000).get, limit=20_000
        )
        self._usage = Memo(self._usage_of, limit=20_000)
        self.vectors = Memo(self._vector, limit=20_000)

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and self._rows[key] is not None

    def is_common(self, word: str) -> bool:
        """Whether this is an English word that is usually written in lower case."""
        return "c" in self._usage[word]

    def is_function_word(self, word: str) -> bool:
        return "f" in self._usage[word]

    def can_be_verb(self, word: str) -> bool:
        return "v" in self._usage[word]

    def is_base_verb(self, word: str) -> bool:
        return "b" in self._usage[word]

    def is_past(self, word: str) -> bool:
        """Whether this is mostly a past tense or a past participle."""
        return "d" in self._usage[word]

    def is_adverb(self, word: str) -> bool:
        return "a" in self._usage[word]

    def is_surname(self, word: str) -> bool:
        return "s" in self._usage[word]

    def makes_a_clause(self, word: str) -> bool:
        """Whether this is mostly a verb or a pronoun, which the names of places and firms seldom hold."""
        return "p" in self._usage[word]

    def _usage_of(self, word: str) -> str:
        row = self._rows[name_key(word[:50])]
        return row[1] if row else ""

    def _vector(self, token: str) -> "array[int]":
        key, shape = read_token(token, self)
        row = self._rows[key]
        assert row is not None  # read_token gives only listed entries
        return array("b", bytes([ONE * flag for flag in shape]) + a2b_base64(row[2]))


@cache
def load_vocabulary() -> Vocabulary:
    return Vocabulary()
