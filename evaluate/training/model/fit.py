"""Trains the encoder and the networks together."""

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

# For each question: the size of the first hidden layer, and the dropout.
_NETWORKS = {
    "her": (96, 0.1), "his": (48, 0.15), "noun": (64, 0.25), "name": (64, 0.25),
    "agrees": (48, 0.3), "has": (32, 0.2),
}  # fmt: skip
# For each set: its examples in a step, and its weight in the loss.
_SETS = {
    ("her", "text"): (512, 4.0), ("her", "written"): (20, 0.25),
    ("his", "text"): (96, 1.0), ("his", "written"): (12, 0.15),
    ("noun", "text"): (80, 1.0), ("noun", "written"): (40, 0.5),
    ("name", "text"): (96, 1.0), ("name", "written"): (32, 0.5),
    ("agrees", "text"): (24, 0.2), ("agrees", "written"): (12, 0.2),
    ("has", "text"): (24, 0.2), ("has", "written"): (6, 0.1),
    ("tags", "text"): (128, 0.15),
}  # fmt: skip
_BATCH = [size for size, _ in _SETS.values()]
# The few model-labelled examples hold the hard cases and come round dozens of times. To keep the networks
# from learning them by heart, their words are often exchanged for similar ones.
_SIMILAR_WORD_RATE = {"text": 0.03, "written": 0.3}
_SIMILAR_WORDS = 6
_UNKNOWN_WORD_RATE = 0.04
_FUNCTION_WORDS = 200
_GATE_WEIGHT = 0.1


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
        self.networks = torch.nn.ModuleDict({name: Network(*shape) for name, shape in _NETWORKS.items()})
        index = {key: n for n, key in enumerate(words.keys)}
        self._stand_ins = torch.tensor([index[stand_in(k)] if k.isalpha() else index[k] for k in words.keys])

        def code(token: str) -> list[int]:
            key, shape = read_token(token, index)
            return [index[key], *shape]

        self._codes = Memo(code, limit=10**6)

    def encode(self, examples: Sequence[Example]) -> Batch:
        codes = torch.tensor(
            [[self._codes[token] for token in e.window] for e in examples], dtype=torch.int32
        )
        evidence = torch.zeros(len(examples), EVIDENCE)
        given = torch.tensor([list(map(float, e.evidence)) for e in examples])
        evidence[:, : given.shape[1]] = given
        return Batch(
            codes[..., 0], codes[..., 1:].bool(), evidence, torch.tensor([int(e.label) for e in examples])
        )

    def fit(self, sets: Mapping[tuple[str, str], Batch], steps: int) -> None:
        similar = self._similar_words()
        modules = torch.nn.ModuleList([self.encoder, self.networks]).train()
        optimiser = torch.optim.AdamW(modules.parameters(), weight_decay=0.1, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps, pct_start=0.1)
        for _ in trange(steps, disable=None):
            batches = [
                sets[key].take(torch.randint(len(sets[key].labels), (n,))) for key, (n, _) in _SETS.items()
            ]
            words = self._disturbed(torch.cat([batch.words for batch in batches]), similar)
            shapes = torch.cat([batch.shapes for batch in batches])
            vectors = torch.cat([shapes, self.encoder(words)], dim=2).split(_BATCH)
            losses = [self._loss(key, b, v) for key, b, v in zip(_SETS, batches, vectors, strict=True)]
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

    def _similar_words(self) -> Any:
        """For each of the commoner words, its nearest neighbours among them."""
        features = torch.nn.functional.normalize(self.encoder.features[:25_000])
        nearest = [
            (part @ features.T).topk(_SIMILAR_WORDS + 1).indices[:, 1:] for part in features.split(2000)
        ]
        return torch.cat(nearest)

    def _disturbed(self, words: Any, similar: Any) -> Any:
        """Exchange some words, and hide a few, which teaches the stand-ins for unlisted words."""
        rates = torch.tensor([_SIMILAR_WORD_RATE[source] for _, source in _SETS]).repeat_interleave(
            torch.tensor(_BATCH)
        )
        is_content = words > _FUNCTION_WORDS
        exchanged = is_content & (words < len(similar)) & (torch.rand(words.shape) < rates[:, None])
        # The verb before stays too: words like "give" take two objects, and their neighbours may not.
        exchanged[:, LEFT - 1 : LEFT + 1] = False
        # So does the noun after "her", where it matters whether it needs a determiner.
        exchanged[: sum(_BATCH[:2]), LEFT + 1] = False
        others = similar[words.clamp(max=len(similar) - 1), torch.randint(_SIMILAR_WORDS, words.shape)]
        words = torch.where(exchanged, others, words)
        chance = _UNKNOWN_WORD_RATE * is_content
        chance[-_BATCH[-1] :, LEFT] = 0.4  # so that tags are learned from the surroundings too
        return torch.where(torch.rand(words.shape) < chance, self._stand_ins[words], words)

    def _loss(self, key: tuple[str, str], batch: Batch, vectors: Any) -> Any:
        question, weight = key[0], _SETS[key][1]
        if question == "tags":
            taggers = [self.networks["noun"], self.networks["name"]]
            guesses = [network.tagger(network.read(vectors, batch.evidence)) for network in taggers]
            return weight * sum(cross_entropy(guess, batch.labels) for guess in guesses)
        answer, gate = self.networks[question](vectors, batch.evidence)
        labels = batch.labels.float()
        return weight * (binary_loss(answer, labels) + _GATE_WEIGHT * binary_loss(gate, labels))
