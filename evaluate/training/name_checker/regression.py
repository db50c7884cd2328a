"""Logistic regressions on the checker's features, with weights kept by feature as the engine reads them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from flipper._name_checker import WEIGHT_ONE
from flipper._name_context import Context
from flipper._vocabulary import DIMENSIONS, ONE, SHAPES, load_vocabulary

# Lighter weights are left out, which keeps the file small.
_LIGHTEST = 0.03


class Columns:
    """A column for each feature that was seen twice, or one for each place of its vector."""

    def __init__(self, contexts: Sequence[Context]) -> None:
        counts = Counter((key, token is not None) for context in contexts for key, _, token in context)
        self.spans: dict[str, range] = {}
        self.width = 0
        for key, has_vector in sorted(feature for feature, count in counts.items() if count > 1):
            self.spans[key] = range(self.width, self.width + (SHAPES + DIMENSIONS if has_vector else 1))
            self.width = self.spans[key].stop

    def matrix(self, contexts: Sequence[Context]) -> Any:
        vectors = load_vocabulary().vectors
        values: list[float] = []
        columns: list[int] = []
        ends = [0]
        for context in contexts:
            for key, value, token in context:
                if key in self.spans:
                    columns += self.spans[key]
                    values += [value] if token is None else [value * x / ONE for x in vectors[token]]
            ends.append(len(columns))
        matrix = csr_matrix((values, np.int32(columns), np.int32(ends)), shape=(len(contexts), self.width))
        matrix.sum_duplicates()
        return matrix

    def rows(self, weights: Any) -> Iterator[str]:
        """`weights` has a line for things and one for surnames."""
        for key, span in self.spans.items():
            cells = weights[:, span]
            if abs(cells).max() >= _LIGHTEST:
                yield "\t".join(
                    [key, *(" ".join(str(round(WEIGHT_ONE * w)) for w in cell) for cell in cells)]
                )
