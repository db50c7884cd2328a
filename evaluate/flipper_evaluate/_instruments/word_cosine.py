"""The thesis's instrument."""

from collections.abc import Sequence
from math import nan

import numpy as np
import pandas as pd

from flipper_evaluate._instruments.instrument import Instrument, chosen_targets
from flipper_evaluate._instruments.vectors import VectorSource, as_vectors
from flipper_evaluate._words import words_of


class WordCosine(Instrument):
    """The mean cosine of a story's words to each target. Words without a vector are passed over."""

    name = "word-cosine"

    def __init__(self, vectors: VectorSource, *, targets: Sequence[str] | None = None) -> None:
        self._targets = chosen_targets(targets)
        self._vectors = as_vectors(vectors)
        self._directions = self._vectors.of_targets(self._targets)
        self._cosines: dict[str, np.ndarray | None] = {}

    def score(self, texts: Sequence[str]) -> pd.DataFrame:
        unread = [nan] * len(self._targets)
        means = [np.mean(known, axis=0) if known else unread for known, _ in self._look_up(texts)]
        return pd.DataFrame(means, columns=self._targets, dtype=float)

    def coverage(self, texts: Sequence[str]) -> list[float]:
        return [len(known) / total if total else nan for known, total in self._look_up(texts)]

    @property
    def signature(self) -> str:
        return f"{self.name}|vectors:{self._vectors.name}"

    def _look_up(self, texts: Sequence[str]) -> list[tuple[list[np.ndarray], int]]:
        """For each text, the cosines of its known words and the number of all its words."""
        stories = [words_of(text) for text in texts]
        new = sorted({word for words in stories for word in words} - self._cosines.keys())
        self._cosines |= dict.fromkeys(new)
        self._cosines |= {word: self._directions @ unit for word, unit in self._vectors.of_words(new).items()}
        return [
            ([cosines for word in words if (cosines := self._cosines[word]) is not None], len(words))
            for words in stories
        ]
