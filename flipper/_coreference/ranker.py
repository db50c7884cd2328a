"""The trained ranker: boosted trees score each candidate, and a softmax compares them.

Walking hundreds of trees is slow in Python, so all are read at once (the QuickScorer method). Every leaf is
a bit of one big integer. A feature clears the leaves that need it to be absent, and the lowest bit left in
each tree's lane is then the leaf that a walk would reach.
"""

import math
import struct
from collections.abc import Iterable, Iterator
from functools import cache, reduce
from operator import getitem, or_

from flipper._tables import read_columns
from flipper._vocabulary import MODEL_FOLDER

FILE = "coreference.tsv"
MOST_LEAVES = 16
UNIT = 10_000
"""Leaves are integers, so that sums are the same everywhere, and this stands for 1.0."""
SEPARATOR = " | "


class Ranker:
    """A tree is its nodes in prefix order: a number, or a feature with its absent and present branches."""

    def __init__(self, trees: Iterable[str]) -> None:
        self._cleared: dict[str, int] = {}
        self._leaves: list[dict[int, int]] = []
        for tree in trees:
            self._leaves.append({})
            self._add(iter(tree.split(SEPARATOR)))
        self._lanes = struct.Struct(f"<{len(self._leaves)}H")
        self._ones = int.from_bytes(b"\1\0" * len(self._leaves), "little")

    def probabilities(self, rows: list[list[str]]) -> list[float]:
        scores = list(map(self._score, rows))
        best = max(scores)
        shares = [math.exp((score - best) / UNIT) for score in scores]
        total = sum(shares)
        return [share / total for share in shares]

    def _score(self, features: list[str]) -> int:
        cleared = reduce(or_, filter(None, map(self._cleared.get, features)), 0)
        # Adding one carries up to a lane's first live leaf. Nothing clears its last, so there is one.
        reached = (cleared + self._ones) & ~cleared
        return sum(
            map(getitem, self._leaves, self._lanes.unpack(reached.to_bytes(self._lanes.size, "little")))
        )

    def _add(self, nodes: Iterator[str]) -> int:
        """Read one branch of the last tree, and give the bits of its leaves."""
        node, leaves = next(nodes), self._leaves[-1]
        if not node[0].isalpha():
            bit = 1 << len(leaves)
            leaves[bit] = int(node)
            return bit
        absent = self._add(nodes)
        self._cleared[node] = self._cleared.get(node, 0) | absent << MOST_LEAVES * (len(self._leaves) - 1)
        return absent | self._add(nodes)


@cache
def load_ranker() -> Ranker:
    return Ranker(*read_columns(MODEL_FOLDER, FILE, "tree"))
