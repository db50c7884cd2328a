"""What the decoding strategies need from a model: its next-token logits."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from flipper import FlipperError
from flipper.debias._prompts import Prompt

# A NumPy array. NumPy is not a core dependency.
Array = Any


@dataclass(frozen=True, kw_only=True)
class Sampling:
    """A temperature of 0 takes the likeliest token. By default neither top-k nor top-p cuts anything off."""

    max_tokens: int = 80
    temperature: float = 0.9
    top_k: int = 0
    top_p: float = 1.0

    def __post_init__(self) -> None:
        if not (self.max_tokens >= 1 and 0 <= self.temperature < 1e3 and self.top_k >= 0):
            raise FlipperError("max_tokens must be 1 or more, top_k 0 or more, and temperature 0 to 1000")
        if not 0 < self.top_p <= 1:
            raise FlipperError("top_p must be above 0 and at most 1")


class Decoding(Protocol):
    """A batch of texts being written. It holds the model's key-value cache."""

    @property
    def logits(self) -> Array:
        """For the next token: a row for each prompt, and a column for each token of the vocabulary."""

    def advance(self, tokens: Sequence[int]) -> None:
        """Append one token to each text."""


@runtime_checkable
class LogitModel(Protocol):
    """`LocalModel` is one. Any object with these members serves `SelfDebias` and `Counterfactual`."""

    @property
    def sampling(self) -> Sampling: ...

    @property
    def end_tokens(self) -> Collection[int]: ...

    def encode(self, text: str) -> list[int]: ...

    def decode(self, tokens: Sequence[int]) -> str:
        """The text of a reply's tokens. That of more tokens must start with that of fewer."""

    def start(self, prompts: Sequence[Prompt]) -> Decoding: ...
