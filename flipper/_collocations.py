"""A second opinion on "her" and on 's: linear models of the exact words nearby (_ right away, _ known for).

The network generalises and this remembers, so together they err less than either.
"""

import os
from collections.abc import Container, Sequence
from functools import cache

from flipper._network import LEFT
from flipper._tables import SortedTable
from flipper._vocabulary import MODEL_FOLDER, load_vocabulary, read_token

FILES = {question: f"{question}-collocations.tsv" for question in ("her", "has")}
WEIGHT_ONE = 100


def patterns(window: Sequence[str], known: Container[str]) -> list[str]:
    a, b, _, c, d, e = (read_token(token, known)[0] for token in window[LEFT - 2 : LEFT + 4])
    return [
        *("_", f"{b} _", f"{a} {b} _", f"_ {c}", f"_ * {d}", f"_ {c} {d}", f"_ {c} {d} {e}"),
        *(f"{b} _ {c}", f"{b} _ * {d}", f"{b} _ {c} {d}"),
    ]


def log_odds(question: str, window: Sequence[str]) -> float:
    rows = map(_table(question).get, patterns(window, load_vocabulary()))
    return sum(int(row[1]) for row in rows if row) / WEIGHT_ONE


@cache
def _table(question: str) -> SortedTable:
    return SortedTable(os.path.join(MODEL_FOLDER, FILES[question]), block=4000)
