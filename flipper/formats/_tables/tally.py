"""The counts behind a run's closing summary."""

from dataclasses import astuple, dataclass


@dataclass(slots=True)
class Tally:
    rows: int = 0
    changed: int = 0
    added: int = 0
    edits: int = 0
    notes: int = 0
    odd_labels: int = 0
    broken: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(int.__add__, astuple(self), astuple(other)))

    def __str__(self) -> str:
        counts = [
            _counted(self.rows, "row"),
            f"{self.changed:,} changed",
            self.added and _counted(self.added, "counterpart") + " added",
            _counted(self.edits, "edit"),
            _counted(self.notes, "note"),
            self.odd_labels and _counted(self.odd_labels, "unknown label") + " left alone",
            self.broken and _counted(self.broken, "broken row") + " passed through",
        ]
        return ", ".join(count for count in counts if count)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
