from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flipper import FlipperError
from flipper.debias import Equalizer, Neutralize

BITS = [
    *"Terrence|Marcia|Mrs. Lee|Mr. Lee|Miss Lee|Isaac Newton".split("|"),
    *"her|his|He's|mum|dad|authoress|James'|an uncle".split("|"),
    *[
        " ",
        " ",
        " ",
        ". ",
        "\n",
        "\r\n",
        "```",
        "```json\n",
        '{"',
        '": "',
        '"}',
        "\\n",
        "\\",
        "x = ",
        "İ",
        "😀",
    ],
    "and so on " * 35,
]
texts = st.lists(st.sampled_from(BITS), min_size=1, max_size=25).map("".join)


@settings(max_examples=120)
@given(texts, texts, st.lists(st.integers(0, 400)), st.sampled_from([Equalizer, Neutralize]))
def test_where_the_chunks_are_cut_never_shows(prompt, reply, cuts, strategy):
    options = {"policy": "swap"} if strategy is Equalizer else {}
    chunks = [reply[a:b] for a, b in pairwise([0, *sorted(cuts), 10_000])]
    whole = strategy(lambda _: reply, **options)(prompt)
    assert "".join(strategy(lambda _: iter(chunks), **options).stream(prompt)) == whole
    assert "".join(strategy(lambda _: iter(reply), **options).stream(prompt)) == whole


@settings(max_examples=120)
@given(texts)
def test_any_echo_is_exact(prompt):
    assert "".join(Equalizer(iter, "swap").stream(prompt)) == prompt
    assert "".join(Neutralize(iter).stream(prompt)) == prompt


def test_a_sentence_is_given_as_soon_as_it_ends():
    stream = Equalizer(policy="swap").prepare("Marcia is a genius").stream()
    assert [stream.feed(chunk) for chunk in ("Terr", "ence won", ". ", "He")] == ["", "", "Marcia won. ", ""]
    assert (stream.close(), stream.close()) == ("She", "")
    with pytest.raises(FlipperError, match="closed"):
        stream.feed("more")


@pytest.mark.parametrize("unit", ["x", "so ", "`", '{"a":', "\n", "```\nx", "Mr. ", "Newton and "])
def test_little_is_held_back_whatever_comes(unit):
    stream = Equalizer(policy="swap").prepare("Marcia is a genius").stream()
    held = 0
    for _ in range(6000 // len(unit)):
        held += len(unit) - len(stream.feed(unit))
        assert held <= 2100
