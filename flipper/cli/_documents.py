"""Flipping documents: all of a document's prose is one text to the engine, whatever parts it is in."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import TypeVar

from flipper import Edit, Note
from flipper.cli._passages import Passage
from flipper.cli._series import Series
from flipper.cli._settings import Settings
from flipper.cli._text import Text
from flipper.formats._documents.limits import MOST_TEXT
from flipper.formats._documents.prose import PARAGRAPH, Prose, applied
from flipper.formats._documents.readers import read_markup
from flipper.formats._errors import FormatError

_Item = TypeVar("_Item", Edit, Note)


def markup_passages(kind: str, text: Text, series: Series, settings: Settings) -> Iterator[Passage]:
    chunks, size = [], 0
    for chunk in text:
        chunks.append(chunk)
        if (size := size + len(chunk)) > MOST_TEXT:
            raise FormatError(
                f"it has more than {MOST_TEXT // 10**6} MB of text; --format text streams any amount"
            )
    prose = read_markup(kind, "".join(chunks))
    chunks.clear()
    ((edits, notes),) = flip_parts(series, [prose.text()], with_notes=bool(settings.report))
    edits = source_edits(prose, edits, text)
    yield Passage(0, prose.source, applied(prose.source, edits), edits, [prose.note(note) for note in notes])


def flip_parts(
    series: Series, texts: Sequence[str], *, with_notes: bool
) -> list[tuple[list[Edit], list[Note]]]:
    """The edits and notes of each text, at its own offsets."""
    edits: list[Edit] = []
    notes: list[Note] = []
    for _ in series.flip(
        (text + PARAGRAPH for text in texts), edits.append, notes.append if with_notes else None
    ):
        pass
    return list(zip(_by_part(edits, texts), _by_part(notes, texts), strict=True))


def source_edits(prose: Prose, edits: list[Edit], text: Text) -> list[Edit]:
    """A name is respelled before it is escaped, since respelling could bring markup into it."""
    return prose.edits(
        edit if edit.new.isascii() else replace(edit, new=text.fit(edit.new)) for edit in edits
    )


def _by_part(items: list[_Item], texts: Sequence[str]) -> list[list[_Item]]:
    starts = list(accumulate((len(text) + len(PARAGRAPH) for text in texts[:-1]), initial=0))
    parts: list[list[_Item]] = [[] for _ in texts]
    for item in items:
        i = bisect_right(starts, item.start) - 1
        if i or item.end > len(texts[i]):
            start, end = (min(offset - starts[i], len(texts[i])) for offset in (item.start, item.end))
            parts[i].append(replace(item, start=start, end=end))
        else:
            parts[i].append(item)
    return parts
