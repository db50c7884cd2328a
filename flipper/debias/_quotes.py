"""Where a reply quotes the conversation, the user's own words come back.

Flipping twice would not do that: Mrs., Miss and Ms. all become Mr., and the engine can err both ways.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field

from flipper import Edit
from flipper.debias._passage import Passage, cased_like
from flipper.debias._turns import Turn

_WORD = re.compile(r"[^\W_]+")
_SENTENCE_END = re.compile(r"[!?:\n]|\.[^\w\s]*\s")
# The role of these words depends on the next, so a quotation that breaks off after one does not decide it.
_UNDECIDED = re.compile(r"(?i:an?)[ \t]+\w|(?i:her|his)[ \t]+[a-z0-9]")
# Fewer words than this, short of a sentence, may well be said of somebody else.
_LONG_ENOUGH = 8
_MOST_CANDIDATES = 64


@dataclass
class _Source:
    """The words that the model saw, the latest turn first, with an empty word after each turn."""

    words: list[str] = field(default_factory=list)
    edits: dict[int, list[tuple[int, Edit]]] = field(default_factory=dict)
    """By word, the edits that start in or after it, and how far from its start."""
    boundaries: list[int] = field(default_factory=list)
    """The words that start a sentence."""

    def add(self, turn: Turn) -> None:
        first = len(self.words)
        found = list(_WORD.finditer(turn.sent))
        starts = [word.start() for word in found]
        self.words += [*(word[0].casefold() for word in found), ""]
        self.boundaries.append(first)
        for n, word in enumerate(found[:-1], 1):
            is_abbreviation = word[0].istitle() and len(word[0]) < 5 and turn.sent[word.end()] == "."
            if _SENTENCE_END.search(turn.sent, word.end() + is_abbreviation, starts[n]):
                self.boundaries.append(first + n)
        self.boundaries.append(first + len(found))
        for edit in turn.edits_back if found else ():
            n = max(0, bisect_left(starts, edit.start + 1) - 1)
            self.edits.setdefault(first + n, []).append((edit.start - starts[n], edit))

    def holds_a_sentence(self, run: range) -> bool:
        n = bisect_left(self.boundaries, run.start)
        return n + 1 < len(self.boundaries) and self.boundaries[n + 1] <= run.stop


class Quotes:
    """Words match whatever their case and the punctuation between them."""

    def __init__(self, turns: Sequence[Turn]) -> None:
        self._source = source = _Source()
        for turn in reversed(turns):
            source.add(turn)
        self._places: dict[tuple[str, ...], list[int]] = {}
        for n, pair in enumerate(zip(source.words, source.words[1:], strict=False)):
            key = pair[:1] if source.holds_a_sentence(range(n, n + 1)) else pair
            if len(places := self._places.setdefault(key, [])) < _MOST_CANDIDATES:
                places.append(n)
        self._open: range | None = None
        """The source's words that the last passage ended by quoting."""

    def __call__(self, passage: Passage) -> None:
        found = list(_WORD.finditer(passage.text, max(passage.start, -passage.origin)))
        words = [word[0].casefold() for word in found]
        count = sum(word.start() < passage.end for word in found)
        i = 0
        while i < count:
            run, length = self._longest(words, i)
            is_whole = length >= count and not i
            if length and (is_whole or len(run) >= _LONG_ENOUGH or self._source.holds_a_sentence(run)):
                first, taken = run.stop - length, min(length, count - i)
                breaks_off = taken == length and _UNDECIDED.match(passage.text, found[i + taken - 1].start())
                self._restore(passage, found[i : i + taken - bool(breaks_off)], first)
                self._open = range(run.start, first + taken) if i + taken == count else None
                i += taken
            else:
                self._open = None
                i += 1

    def _longest(self, words: list[str], i: int) -> tuple[range, int]:
        """The run of the source that matches most words from the i-th on, and how many those are."""
        places = sorted({*self._places.get((words[i],), ()), *self._places.get(tuple(words[i : i + 2]), ())})
        runs = [*([self._open] if self._open else []), *(range(place, place) for place in places)]
        best = range(0), 0
        for run in runs:
            length = 0
            while i + length < len(words) and self._source.words[run.stop + length] == words[i + length]:
                length += 1
            if length > best[1]:
                best = range(run.start, run.stop + length), length
        return best

    def _restore(self, passage: Passage, found: list[re.Match[str]], first: int) -> None:
        if not found:
            return
        edits, misfits = [], []
        for n, word in enumerate(found, first):
            for distance, edit in self._source.edits.get(n, ()):
                start = word.start() + distance
                old = passage.text[start : start + len(edit.old)]
                if old.casefold() == edit.old.casefold():
                    new = edit.new if old == edit.old else cased_like(old, edit.new)
                    edits.append(Edit(start, start + len(old), old, new, edit.rule))
                elif proposed := passage.edit_at(*word.span()):  # the model wrote "Mr" for "Mr."
                    misfits.append(proposed)
        passage.overwrite(found[0].start(), found[-1].end(), edits + misfits)
