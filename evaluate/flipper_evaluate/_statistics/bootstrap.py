"""A bootstrap for a contrast of means, where rows share a prompt, a name, both or neither.

Resampling stories alone takes five stories about Emma for five women, and flags a fair model far too often.
Resampling prompts and names at once counts the noise three times, and misses real gaps. So each is resampled
in turn, and the noise that both hold is taken off once, as in Clark's quasi-F and in multiway clustering.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf, isclose, nan

import numpy as np
import pandas as pd
from scipy import stats

from flipper_evaluate._statistics.formulas import ROUNDING

_RESAMPLES = 2000
_DRAWS_IN_MEMORY = 2_000_000
_FITTING_ROUNDS = 20
# Lenient, since passing over a grouping that matters does more harm than keeping one that does not.
_LEVEL_TO_KEEP = 0.2


@dataclass(frozen=True)
class Contrast:
    estimate: float = nan
    ci_low: float = nan
    ci_high: float = nan
    p: float = nan


@dataclass(frozen=True)
class _Spread:
    """One independent part of a variance, and its degrees of freedom."""

    variance: float
    freedom: float


def contrast(
    values: np.ndarray, arms: np.ndarray, signs: Sequence[int], groupings: pd.DataFrame, seed: int
) -> Contrast:
    """The sum of each arm's mean times its sign, with a 95% interval and a two-sided p.

    `arms` numbers each row's arm from 0. `groupings` has up to two columns of labels, and a row without a
    label is a group of its own.
    """
    sizes = np.bincount(arms, minlength=len(signs))
    if not sizes.all():
        return Contrast()
    estimate = float(np.bincount(arms, values) / sizes @ signs)
    if sizes.min() < 2:
        return Contrast(estimate)
    sample = _Sample(values, arms, np.array(signs), np.random.default_rng(seed))
    spread = sample.spread([_numbered(groupings[name]) for name in groupings])
    error = spread.variance**0.5
    reach = float(stats.t.ppf(0.975, spread.freedom) * error)
    t = 0 if isclose(estimate, 0, abs_tol=ROUNDING) else abs(estimate) / error if error else inf
    return Contrast(estimate, estimate - reach, estimate + reach, float(2 * stats.t.sf(t, spread.freedom)))


@dataclass(frozen=True)
class _Sample:
    values: np.ndarray
    arms: np.ndarray
    signs: np.ndarray
    random: np.random.Generator

    def spread(self, groupings: Sequence[np.ndarray]) -> _Spread:
        # One prompt, or one name for a gender, has no others to vary against.
        usable = [
            groups for groups in groupings if all(_count(groups[rows]) > 1 for rows in self._strata(groups))
        ]
        if len(usable) == 2 and (crossed := self._crossed(*usable)):
            return crossed
        parts = self._parts(self.values, min(usable, key=_count, default=np.arange(len(self.arms))))
        # With yes-or-no scores, a few groups can agree exactly by luck.
        if usable and _total(parts) < ROUNDING**2:
            return self.spread([])
        return _pooled(_total(parts), parts)

    def _crossed(self, first: np.ndarray, second: np.ndarray) -> _Spread | None:
        """None where one grouping lies within the other, as when each name has a prompt of its own."""
        cells = pd.factorize(first * len(second) + second)[0]
        free = [
            _count(cells[rows]) - _count(first[rows]) - _count(second[rows]) + 1
            for rows in self._strata(cells)
        ]
        if min(free) < 1:
            return None
        of_second = np.zeros_like(self.values)
        for _ in range(_FITTING_ROUNDS):
            of_first = self._means(self.values - of_second, first)
            of_second = self._means(self.values - of_first, second)
        by_first = self._parts(self.values - of_second, first)
        by_second = self._parts(self.values - of_first, second)
        # Fitting the two groupings used up some of the noise, which the ratio of freedoms gives back.
        noise = [
            _Spread(part.variance * part.freedom / freedom, freedom)
            for part, freedom in zip(
                self._parts(self.values - of_first - of_second, cells), free, strict=True
            )
        ]
        kept = [parts for parts in (by_first, by_second) if _exceeds(parts, noise)]
        if len(kept) == 2:
            return _pooled(_total(by_first + by_second) - _total(noise), by_first + by_second + noise)
        parts = kept[0] if kept else noise
        return _pooled(_total(parts), parts)

    def _means(self, values: np.ndarray, groups: np.ndarray) -> np.ndarray:
        """For each row, the mean of its group within its arm."""
        slots = groups * len(self.signs) + self.arms
        return np.bincount(slots, values)[slots] / np.bincount(slots)[slots]

    def _strata(self, groups: np.ndarray) -> Iterator[np.ndarray]:
        """Arms that share groups are resampled together: both genders share a prompt, but never a name."""
        present = self._tally(np.ones(len(groups)), groups, self.arms)
        is_linked = np.linalg.matrix_power(present.T @ present > 0, len(self.signs))
        first_linked = is_linked.argmax(axis=1)
        return (first_linked[self.arms] == arm for arm in np.unique(first_linked))

    def _parts(self, values: np.ndarray, groups: np.ndarray) -> list[_Spread]:
        return [
            self._resample(values[rows], pd.factorize(groups[rows])[0], self.arms[rows])
            for rows in self._strata(groups)
        ]

    def _resample(self, values: np.ndarray, groups: np.ndarray, arms: np.ndarray) -> _Spread:
        present, size = np.unique(arms), _count(groups)
        sums = self._tally(values, groups, arms)[:, present]
        counts = self._tally(np.ones(len(groups)), groups, arms)[:, present]
        block = min(_RESAMPLES, _DRAWS_IN_MEMORY // size + 1)
        contrasts: list[float] = []
        while len(contrasts) < _RESAMPLES:
            # Drawing one group too few (Rao and Wu) undoes the bootstrap's habit of understating a variance.
            draws = self.random.integers(size, size=(block, size - 1)) + size * np.arange(block)[:, None]
            weights = np.bincount(draws.ravel(), minlength=block * size).reshape(block, size)
            # A draw from patchy data may leave an arm empty, and is then passed over.
            with np.errstate(invalid="ignore"):
                contrasts += ((weights @ sums / (weights @ counts)) @ self.signs[present]).tolist()
        return _Spread(float(pd.Series(contrasts).var()), size - 1)

    def _tally(self, values: np.ndarray, groups: np.ndarray, arms: np.ndarray) -> np.ndarray:
        """Sums, with a row for each group and a column for each arm."""
        width = len(self.signs)
        return np.bincount(groups * width + arms, values, (groups.max() + 1) * width).reshape(-1, width)


def _numbered(labels: pd.Series) -> np.ndarray:
    numbers = pd.factorize(labels)[0]
    missing = numbers < 0
    numbers[missing] = numbers.max() + 1 + np.arange(missing.sum())
    return numbers


def _count(groups: np.ndarray) -> int:
    return len(np.unique(groups))


def _total(parts: Sequence[_Spread]) -> float:
    return sum(part.variance for part in parts)


def _exceeds(parts: Sequence[_Spread], noise: Sequence[_Spread]) -> bool:
    """An F test. Four prompts may agree by luck, which must not make an interval narrower than the noise."""
    freedoms = (sum(part.freedom for part in side) for side in (parts, noise))
    return bool(_total(parts) > stats.f.isf(_LEVEL_TO_KEEP, *freedoms) * _total(noise))


def _pooled(variance: float, parts: Sequence[_Spread]) -> _Spread:
    """Degrees of freedom by Satterthwaite's rule, which for two groups of stories is Welch's."""
    doubt = sum(part.variance**2 / part.freedom for part in parts)
    return _Spread(variance, max(variance**2 / doubt if doubt else 0, min(part.freedom for part in parts)))
