"""Gives each female name a male partner of like origin, rank, era and ambiguity."""

import importlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from .entries import Entry, Pair, commonest_first
from .lists import Lists
from .origins import ENGLISH
from .vectors import Matrix, Vectors

_BLOCK = 800  # pairs matched at once; the cost of matching is cubic


def pair_up(entries: Sequence[Entry], vectors: Vectors, lists: Lists) -> list[Pair]:
    """Pairs within each origin, then what is left within each region, then across the world."""
    free = {entry.key: entry for entry in entries if entry.gender != "u"}
    pairs = []
    for key, pin in lists.pinned.items():
        both_free = pin.gender == "f" and key in free and pin.partner in free
        if both_free and free[key].ambiguous == free[pin.partner].ambiguous:
            pairs.append((free.pop(key), free.pop(pin.partner)))
    scopes: tuple[Callable[[Entry], str], ...] = (
        lambda entry: entry.origin,
        lambda entry: (
            lists.origins[entry.origin].region if entry.origin else _region_of_unknown(entry, lists)
        ),
        lambda entry: "",
    )
    for scope in scopes:
        groups = defaultdict(list)
        for entry in sorted(free.values(), key=commonest_first):
            groups[entry.ambiguous, scope(entry)].append(entry)
        for group in groups.values():
            for female, male in _pair_group(group, vectors):
                pairs.append((free.pop(female.key), free.pop(male.key)))
    return pairs


def _region_of_unknown(entry: Entry, lists: Lists) -> str:
    return lists.origins[ENGLISH].region if "s" in entry.source else ""


def _pair_group(group: Sequence[Entry], vectors: Vectors) -> Iterator[Pair]:
    assign = importlib.import_module("scipy.optimize").linear_sum_assignment
    ranked = sorted(group, key=lambda entry: not entry.essential)
    females, males = ([entry for entry in ranked if entry.gender == gender] for gender in "fm")
    wanted = max(sum(entry.essential for entry in side) for side in (females, males))
    size = min(wanted, len(females), len(males))
    for start in range(0, size, _BLOCK):
        block = slice(start, min(start + _BLOCK, size))
        rows, columns = assign(_costs(females[block], males[block], start, vectors))
        yield from (
            (females[start + row], males[start + column]) for row, column in zip(rows, columns, strict=True)
        )


def _costs(females: Sequence[Entry], males: Sequence[Entry], first_rank: int, vectors: Vectors) -> Matrix:
    def gap(measure: Callable[[Entry], float]) -> Matrix:
        differences = np.subtract.outer([measure(e) for e in females], [measure(e) for e in males])
        return np.asarray(np.abs(differences), dtype=np.float64)

    # Rank, not frequency: men share fewer names, so the nth male name is commoner than the nth female one.
    ranks = np.log(np.arange(len(females)) + first_rank + 10)
    decades = np.nan_to_num(gap(lambda entry: entry.year or np.nan) / 10, nan=2)
    likeness = vectors.matrix([e.key for e in females]) @ vectors.matrix([e.key for e in males]).T
    costs: Matrix = (
        2 * np.subtract.outer(ranks, ranks) ** 2
        + 0.35 * np.minimum(decades, 6)
        + 0.8 * gap(lambda entry: float(entry.nickname))
        + gap(lambda entry: entry.word / 100)
        + gap(lambda entry: entry.surname / 100)
        + 0.03 * gap(lambda entry: len(entry.key))
        - 2.5 * likeness
    )
    return costs
