"""Accuracy on a test set."""

from collections.abc import Sequence
from dataclasses import dataclass

from flipper import flip
from flipper_evaluate._sets import NameCheck, Row, is_right, options_of


@dataclass(frozen=True)
class Accuracy:
    rows: int
    misses: tuple[tuple[Row, str], ...]

    @property
    def share_right(self) -> float:
        return 1 - len(self.misses) / self.rows


def measure_accuracy(rows: Sequence[Row], is_name_for: NameCheck) -> Accuracy:
    outputs = [(row, flip(row["source"], **options_of(row))) for row in rows]
    return Accuracy(len(rows), tuple((row, out) for row, out in outputs if not is_right(row, out, is_name_for)))
