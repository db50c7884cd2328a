"""The trainable twin of flipper._network, and the encoder that gives each word its vector."""

from typing import Any

import torch
from torch import nn

from flipper._network import EVIDENCE, LEFT, SECOND, WIDTHS
from flipper._vocabulary import DIMENSIONS, SHAPES
from training.model.tag_examples import CLASSES

# The commonest words also get free parameters. The rest are placed by their features alone, so a word
# that the training text lacks still lands beside the words that behave like it.
_OWN_VECTORS = 2500


class Encoder(nn.Module):
    def __init__(self, features: Any) -> None:
        super().__init__()
        self.features = torch.from_numpy(features)
        width = features.shape[1]
        self.layers = nn.Sequential(nn.Linear(width, 160), nn.GELU(), nn.Linear(160, DIMENSIONS))
        self.own = nn.Embedding(_OWN_VECTORS + 1, DIMENSIONS, padding_idx=_OWN_VECTORS)
        nn.init.zeros_(self.own.weight)

    def forward(self, words: Any) -> Any:
        unique, places = words.unique(return_inverse=True)
        vectors = self.layers(self.features[unique]) + self.own(unique.clamp(max=_OWN_VECTORS))
        return nn.functional.embedding(places, vectors.tanh())


class Network(nn.Module):
    def __init__(self, size: int, dropout: float) -> None:
        super().__init__()
        self.gate = nn.Linear(3 * (SHAPES + DIMENSIONS), 1)
        self.hidden = nn.Linear(sum(WIDTHS) + EVIDENCE, size)
        self.second = nn.Linear(size, SECOND)
        self.output = nn.Linear(SECOND, 1)
        self.tagger = nn.Linear(size, len(CLASSES))
        self.dropout = nn.Dropout(dropout)

    def read(self, vectors: Any, evidence: Any) -> Any:
        inputs = torch.cat([vectors[:, n, :width] for n, width in enumerate(WIDTHS)], dim=1)
        return self.hidden(torch.cat([self.dropout(inputs), evidence], dim=1)).relu()

    def forward(self, vectors: Any, evidence: Any) -> tuple[Any, Any]:
        """The network's log-odds and the gate's."""
        answer = self.output(self.second(self.read(vectors, evidence)).relu())
        return answer.squeeze(1), self.gate(vectors[:, LEFT - 1 : LEFT + 2].flatten(1)).squeeze(1)
