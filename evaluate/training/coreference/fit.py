"""Fits the ranker: a softmax over each choice's candidates, where any right one will do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from flipper._coreference.ranker import UNIT
from training.coreference.examples import Choice

_FEWEST_CHOICES = 5


@dataclass(frozen=True)
class Settings:
    gap_weight: float
    """What a choice from GAP counts for, against one from a novel."""
    penalty: float
    """On the squares of the weights."""
    novel_penalty: float
    """On those of a second set, which takes up what is peculiar to novels and is not shipped."""


def fit(novels: Sequence[Choice], gap: Sequence[Choice], settings: Settings) -> dict[str, int]:
    choices = [*novels, *gap]
    counts = Counter(feature for choice in choices for feature in set().union(*choice.rows))
    names = sorted(name for name, count in counts.items() if count >= _FEWEST_CHOICES)
    columns = {name: n for n, name in enumerate(names)}
    rows = [[columns[name] for name in row if name in columns] for choice in choices for row in choice.rows]
    cells = np.concatenate(rows).astype(int)
    matrix = csr_matrix(
        (np.ones(len(cells)), cells, np.cumsum([0, *map(len, rows)])), (len(rows), len(names))
    )
    sizes = np.array([len(choice.rows) for choice in choices])
    starts = np.cumsum(sizes) - sizes
    right = np.array([is_right for choice in choices for is_right in choice.right])
    importance = np.array([1.0] * len(novels) + [settings.gap_weight] * len(gap))
    split = int(sizes[: len(novels)].sum())
    of_novels, of_gap = matrix[:split], matrix[split:]
    # Only novels teach about nouns, so there is nothing to set those apart from.
    may_differ = np.array([not name.startswith("noun|") for name in names])

    def loss(both: np.ndarray) -> tuple[float, np.ndarray]:
        shared, peculiar = np.split(both, 2)
        scores = np.concatenate([of_novels @ (shared + peculiar * may_differ), of_gap @ shared])
        shares = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) + 1e-30
        total, gold = np.add.reduceat(shares, starts), np.add.reduceat(shares * right, starts)
        slopes = shares * (np.repeat(importance / total, sizes) - right * np.repeat(importance / gold, sizes))
        from_novels = slopes[:split] @ of_novels
        value = importance @ np.log(total / gold)
        value += (settings.penalty * shared @ shared + settings.novel_penalty * peculiar @ peculiar) / 2
        gradient = (
            from_novels + slopes[split:] @ of_gap + settings.penalty * shared,
            from_novels * may_differ + settings.novel_penalty * peculiar,
        )
        return value, np.concatenate(gradient)

    found = minimize(loss, np.zeros(2 * len(names)), jac=True, method="L-BFGS-B", options={"ftol": 1e-5})
    weights = np.rint(found.x[: len(names)] * UNIT).astype(int).tolist()
    return {name: weight for name, weight in zip(names, weights, strict=True) if weight}
