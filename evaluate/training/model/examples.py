"""Labelled windows of tokens, and ways to vary them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from flipper._entries import Entries
from flipper._network import LEFT, RIGHT
from flipper._sentence import Sentence

_PAUSES = {*".,;:!?“”", "--"}


@dataclass(frozen=True, slots=True)
class Example:
    window: Sequence[str]
    label: int
    evidence: Sequence[float] = ()

    def about(self, token: str) -> "Example":
        """The same surroundings with another word at the centre."""
        return replace(self, window=[*self.window[:LEFT], token, *self.window[LEFT + 1 :]])


def read(text: str, entries: Entries) -> Sentence:
    return Sentence(text, entries, entries.sites)


def as_chat(example: Example, rng: random.Random) -> Example:
    """Lower case, with much of the punctuation left out."""

    def typed(tokens: Sequence[str]) -> list[str]:
        return [token.lower() for token in tokens if token not in _PAUSES or rng.random() < 0.4]

    left, right = typed(example.window[:LEFT]), typed(example.window[LEFT + 1 :])
    # Without its full stop the window would seem to run on into words that it does not hold.
    padding = "" if example.window[-1] == "" else "<->"
    window = [*["<start>"] * (LEFT - len(left)), *left, example.window[LEFT].lower(), *right]
    return replace(example, window=window + [padding] * (RIGHT - len(right)))
