"""Word vectors for names. Neighbours tend to share an origin, an era and a register."""

import importlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Matrix: TypeAlias = NDArray[np.float64]


class Vectors:
    def __init__(self, pipeline: Path, keys: Iterable[str]) -> None:
        """Reads the vectors of the capitalised keys from an unpacked spaCy pipeline."""
        hash_string = importlib.import_module("spacy.strings").hash_string
        rows = importlib.import_module("srsly").read_msgpack(pipeline / "vocab" / "key2row")
        self._table = np.load(pipeline / "vocab" / "vectors", mmap_mode="r")
        self._rows = {key: rows[code] for key in keys if (code := hash_string(key.title())) in rows}
        # All names point roughly one way; what tells them apart is left once that is taken out.
        self._centre = self._table[sorted(self._rows.values())].mean(axis=0)

    def __contains__(self, key: str) -> bool:
        return key in self._rows

    def matrix(self, keys: Sequence[str]) -> Matrix:
        """A unit-length row for each key; zeros for a key that has no vector."""
        matrix = np.zeros((len(keys), self._table.shape[1]))
        for index, key in enumerate(keys):
            if key in self._rows:
                row = self._table[self._rows[key]] - self._centre
                matrix[index] = row / (np.linalg.norm(row) or 1)
        return matrix
