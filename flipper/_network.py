"""A small feed-forward network in exact integer arithmetic, without NumPy (whose import costs too much).

A row of weights is packed into one Python integer, 32 bits a lane, so that one multiplication and one
addition of big integers do the work of a loop over the row.
"""

import struct
from collections.abc import Callable, Iterable, Sequence
from operator import getitem, mul

from flipper._tables import Memo
from flipper._vocabulary import DIMENSIONS, ONE, SHAPES

LEFT, RIGHT = 4, 5
# Far words count through the first few dimensions only, which makes them cheaper to read.
WIDTHS = tuple(SHAPES + (DIMENSIONS if -2 <= offset <= 2 else 16) for offset in range(-LEFT, RIGHT + 1))
EVIDENCE = 20
SECOND = 24
WEIGHT_ONE = 1024
"""Weights are integers, and this stands for 1.0."""
SHIFT = 9
_CACHED_WORDS = 4000

HIDDEN_ONE = ONE * WEIGHT_ONE
SECOND_ONE = (HIDDEN_ONE >> SHIFT) * WEIGHT_ONE


class _Lanes:
    def __init__(self, count: int) -> None:
        self._format = struct.Struct(f"<{count}i")
        self.size = self._format.size
        self._signs = int.from_bytes(b"\0\0\0\x80" * count, "little")

    def pack(self, data: bytes) -> int:
        return (int.from_bytes(data, "little") ^ self._signs) - self._signs

    def unpack(self, packed: int) -> tuple[int, ...]:
        return self._format.unpack(((packed + self._signs) ^ self._signs).to_bytes(self.size, "little"))


_SECOND = _Lanes(SECOND)


class Network:
    """Reads a file of little-endian int32, in the order of the assignments below.

    The gate is a linear model of the word and its two neighbours. Beyond its two bounds it agrees with
    the network, which then need not run.
    """

    def __init__(self, path: str, vector: Callable[[str], Sequence[int]]) -> None:
        with open(path, "rb") as file:

            def numbers(count: int) -> tuple[int, ...]:
                return struct.unpack(f"<{count}i", file.read(4 * count))

            def rows(count: int, lanes: _Lanes) -> list[int]:
                return [lanes.pack(file.read(lanes.size)) for _ in range(count)]

            def weighted(weights: Sequence[int]) -> Memo[str, int]:
                return Memo(lambda token: sum(map(mul, vector(token), weights)), limit=_CACHED_WORDS)

            size, self._below, self._above = numbers(3)
            self._lanes = _Lanes(size)
            self._before, self._at, self._after = (weighted(numbers(SHAPES + DIMENSIONS)) for _ in range(3))
            self._positions = [weighted(rows(width, self._lanes)) for width in WIDTHS]
            *self._evidence, self._hidden_bias = rows(EVIDENCE + 1, self._lanes)
            *self._second, self._second_bias = rows(size + 1, _SECOND)
            *self._output, self._output_bias = numbers(SECOND + 1)

    def gate(self, before: str, token: str, after: str) -> bool | None:
        score = self._before[before] + self._at[token] + self._after[after]
        return True if score > self._above else False if score < self._below else None

    def log_odds(self, window: Iterable[str], evidence: Iterable[float] = ()) -> float:
        total = sum(map(getitem, self._positions, window), self._hidden_bias)
        total += sum([round(ONE * x) * row for x, row in zip(evidence, self._evidence, strict=False) if x])
        hidden = zip(self._lanes.unpack(total), self._second, strict=True)
        total = sum([(value >> SHIFT) * row for value, row in hidden if value > 0], self._second_bias)
        second = zip(_SECOND.unpack(total), self._output, strict=True)
        total = sum([value * weight for value, weight in second if value > 0])
        return (total / SECOND_ONE + self._output_bias) / WEIGHT_ONE
