"""Fits the ranker's trees to a softmax over each choice's candidates, where any right one will do."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import lightgbm
import numpy as np
from scipy.sparse import csr_matrix

from flipper._coreference.ranker import SEPARATOR, UNIT
from training.coreference.examples import Choice

_FEWEST_ROWS = 40


@dataclass(frozen=True)
class Settings:
    gap_weight: float = 3.0
    """What a choice from GAP counts for, against one from a novel."""
    trees: int = 400
    leaves: int = 12


def fit(novels: Sequence[Choice], gap: Sequence[Choice], settings: Settings) -> list[str]:
    choices = [*novels, *gap]
    rows = [set(row) for choice in choices for row in choice.rows]
    counts = Counter(feature for row in rows for feature in row)
    names = sorted(name for name, count in counts.items() if count >= _FEWEST_ROWS)
    columns = {name: n for n, name in enumerate(names)}
    cells = [sorted(columns[name] for name in row if name in columns) for row in rows]
    ends = np.cumsum([0, *map(len, cells)])
    matrix = csr_matrix((np.ones(ends[-1], "float32"), np.concatenate(cells), ends), (len(rows), len(names)))
    sizes = np.array([len(choice.rows) for choice in choices])
    starts = np.cumsum(sizes) - sizes
    right = np.array([is_right for choice in choices for is_right in choice.right])
    importance = np.repeat([1.0] * len(novels) + [settings.gap_weight] * len(gap), sizes)

    def normalised(shares: Any) -> Any:
        return shares / np.repeat(np.add.reduceat(shares, starts), sizes)

    def slopes(scores: Any, _: object) -> tuple[Any, Any]:
        chances = normalised(np.exp(scores))
        return importance * (chances - normalised(chances * right)), importance * chances * (1 - chances)

    parameters = {
        "objective": slopes,
        "num_leaves": settings.leaves,
        "learning_rate": 0.06,
        "min_data_in_leaf": 60,
        "feature_fraction": 0.25,
        "lambda_l2": 40,
        "num_threads": 1,
        "deterministic": True,
        "force_col_wise": True,
        "seed": 0,
        "verbose": -1,
    }
    model = lightgbm.train(parameters, lightgbm.Dataset(matrix, right), settings.trees)
    return [SEPARATOR.join(_nodes(tree["tree_structure"], names)) for tree in model.dump_model()["tree_info"]]


def _nodes(node: dict[str, Any], names: list[str]) -> Iterator[str]:
    if "leaf_value" in node:
        yield str(round(node["leaf_value"] * UNIT))
    else:
        yield names[node["split_feature"]]
        yield from _nodes(node["left_child"], names)
        yield from _nodes(node["right_child"], names)
