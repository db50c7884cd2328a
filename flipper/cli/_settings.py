"""What a run does to each input, and what it learns of it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from flipper.cli._passages import Passage
    from flipper.cli._series import Series
    from flipper.formats._tables.recipe import Recipe
    from flipper.formats._tables.tally import Tally

Report = Callable[["Series", str, Iterable["Passage"]], Iterator[str]]


class Settings(NamedTuple):
    """All that a worker needs besides the job."""

    options: Mapping[str, Any]
    """The Flipper's."""
    format: str | None
    encoding: str | None
    recipe: "Recipe | None"
    report: Report | None
    records: bool


class Account:
    """What comes of one input besides its output."""

    def __init__(
        self, warn: Callable[[str], object], record: Callable[[list[Any]], object] | None = None
    ) -> None:
        self.warn = warn
        self.record = record or (lambda _edits: None)
        """Takes edits for the record, each as a tuple."""
        self.summary: dict[str, object] = {}
        """What the record's line on this input is to say."""
        self.tally: Tally | None = None
        self.bytes_read = 0
