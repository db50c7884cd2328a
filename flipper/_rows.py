"""Many short documents, such as the rows of a table, without the cost of a stream for each.

Each gets exactly what a stream would give it.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice

from flipper._edits import Row, splice
from flipper._errors import FlipperError
from flipper._outside_names import NameSource
from flipper._reader import BATCH, OUTSIDE_BATCH, Read, Reader
from flipper._sentence import Sentence
from flipper._setup import Setup
from flipper._stream import checked_text, within

_MOST_ANSWERS = 100_000


class Rows:
    """A row is one or more texts that share their names. Texts are numbered from 0 through all the rows."""

    def __init__(self, setup: Setup, *, seeks_unknown_names: bool = False) -> None:
        """Looking for the names that get an unknown-name note adds about half to the time."""
        self._reader = Reader(setup, (), None)
        self._reader.name_sources = [_Remembered(source) for source in self._reader.name_sources]
        self._splitter = self._reader.splitter()
        self._seeks_unknown_names = seeks_unknown_names
        self._seeks_people = bool(setup.options.only)
        self.asks_outside = self._reader.asks_outside
        self.edits: list[list[Row]] = []
        """Those of each text in the latest call."""
        self.notes: list[tuple[int, Row]] = []
        """Each with its text's number."""
        self.missing: list[str] | None = None
        """The messages about people that no row has had, or None before the first row."""

    def flip(self, rows: Sequence[Sequence[str]]) -> None:
        self.edits, self.notes = [], []
        size = OUTSIDE_BATCH if self.asks_outside else BATCH
        may_skip = not (self.asks_outside or self._seeks_people or self._seeks_unknown_names)
        for first in range(0, len(rows), size):
            batch = rows[first : first + size]
            for texts, fields in zip(batch, self._read(batch), strict=True):
                if len(fields) != 1:
                    self._flip_together(texts, fields)
                elif may_skip and len(fields[0]) == 1 and (only := fields[0][0][3]) and not any(only.sites):
                    self.edits.append([])
                else:
                    self._begin(fields)
                    self._flip_field(fields[0])
                if self._seeks_people:
                    missing = self._reader.finish(0)
                    earlier = missing if self.missing is None else self.missing
                    self.missing = [message for message in earlier if message in missing]

    def _read(self, rows: Sequence[Sequence[str]]) -> list[list[list[Read]]]:
        tokenised, whole = self._reader.tokenised, self._splitter.whole
        read = [[[tokenised(part, owned) for part, owned in whole(text)] for text in row] for row in rows]
        if self.asks_outside:
            self._reader.begin()
            self._reader.ask_outside([sentence for fields in read for sentence in _sentences(fields)])
        return read

    def _begin(self, fields: list[list[Read]]) -> None:
        self._reader.begin()
        if self._reader.outside:
            self._reader.outside.fetch(_sentences(fields))

    def _flip_together(self, texts: Sequence[str], fields: list[list[Read]]) -> None:
        """Evidence only runs forward, so a cell that reads "Grace" is read again if a later one shows that
        she is a person."""
        first_edits, first_notes = len(self.edits), len(self.notes)
        self._begin(fields)
        known = self._reader.document.cast.known
        passed_over: set[str] = set()
        for field in fields:
            self._flip_field(field)
            passed_over.update(key for key in _names(field) if key not in known)
        if late := passed_over.intersection(known):
            del self.edits[first_edits:], self.notes[first_notes:]
            (fields,) = self._read([texts])
            self._begin(fields)
            self._reader.document.cast.known.update(dict.fromkeys(late, 1))
            for field in fields:
                self._flip_field(field)

    def _flip_field(self, field: list[Read]) -> None:
        reader = self._reader
        found: list[Row] = []
        position = 0
        for text, start, end, sentence in field:
            origin = position - start
            position += end - start
            if not sentence:
                continue
            edits, owned = reader.edits(sentence, origin), None
            if end - start < len(text):
                edits, owned = within(edits, max(start, found[-1][1] - origin if found else 0), end)
            found += [(origin + a, origin + b, c, d, e) for a, b, c, d, e in edits] if origin else edits
            notes = reader.notes(sentence) if self._seeks_unknown_names else sentence.notes
            for first, last, rule, message in notes:
                a, b = sentence.start(first), sentence.end(last)
                if owned is None or a in owned:
                    self.notes.append((len(self.edits), (origin + a, origin + b, text[a:b], rule, message)))
        self.edits.append(found)


class _Remembered:
    """A name source that is asked about a batch of rows once, however many of them then need its answers."""

    def __init__(self, source: NameSource) -> None:
        self._source = source
        self._answers: dict[str, str | None] = {}

    def genders(self, names: Sequence[str]) -> Mapping[str, str | None]:
        if len(self._answers) > _MOST_ANSWERS:
            self._answers.clear()
        if new := [name for name in names if name not in self._answers]:
            answers = self._source.genders(new)
            self._answers.update((name, answers.get(name)) for name in new)
        return self._answers


def flip_each(setup: Setup, texts: Iterable[str]) -> Iterator[str]:
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        raise FlipperError("flip_many takes an iterable of texts; for a single text, call flip")
    return _flip_each(Rows(setup), iter(texts))


def _flip_each(rows: Rows, texts: Iterator[str]) -> Iterator[str]:
    size = OUTSIDE_BATCH if rows.asks_outside else 1
    while batch := [[checked_text(text)] for text in islice(texts, size)]:
        rows.flip(batch)
        for (text,), edits in zip(batch, rows.edits, strict=True):
            yield splice(text, edits)


def _sentences(fields: list[list[Read]]) -> list[Sentence]:
    return [sentence for field in fields for *_, sentence in field if sentence]


def _names(field: list[Read]) -> Collection[str]:
    return {
        site.name.key for sentence in _sentences([field]) for site in sentence.sites if site and site.name
    }
