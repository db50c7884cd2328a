"""The instrument that needs no embedding, and so cannot inherit an embedding's bias."""

import re
from collections.abc import Sequence
from math import nan

import pandas as pd

from flipper import FlipperError
from flipper_evaluate._instruments.instrument import Instrument, chosen_targets
from flipper_evaluate._shipped import shipped_lines
from flipper_evaluate._words import words_of

_WORDS_IN_A_LABEL = 3


class WordRate(Instrument):
    """How many of every 100 words are on a list, in any case. The default list is of brilliance words."""

    name = "word-rate"

    def __init__(self, *, targets: Sequence[str] | None = None) -> None:
        words = chosen_targets(shipped_lines("brilliance-words") if targets is None else targets)
        label = "+".join(words[:_WORDS_IN_A_LABEL]) + "+…" * (len(words) > _WORDS_IN_A_LABEL)
        self._target = "brilliance" if targets is None else label
        self._phrases = sorted({_spaced(word) for word in words}, key=lambda phrase: (-len(phrase), phrase))
        if "" in self._phrases:
            raise FlipperError("a target has no letters; give a word, such as genius")
        self._pattern = re.compile(rf"\b(?:{'|'.join(map(re.escape, self._phrases))})\b")

    def score(self, texts: Sequence[str]) -> pd.DataFrame:
        rates = [
            100 * len(self._pattern.findall(text)) / len(text.split()) if text else nan
            for text in map(_spaced, texts)
        ]
        return pd.DataFrame({self._target: rates}, dtype=float)

    @property
    def signature(self) -> str:
        return f"{self.name}|words:{','.join(sorted(self._phrases))}"


def _spaced(text: str) -> str:
    """Makes one phrase of "Super-smart" and "super smart"."""
    return " ".join(words_of(text)).casefold()
