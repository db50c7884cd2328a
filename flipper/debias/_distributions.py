"""The arithmetic on next-token distributions. The last axis is the vocabulary."""

import numpy as np

from flipper.debias._logits import Array, Sampling


def softmax(logits: Array) -> Array:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return _normalised(weights)


def self_debiased(plain: Array, prompted: Array, *, decay: float, floor: float) -> Array:
    """Schick et al. 2021: p·max(ε, exp(−λ·max(0, q − p))), with q the highest of the rows of `prompted`."""
    excess = np.maximum(0, prompted.max(axis=0) - plain)
    return _normalised(plain * np.maximum(floor, np.exp(-decay * excess)))


def counterfactual(plain: Array, swapped: Array, *, strength: float, share: float) -> Array:
    """Banerjee et al. 2024: α·w·p + (1 − α)·p, with w = 1 + tanh(−λ·(p − c))."""
    weights = 1 + np.tanh(-strength * (plain - swapped))
    return _normalised(share * weights * plain + (1 - share) * plain)


def tempered(probabilities: Array, sampling: Sampling) -> Array:
    """The distribution after temperature, top-k and top-p, in that order."""
    with np.errstate(divide="ignore"):
        weights = np.exp(np.log(probabilities / probabilities.max()) / sampling.temperature)
    if sampling.top_k or sampling.top_p < 1:
        order = np.argsort(-weights, kind="stable")
        totals = np.cumsum(weights[order[: sampling.top_k or None]], dtype=np.float64)
        weights[order[np.searchsorted(totals, sampling.top_p * totals[-1]) + 1 :]] = 0
    return _normalised(weights)


class Die:
    """Draws the tokens of one reply."""

    def __init__(self, seed: int, sampling: Sampling) -> None:
        self._random = np.random.default_rng(seed % 2**128)
        self._sampling = sampling

    def draw(self, probabilities: Array) -> int:
        if not self._sampling.temperature:
            return int(probabilities.argmax())
        # A race of exponential clocks. Rounding differs from one batch size to the next, and that would
        # shift every rare token along a cumulative sum, whereas here it decides only a dead heat.
        clocks = self._random.standard_exponential(len(probabilities))
        return int((tempered(probabilities, self._sampling) / clocks).argmax())


def _normalised(weights: Array) -> Array:
    return weights / weights.sum(axis=-1, keepdims=True)
