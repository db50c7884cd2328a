"""What flipping a batch of rows comes to in every format."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from flipper._edits import Row
from flipper._flipper import Flipper
from flipper._rows import Rows
from flipper.formats._tables.labels import Labels
from flipper.formats._tables.recipe import Recipe
from flipper.formats._tables.tally import Tally

# Like `map`, and in order, but perhaps in other processes.
Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]


@dataclass
class Stretch:
    """Some of a table's text, before and after. What the recipe does not ask for is left empty.

    Offsets are into `source`. `place` names it where it is not simply the next stretch of the file.
    """

    source: str = ""
    flipped: str = ""
    edits: list[Row] = field(default_factory=list)
    notes: list[Row] = field(default_factory=list)
    place: str | None = None


@dataclass
class Outcome:
    """What came of one batch."""

    tally: Tally = field(default_factory=Tally)
    stretches: list[Stretch] = field(default_factory=list)
    packed: bytes = b""
    """The next of the output, in a format that is not text."""
    warnings: list[str] = field(default_factory=list)
    missing: list[str] | None = None
    """What there is to say about people whom no row has, or None if no row was flipped."""


class Flipping:
    """The engine and the labels, for one batch."""

    def __init__(self, flipper: Flipper, recipe: Recipe) -> None:
        options = flipper._options
        self.rows = Rows(flipper._setup, seeks_unknown_names=recipe.gives_notes or recipe.is_counterfactual)
        self.outcome = Outcome()
        self._labels = Labels(options.to, recipe.label_values) if recipe.label else None
        self._seeks_people = bool(options.only)

    def flip(self, rows: list[list[str]]) -> list[list[Row]]:
        """The edits of each text of each row, in one list."""
        self.rows.flip(rows)
        self.outcome.missing = self.rows.missing
        self.outcome.tally.edits += sum(map(len, self.rows.edits))
        self.outcome.tally.notes += len(self.rows.notes)
        return self.rows.edits

    def relabel(self, label: str, *, text_changed: bool) -> list[Row]:
        """A label flips even if its text shows no gender, unless only certain people are to flip."""
        if not self._labels or (self._seeks_people and not text_changed):
            return []
        new = self._labels.flipped(label)
        self.outcome.tally.odd_labels += new is None
        if new is None or new == label:
            return []
        self.outcome.tally.edits += 1
        return [(0, len(label), label, new, "label")]
