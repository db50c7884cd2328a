"""Entries of several words: phrases that stay ("mother tongue"), and ones that flip whole ("best man")."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count
from typing import NamedTuple

from flipper._spelling import word_key
from flipper._tables import Memo
from flipper._vocabulary import load_vocabulary

_PUNCTUATION = "-,.&/:!?+"
_AS_SPACES = bytes.maketrans(f"{_PUNCTUATION}\t\n'".encode(), b" " * (len(_PUNCTUATION) + 3))
_INSIDE = frozenset(_PUNCTUATION + "'’")
_LONG_TEXT = 50
_WORD = re.compile(r"\w+(?:'\w+)*")


class Phrase(NamedTuple):
    text: str
    kind: str
    words: tuple[str, ...]
    anchor: int
    """Which of the words is the site that found this phrase."""


class Match(NamedTuple):
    phrase: Phrase
    positions: list[int]


class Anchored:
    """The phrases that hold one word, indexed by its neighbours.

    No phrase can match unless the next token is in `after` or the previous one is in `before`.
    """

    __slots__ = ("_by_next", "_by_previous", "after", "before")

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._by_next: dict[str, list[Phrase]] = {}
        self._by_previous: dict[str, list[Phrase]] = {}
        self.before, self.after = {"-"}, {"-"}
        for phrase in phrases:
            is_last = phrase.anchor == len(phrase.words) - 1
            neighbour = phrase.words[phrase.anchor + (-1 if is_last else 1)].lower()
            index, tokens = (self._by_previous, self.before) if is_last else (self._by_next, self.after)
            tokens.update(_INSIDE.intersection(phrase.text + "’" * ("'" in phrase.text)))
            for key in {neighbour, neighbour.replace("'", "’"), f"{neighbour}'s", f"{neighbour}’s"}:
                index.setdefault(key, []).append(phrase)
                tokens.update((key, key.capitalize(), key.upper()))
            tokens.add(phrase.words[phrase.anchor + (-1 if is_last else 1)])

    def match(self, tokens: Sequence[str], i: int) -> Match | None:
        """The longest phrase around token `i`. `tokens` ends in two empty strings."""
        after, before = tokens[i + 1], tokens[i - 1]
        right = self._by_next.get((tokens[i + 2] if after in _INSIDE else after).lower())
        left = self._by_previous.get((tokens[i - 2] if before in _INSIDE else before).lower())
        if not right and not left:
            return None
        found = (_matched(phrase, tokens, i) for phrase in (*(right or ()), *(left or ())))
        return max(filter(None, found), key=lambda match: len(match.positions), default=None)


class Phrases:
    """A table of phrases and their kinds. Rows stay unparsed until a text uses one of their words."""

    def __init__(self, table: bytes) -> None:
        self._table = table[table.index(b"\n") :]
        self._searchable = self._table.lower().translate(_AS_SPACES)
        self._searches = count()
        self._by_key: Memo[str, list[Phrase]] = Memo(lambda key: list(self._parsed(key)), 10_000)

    def holding(self, token: str, stem: str, *, is_capitalised: bool) -> Anchored | None:
        """The phrases with this token in them, or with its stem at the end (Burger King's)."""
        usable = [
            phrase
            for key in {token, stem}
            for phrase in self._by_key[key]
            if (is_capitalised or not phrase.words[phrase.anchor][0].isupper())
            and (key == token or phrase.anchor == len(phrase.words) - 1)
        ]
        return Anchored(sorted(usable)) if usable else None

    def _parsed(self, key: str) -> Iterator[Phrase]:
        word = key.partition("'")[0].encode()
        # An index finds rows faster than a search, but only a long text repays the making of it.
        rows = self._index.get(word, ()) if next(self._searches) > _LONG_TEXT else self._search(word)
        for row in dict.fromkeys(rows):
            text, kind = row.decode().split("\t")[:2]
            words = tuple(_WORD.findall(text))
            if len(words) > 1:
                yield from (Phrase(text, kind, words, n) for n, w in enumerate(words) if w.lower() == key)

    def _search(self, word: bytes) -> Iterator[bytes]:
        end = 0
        # A search is far quicker for a needle that does not end in a space, the commonest byte here.
        while (found := self._searchable.find(b" " + word, end)) >= 0:
            end = found + 1 + len(word)
            if self._searchable[end : end + 1] == b" ":
                end = self._table.index(b"\n", found + 1)
                yield self._table[self._table.rindex(b"\n", 0, found + 1) + 1 : end]

    @cached_property
    def _index(self) -> dict[bytes, list[bytes]]:
        index = defaultdict(list)
        for row in self._table.splitlines():
            for word in row.partition(b"\t")[0].lower().translate(_AS_SPACES).split():
                index[word].append(row)
        return index


def _matched(phrase: Phrase, tokens: Sequence[str], i: int) -> Match | None:
    def step(j: int, direction: int) -> int:
        j += direction
        if tokens[j] == "-" or (tokens[j] in _INSIDE and word_key(tokens[j]) in phrase.text):
            j += direction
        return j

    for _ in range(phrase.anchor):
        i = step(i, -1)
        if i < 0:
            return None
    positions = []
    for n, word in enumerate(phrase.words, 1):
        key = word_key(tokens[i])
        if key != word.lower() and (n < len(phrase.words) or key != f"{word.lower()}'s"):
            return None
        if word[0].isupper() and not tokens[i][0].isupper():
            return None
        if n > 1 and "-" in phrase.text and tokens[i - 1] != "-" and _reads_as_a_clause(phrase, tokens[i]):
            return None
        positions.append(i)
        i = step(i, 1)
    return Match(phrase, positions)


def _reads_as_a_clause(phrase: Phrase, word: str) -> bool:
    """Without its hyphen "king size" is still a compound, but "the man made" and "she bears" are not."""
    return " " not in phrase.text and (
        phrase.words[0] in ("he", "she") or load_vocabulary().makes_a_clause(word)
    )
