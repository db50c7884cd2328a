"""Trains the encoder and the four networks together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch.nn.functional import binary_cross_entropy_with_logits as binary_loss
from torch.nn.functional import cross_entropy
from tqdm import trange

from flipper._network import EVIDENCE, LEFT
from flipper._tables import Memo
from flipper._vocabulary import read_token, stand_in
from training.model.examples import Example
from training.model.networks import Encoder, Network
from training.model.words import Words

_DROPOUT = {"her": 0.05, "his": 0.1, "noun": 0.15, "name": 0.15}
# Examples in each step. The few model-labelled ones, which hold the hard cases, come round far more often.
_BATCH = {
    ("her", "text"): 448, ("her", "written"): 24,
    ("his", "text"): 96, ("his", "written"): 12,
    ("noun", "text"): 64, ("noun", "written"): 32,
    ("name", "text"): 96, ("name", "written"): 24,
    ("tags", "text"): 160,
}  # fmt: skip
_UNKNOWN_WORD_RATE = 0.03
_GATE_WEIGHT = 0.1
_TAG_WEIGHT = 0.15


@dataclass(frozen=True)
class Batch:
    words: Any
    shapes: Any
    evidence: Any
    labels: Any

    def take(self, rows: Any) -> "Batch":
        return Batch(self.words[rows], self.shapes[rows], self.evidence[rows], self.labels[rows])


class Model:
    def __init__(self, words: Words) -> None:
        self.encoder = Encoder(words.features)
        self.networks = torch.nn.ModuleDict({name: Network(rate) for name, rate in _DROPOUT.items()})
        index = {key: n for n, key in enumerate(words.keys)}
        self._stand_ins = torch.tensor([index[stand_in(k)] if k.isalpha() else index[k] for k in words.keys])

        def code(token: str) -> list[int]:
            key, shape = read_token(token, index)
            return [index[key], *shape]

        self._codes = Memo(code, limit=10**6)

    def encode(self, examples: Sequence[Example]) -> Batch:
        codes = torch.tensor([[self._codes[token] for token in e.window] for e in examples], dtype=torch.int32)
        evidence = torch.zeros(len(examples), EVIDENCE)
        given = torch.tensor([list(map(float, e.evidence)) for e in examples])
        evidence[:, : given.shape[1]] = given
        return Batch(codes[..., 0], codes[..., 1:].bool(), evidence, torch.tensor([int(e.label) for e in examples]))

    def fit(self, sets: Mapping[tuple[str, str], Batch], steps: int) -> None:
        modules = torch.nn.ModuleList([self.encoder, self.networks]).train()
        optimiser = torch.optim.AdamW(modules.parameters(), weight_decay=0.1, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps, pct_start=0.1)
        for _ in trange(steps, disable=None):
            batches = [sets[key].take(torch.randint(len(sets[key].labels), (n,))) for key, n in _BATCH.items()]
            words = self._with_unknowns(torch.cat([batch.words for batch in batches]))
            shapes = torch.cat([batch.shapes for batch in batches])
            vectors = torch.cat([shapes, self.encoder(words)], dim=2).split(list(_BATCH.values()))
            losses = [self._loss(key, b, v) for key, b, v in zip(_BATCH, batches, vectors, strict=True)]
            optimiser.zero_grad()
            torch.stack(losses).sum().backward()
            optimiser.step()
            schedule.step()
        modules.eval()

    def answer(self, question: str, batch: Batch) -> tuple[Any, Any]:
        """The log-odds of the network and of its gate."""
        with torch.no_grad():
            vectors = torch.cat([batch.shapes, self.encoder(batch.words)], dim=2)
            network, gate = self.networks[question](vectors, batch.evidence)
        return network, gate

    def _with_unknowns(self, words: Any) -> Any:
        """Hide a few words, the rarer ones more often, which teaches the stand-ins for unlisted words."""
        chance = torch.where(words > 2000, 2 * _UNKNOWN_WORD_RATE, _UNKNOWN_WORD_RATE * (words > 200))
        chance[-_BATCH["tags", "text"] :, LEFT] = 0.4
        return torch.where(torch.rand(words.shape) < chance, self._stand_ins[words], words)

    def _loss(self, key: tuple[str, str], batch: Batch, vectors: Any) -> Any:
        question, source = key
        if question == "tags":
            taggers = [self.networks["noun"], self.networks["name"]]
            guesses = [network.tagger(network.read(vectors, batch.evidence)) for network in taggers]
            return _TAG_WEIGHT * sum(cross_entropy(guess, batch.labels) for guess in guesses)
        answer, gate = self.networks[question](vectors, batch.evidence)
        labels = batch.labels.float()
        loss = binary_loss(answer, labels) + _GATE_WEIGHT * binary_loss(gate, labels)
        return loss * (3 if question == "her" else 1) * (1 if source == "text" else 0.15 if question == "her" else 0.5)
