"""Writes the model as the plain files that flipper._vocabulary and flipper._network read."""

from base64 import b64encode
from pathlib import Path
from typing import Any

import torch

from flipper._network import HIDDEN_ONE, SECOND_ONE, WEIGHT_ONE
from flipper._vocabulary import ONE
from training.model.fit import Batch, Model
from training.model.words import Words

# The share of each kind of answer that the gate may get differently from the network. The hardest few of
# the model-labelled examples are ones that the network, too, gets right only by having seen them.
# A wrong pronoun costs the most, and a pronoun's gate settles plenty of cases even so.
_SLIPS_IN_TEXT = {"her": 0.0005, "his": 0.002, "noun": 0.002, "name": 0.002, "agrees": 0, "has": 0}
_SLIPS_IN_WRITTEN = 0.01


def write_vocabulary(folder: Path, words: Words, vectors: Any) -> None:
    data = (vectors * ONE).round().to(torch.int8).numpy()
    rows = zip(words.keys, words.usage, data, strict=True)
    lines = sorted(f"{key}\t{usage}\t{b64encode(vector.tobytes()).decode()}\n" for key, usage, vector in rows)
    _write(folder / "vocabulary.tsv", "".join(["word\tusage\tvector\n", *lines]).encode())


def gate_bounds(model: Model, question: str, text: Batch, written: Batch) -> tuple[float, float]:
    """The scores below and above which the gate may answer alone."""
    answers, in_text = model.answer(question, text.take(torch.randperm(len(text.labels))[:200_000]))
    slips = _SLIPS_IN_TEXT[question]
    _, in_written = model.answer(question, written)
    below = min(
        in_text[answers > 0].quantile(slips),
        in_written[written.labels == 1].quantile(_SLIPS_IN_WRITTEN),
    )
    above = max(
        in_text[answers < 0].quantile(1 - slips),
        in_written[written.labels == 0].quantile(1 - _SLIPS_IN_WRITTEN),
    )
    return min(float(below), 0), max(float(above), 0)


def write_network(path: Path, network: Any, bounds: tuple[float, float]) -> None:
    scaled = [
        torch.tensor(network.hidden.out_features),
        (torch.tensor(bounds) - network.gate.bias) * HIDDEN_ONE,
        network.gate.weight * WEIGHT_ONE,
        network.hidden.weight.T * WEIGHT_ONE,
        network.hidden.bias * HIDDEN_ONE,
        network.second.weight.T * WEIGHT_ONE,
        network.second.bias * SECOND_ONE,
        network.output.weight * WEIGHT_ONE,
        network.output.bias * WEIGHT_ONE,
    ]
    numbers = torch.cat([part.detach().flatten() for part in scaled]).round()
    _write(path, numbers.numpy().astype("<i4").tobytes())


def _write(path: Path, data: bytes) -> None:
    """Replace the file whole, since a running flipper has it mapped into memory."""
    partial = path.with_suffix(".partial")
    partial.write_bytes(data)
    partial.replace(path)
