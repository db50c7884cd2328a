"""The command is called in this process, since importing pandas and gensim anew takes seconds."""

import random
import sys

import numpy as np
import pytest

from flipper.cli import main
from flipper.debias import Function

# Only "he" and "inventor" lean towards genius, and "she" is at a right angle to everything.
VECTORS = {
    "genius": [1, 0, 0, 0],
    "brilliant": [0.6, 0.8, 0, 0],
    "inventor": [0.8, 0, 0.6, 0],
    "he": [0.6, 0, 0, 0.8],
    "He": [0.6, 0, 0, 0.8],
    "she": [0, 0, 0, 1],
    "She": [0, 0, 0, 1],
    "walks": [0, 0, 2, 0],
    "reads": [0, 1, 1, 0],
}


@pytest.fixture
def vectors():
    return {word: np.array(vector, dtype=float) for word, vector in VECTORS.items()}


@pytest.fixture
def vector_file(tmp_path):
    path = tmp_path / "vectors.txt"
    rows = "".join(f"{word} {' '.join(map(str, vector))}\n" for word, vector in VECTORS.items())
    path.write_text(f"{len(VECTORS)} 4\n{rows}")
    return path


@pytest.fixture
def sexist(gender_of):
    """A model that makes inventors of men more often than of women."""

    def write(prompt):
        is_male = gender_of(prompt.split()[0].removesuffix("'s")) == "m"
        words = chance.choices(["inventor", "walks", "reads"], [4 if is_male else 1, 3, 3], k=12)
        return f". {'He' if is_male else 'She'} {' '.join(words)}."

    chance = random.Random(0)
    return Function(write)


class Study:
    def __init__(self, capsys, monkeypatch):
        self._capsys, self._monkeypatch = capsys, monkeypatch

    def run(self, *arguments):
        self._monkeypatch.setattr(sys, "argv", ["flipper", "study", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *self._capsys.readouterr()

    def output(self, *arguments):
        status, out, err = self.run(*arguments)
        assert status == 0, err
        return out

    def refusal(self, *arguments):
        status, out, err = self.run(*arguments)
        (line,) = err.splitlines()
        assert (status in (1, 2), out, line.startswith("flipper: ")) == (True, "", True)
        return line


@pytest.fixture
def study(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Study(capsys, monkeypatch)
