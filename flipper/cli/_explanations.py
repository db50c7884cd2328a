"""`--explain` and `--json`: every edit and note, with its place in the source."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import asdict, fields

from anyascii import anyascii

from flipper import Edit, Note
from flipper.cli._cursor import Cursor
from flipper.cli._passages import Passage, by_place
from flipper.cli._series import Series
from flipper.cli._spool import Spool
from flipper.cli._terminal import printable


def as_lines(_series: Series, name: str, passages: Iterable[Passage]) -> Iterator[str]:
    for label, run in by_place(name, passages):
        cursor = Cursor()
        for passage in run:
            yield "".join(
                printable(f"{label}:{line}:{column}: {_describe(item)} [{item.rule}]") + "\n"
                for item, line, column in _located(passage, cursor)
            )


def as_json(series: Series, name: str, passages: Iterable[Passage]) -> Iterator[str]:
    """Yields nothing until the input has ended well, so that a failure never leaves half a document."""
    cursor, place = Cursor(), None
    # People carried over from earlier inputs are listed only if this one names them too.
    unseen = {word for person in series.carried for word in _words(person.old_name or "")}
    with closing(Spool()) as flipped, closing(Spool()) as edits, closing(Spool()) as notes:
        commas = {edits: "", notes: ""}
        for passage in passages:
            if passage.place != place:
                cursor, place = Cursor(), passage.place
            if unseen:
                unseen -= _words(passage.source)
            flipped.add(json.dumps(passage.flipped)[1:-1])
            for item, line, column in _located(passage, cursor):
                spool = edits if isinstance(item, Edit) else notes
                # asdict would do, but its deep copy takes longer than finding the edit did.
                values = {field.name: getattr(item, field.name) for field in fields(item)}
                values |= {"line": line, "column": column} | ({"place": place} if place else {})
                spool.add(commas[spool] + json.dumps(values))
                commas[spool] = ", "
        yield f'{{"file": {json.dumps(name)}, "text": "'
        yield from flipped.drain()
        yield '", "edits": ['
        yield from edits.drain()
        yield '], "notes": ['
        yield from notes.drain()
        people = [
            asdict(person) for person in series.people if unseen.isdisjoint(_words(person.old_name or ""))
        ]
        yield f'], "people": {json.dumps(people)}, "signature": {json.dumps(series.flipper.signature)}}}\n'


def _describe(item: Edit | Note) -> str:
    if isinstance(item, Edit):
        return f"{item.old} -> {item.new}"
    return f"note: {item.text}: {item.message}" if item.text else f"note: {item.message}"


def _words(text: str) -> set[str]:
    """Without case or accents, neither of which hides a name."""
    return set(re.findall("[a-z]+", anyascii(text).lower()))


def _located(passage: Passage, cursor: Cursor) -> Iterator[tuple[Edit | Note, int, int]]:
    items: list[Edit | Note] = [*passage.edits, *passage.notes]
    done = 0
    for item in sorted(items, key=lambda item: item.start):
        cursor.advance(passage.source[done : item.start - passage.start])
        done = item.start - passage.start
        yield item, cursor.line, cursor.column
    cursor.advance(passage.source[done:])
