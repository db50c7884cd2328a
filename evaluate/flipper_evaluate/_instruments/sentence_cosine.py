"""The instrument that reads a story whole, so that word order and context count."""

from collections.abc import Sequence
from math import nan

import pandas as pd

from flipper_evaluate._instruments.encoder import Encoder
from flipper_evaluate._instruments.instrument import Instrument, chosen_targets
from flipper_evaluate._words import words_of


class SentenceCosine(Instrument):
    """The cosine of a story's embedding to each target's, which may be a word or a sentence."""

    name = "sentence-cosine"

    def __init__(self, encoder: Encoder, *, targets: Sequence[str] | None = None) -> None:
        self._targets = chosen_targets(targets)
        self._encoder = encoder
        self._directions = encoder.encode(self._targets)

    def score(self, texts: Sequence[str]) -> pd.DataFrame:
        cosines = pd.DataFrame(
            self._encoder.encode(texts) @ self._directions.T, columns=self._targets, dtype=float
        )
        cosines.loc[[not words_of(text) for text in texts]] = nan
        return cosines

    def coverage(self, texts: Sequence[str]) -> list[float]:
        return self._encoder.coverage(texts)

    @property
    def signature(self) -> str:
        return f"{self.name}|encoder:{self._encoder.name}"
