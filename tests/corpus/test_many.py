import json
from itertools import count, islice
from pathlib import Path

import pytest

from flipper import Flipper, FlipperError

CASES = [
    json.loads(line)["source"]
    for line in (Path(__file__).parents[1] / "data/cases-swap.jsonl").open(encoding="utf-8")
]
AWKWARD = [
    "",
    " ",
    "```\nhe\n```\nHe ran.",
    "```\nhe",
    "He ran.",
    "he or she and her " * 250,
    "He ran. It rained.",
]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"to": "neutral"},
        {"to": "male", "keep": ["Mr. Lee"]},
        {"only": ["Emma"]},
        {"name_map": {"Wei": "Anna"}},
    ],
    ids=str,
)
def test_each_text_gets_what_it_would_get_alone(options):
    flipper, texts = Flipper(**options), CASES + AWKWARD
    assert list(flipper.flip_many(texts)) == [flipper.flip(text) for text in texts]


def test_a_text_is_read_only_when_its_result_is_wanted():
    numbers = count()
    flipped = Flipper().flip_many(f"He has {number}." for number in numbers)
    assert list(islice(flipped, 2)) == ["She has 0.", "She has 1."]
    assert next(numbers) == 2


def test_a_name_source_is_asked_about_many_texts_at_once():
    class Source:
        def __init__(self):
            self.calls = []

        def genders(self, names):
            self.calls.append(list(names))
            return dict.fromkeys(names, "female")

    source = Source()
    flipper = Flipper(name_sources=[source])
    texts = [f"Aunt {name} said that she was late." for name in ("Zorvana", "Quillessa", "Zorvana")]
    flipped = list(flipper.flip_many(texts))
    assert source.calls == [["Zorvana", "Quillessa"]]
    assert flipped == [flipper.flip(text) for text in texts]
    assert "Zorvana" not in flipped[2]


@pytest.mark.parametrize("texts", ["He ran.", None, [None], [b"He ran."]], ids=repr)
def test_what_is_not_texts_is_refused(texts):
    with pytest.raises(FlipperError):
        list(Flipper().flip_many(texts))
