"""A document's joined prose, and the map from it back to the source."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

from flipper._edits import Edit, Note, splice

PARAGRAPH = "\n\n"
# The engine reads this as one unknown noun, which is the part that inline code plays in a sentence.
THING = "{code}"
_NOTE_MARK = re.compile(r"[\d,–-]{1,12}")


@dataclass(frozen=True)
class Rider:
    """Markup to insert at `position` if the source from `start` to `end` gets an edit that `calls_for` it."""

    start: int
    end: int
    position: int
    markup: str
    calls_for: Callable[[Edit], bool]


class Prose:
    """A reader adds pieces in reading order. `escape` makes a new word safe to put into the source."""

    def __init__(self, source: str, escape: Callable[[str], str]) -> None:
        self.source = source
        self.riders: list[Rider] = []
        """In the order of the source."""
        self._escape = escape
        self._texts = [PARAGRAPH]
        self._length = 0
        # For each piece that comes from the source: where it starts in the prose, and in full.
        self._starts: list[int] = []
        self._pieces: list[tuple[int, int, int]] = []

    def add(self, text: str, start: int, end: int) -> None:
        """Prose that stands at `source[start:end]`: letter for letter, or as one escape such as &eacute;."""
        if not text or (text[0].isdigit() and _NOTE_MARK.fullmatch(text) and self._texts[-1][-1].isalpha()):
            return  # The raised 1 of a footnote must not make "her" into "her1".
        self._starts.append(self._length)
        self._length += len(text)
        self._pieces.append((self._length, start, end))
        self._texts.append(text)

    def imply(self, text: str) -> None:
        """What the markup stands for, which is read but never changed: a break, a space or a THING."""
        if text not in (PARAGRAPH, THING) or text != self._texts[-1]:
            self._length += len(text)
            self._texts.append(text)

    def text(self) -> str:
        text = "".join(self._texts[1:])
        # Between scenes a row of tildes is no code fence, and would silence all that follows it.
        text = text.replace("~~~", "***")
        return text.replace("```", "***") if text.count("```") % 2 else text

    def edits(self, edits: Iterable[Edit]) -> list[Edit]:
        """Edits of the prose as edits of the source, in its order."""
        placed = sorted(chain.from_iterable(map(self._placed, edits)), key=lambda edit: edit.start)
        if not self.riders:
            return placed
        starts = [rider.start for rider in self.riders]
        due = {
            rider.position: Edit(rider.position, rider.position, "", rider.markup, "markup")
            for edit in placed
            if (rider := self.riders[bisect_right(starts, edit.start) - 1]).start <= edit.start < rider.end
            and rider.calls_for(edit)
        }
        return sorted([*due.values(), *placed], key=lambda edit: edit.start)

    def note(self, note: Note) -> Note:
        spans = self._spans(note.start, note.end) or [(0, 0, len(self.source), len(self.source))]
        return replace(note, start=spans[0][2], end=max(span[3] for span in spans))

    def _placed(self, edit: Edit) -> list[Edit]:
        i = bisect_right(self._starts, edit.start) - 1
        last, start, end = self._pieces[i]
        if edit.end <= last and last - self._starts[i] == end - start:
            shares: Iterable[tuple[int, int, str]] = [
                (end - last + edit.start, end - last + edit.end, edit.new)
            ]
        else:
            shares = chain.from_iterable(self._shares(*word) for word in _words(edit))
        return [
            Edit(start, end, self.source[start:end], self._escape(new), edit.rule)
            for start, end, new in shares
        ]

    def _shares(self, start: int, old: str, new: str) -> Iterator[tuple[int, int, str]]:
        """Deal a word out over its pieces, so that each keeps its style: <b>S</b>he becomes <b>H</b>e."""
        spans = self._spans(start, start + len(old))
        for i, (first, last, source_start, source_end) in enumerate(spans, 1):
            later = len(spans) - i
            size = max(1, min(last - first, len(new) - later)) if later else len(new)
            if new[:size] != old[first - start : last - start]:
                yield source_start, source_end, new[:size]
            new = new[size:]

    def _spans(self, start: int, end: int) -> list[tuple[int, int, int, int]]:
        """Each stretch of this prose that comes from the source: where it is in the one and in the other."""
        spans = []
        i = max(bisect_right(self._starts, start) - 1, 0)
        while i < len(self._starts) and (first := self._starts[i]) < max(end, start + 1):
            last, source_start, source_end = self._pieces[i]
            i += 1
            if last <= start:
                continue
            if last - first == source_end - source_start:
                shift = source_start - first
                first, last = max(first, start), min(last, end)
                source_start, source_end = first + shift, last + shift
            spans.append((first, last, source_start, source_end))
        return spans


def applied(text: str, edits: Iterable[Edit]) -> str:
    return splice(text, ((edit.start, edit.end, edit.old, edit.new, edit.rule) for edit in edits))


def _words(edit: Edit) -> Iterator[tuple[int, str, str]]:
    """An edit word by word, so that no word is cut by a break that lay between two others."""
    olds, news = re.findall(r"\s*\S+", edit.old) or [edit.old], edit.new.split(" ")
    news[len(olds) - 1 :] = [" ".join(news[len(olds) - 1 :])]
    start = edit.start
    for old, new in zip(olds, chain(news, [""] * len(olds)), strict=False):
        space = len(old) - len(old.lstrip()) if new else 0
        yield start + space, old[space:], new
        start += len(old)
