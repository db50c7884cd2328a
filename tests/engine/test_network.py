"""The packed-integer network against the same sums done the plain way."""

import random
import struct
from pathlib import Path

import pytest

from flipper import _network as shape
from flipper._vocabulary import MODEL_FOLDER, ONE, load_vocabulary

WORDS = ["<start>", "", "gave", "Her", "flowers", "KING", "zzyzxly", "1998", "boy's", ",", "“", "🎉", "to"]


def layer(inputs, numbers, width):
    rows = [[next(numbers) for _ in range(width)] for _ in inputs]
    return [
        next(numbers) + sum(x * row[lane] for x, row in zip(inputs, rows, strict=True))
        for lane in range(width)
    ]


@pytest.mark.parametrize("path", sorted(Path(MODEL_FOLDER).glob("*.bin")), ids=lambda path: path.stem)
def test_packed_arithmetic_is_exact(path):
    vector = load_vocabulary().vectors.__getitem__
    network = shape.Network(str(path), vector)
    rng = random.Random(0)
    for _ in range(10):
        window = rng.choices(WORDS, k=len(shape.WIDTHS))
        evidence = rng.choices([0, 1], k=shape.EVIDENCE)
        size, *rest = (n for (n,) in struct.iter_unpack("<i", path.read_bytes()))
        numbers = iter(rest[2 + 3 * len(vector("")) :])  # past the gate
        inputs = [x for token, width in zip(window, shape.WIDTHS, strict=True) for x in vector(token)[:width]]
        hidden = layer(inputs + [ONE * x for x in evidence], numbers, size)
        second = layer([max(x, 0) >> shape.SHIFT for x in hidden], numbers, shape.SECOND)
        [output] = layer([max(x, 0) / shape.SECOND_ONE for x in second], numbers, 1)
        assert next(numbers, None) is None
        assert network.log_odds(window, evidence) == pytest.approx(output / shape.WEIGHT_ONE)
