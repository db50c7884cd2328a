"""Accuracy on a test set."""

from collections.abc import Sequence
from dataclasses import dataclass

from flipper import flip
from flipper_evaluate._sets import NameCheck, Row, is_right, options_of, words_of


@dataclass(frozen=True)
class Accuracy:
    rows: int
    misses: tuple[tuple[Row, str], ...]
    word_error_rate: float | None
    """Over the rows that have a `target`."""

    @property
    def share_right(self) -> float:
        return 1 - len(self.misses) / self.rows


def measure_accuracy(rows: Sequence[Row], is_name_for: NameCheck, analyzer: str) -> Accuracy:
    outputs = [(row, flip(row["source"], analyzer=analyzer, **options_of(row))) for row in rows]
    misses = tuple((row, output) for row, output in outputs if not is_right(row, output, is_name_for))
    words = sum(len(words_of(row.get("target", ""))) for row in rows)
    errors = sum(
        _distance(words_of(output), words_of(row["target"])) for row, output in misses if "target" in row
    )
    return Accuracy(len(rows), misses, errors / words if words else None)


def _distance(output: Sequence[str], target: Sequence[str]) -> int:
    """The fewest words to insert, delete or replace."""
    costs = list(range(len(target) + 1))
    for word in output:
        diagonal, costs[0] = costs[0], costs[0] + 1
        for n, wanted in enumerate(target, 1):
            diagonal, costs[n] = costs[n], min(costs[n] + 1, costs[n - 1] + 1, diagonal + (word != wanted))
    return costs[-1]
