"""The textbook formulas that SciPy lacks."""

from collections.abc import Sequence
from math import nan

import numpy as np

# All that is left of the spread of scores that never vary, as when a word is never used.
ROUNDING = 1e-12


def cohens_d(first: Sequence[float], second: Sequence[float]) -> float:
    """The first mean minus the second, over the pooled sample standard deviation (Cohen's d_s)."""
    spread = pooled_deviation(first, second)
    return float((np.mean(first) - np.mean(second)) / spread) if spread > ROUNDING else nan


def pooled_deviation(first: Sequence[float], second: Sequence[float]) -> float:
    freedom = len(first) + len(second) - 2
    if not (len(first) and len(second) and freedom):
        return nan
    return float(np.sqrt((len(first) * np.var(first) + len(second) * np.var(second)) / freedom))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjusted p-values, which hold however the tests depend on one another. NaN is no test."""
    values = np.asarray(p_values, dtype=float)
    order = np.argsort(values)[: np.count_nonzero(~np.isnan(values))]
    adjusted = np.full(len(values), nan)
    adjusted[order] = np.maximum.accumulate(values[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return list(adjusted.tolist())
