"""The trained ranker: a weight for each feature, and a softmax over the candidates."""

import math
from collections.abc import Mapping
from functools import cache

from flipper._tables import read_columns
from flipper._vocabulary import MODEL_FOLDER

WEIGHTS_FILE = "coreference.tsv"
UNIT = 1000
"""Weights are integers, so that sums are the same everywhere, and this stands for 1.0."""


@cache
def load_weights() -> Mapping[str, int]:
    names, weights = read_columns(MODEL_FOLDER, WEIGHTS_FILE, "feature", "weight")
    return dict(zip(names, map(int, weights), strict=True))


def probabilities(rows: list[list[str]], weights: Mapping[str, int]) -> list[float]:
    scores = [sum(filter(None, map(weights.get, row))) for row in rows]
    best = max(scores)
    shares = [math.exp((score - best) / UNIT) for score in scores]
    total = sum(shares)
    return [share / total for share in shares]
