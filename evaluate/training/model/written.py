"""Reads the model-labelled sentences in training/sentences. [word] flips and {word} stays."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from flipper._entries import Entries
from flipper._sentence import Sentence
from training.model.examples import read

FOLDER = Path(__file__).parent.parent / "sentences"
_MARK = re.compile(r"([\[{])([^\W\d_][\w'’]*)[\]}]")


def lines(name: str, *, held_out: bool) -> list[str]:
    """One line in ten is kept out of training, chosen by its hash so that new lines move no old ones."""
    every = (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in every if (zlib.crc32(line.encode()) % 10 == 0) == held_out]


def marked(name: str, entries: Entries, *, held_out: bool) -> Iterator[tuple[Sentence, int, bool]]:
    """Each marked token, with its sentence and whether it flips."""
    for line in lines(name, held_out=held_out):
        labels = {mark.start() - 2 * n: mark[1] == "[" for n, mark in enumerate(_MARK.finditer(line))}
        sentence = read(_MARK.sub(r"\2", line), entries)
        for i in range(len(sentence.tokens) - 2):
            if (flips := labels.get(sentence.start(i))) is not None:
                yield sentence, i, flips
