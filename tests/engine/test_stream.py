import tracemalloc

import pytest

from flipper import Edit, Flipper, FlipperError, flip


def test_a_sentence_comes_out_as_soon_as_it_ends():
    stream = Flipper().stream()
    assert stream.feed("I gave her") == ""
    assert stream.feed(" book to him. He") == "I gave his book to her. "
    assert stream.close() == "She"


def test_a_closed_stream_takes_no_more():
    stream = Flipper().stream()
    assert (stream.feed("he") + stream.close(), stream.close()) == ("she", "")
    with pytest.raises(FlipperError, match="closed"):
        stream.feed("he")


@pytest.mark.parametrize(
    ("context", "text", "expected"),
    [
        ("He worked at Burger", " King with her.", " King with him."),
        ("Laura James won. ", "James thanked her.", "James thanked him."),
        ("He pasted:\n```\n", "he = 1\n```\nHe left.", "he = 1\n```\nShe left."),
        ("Look at t", "he man.", "he woman."),
    ],
)
def test_context_is_read_but_not_given_back(context, text, expected):
    stream = Flipper().stream(context=context)
    assert stream.feed(text) + stream.close() == expected


def test_offsets_count_from_the_end_of_the_context():
    edits = []
    stream = Flipper().stream(context="She came. ", on_edit=edits.append)
    stream.feed("İß 🎉 he left. ")
    assert edits == [Edit(5, 7, "he", "she", "pronoun")]


def test_a_sentence_that_never_ends_loses_no_context():
    piece = "she lost her keys so the boys gave her an earl's coat and "
    assert flip(piece * 300) == flip(piece) * 300


@pytest.mark.parametrize(
    "unit",
    ["x", "a.", "a@", "/", "`", "her ", "he or ", "A. ", "<a ", "Emma ", "Mr. ", "'", "\n", "-", "a_", "\\"],
)
def test_long_runs_flow_through_without_piling_up(unit):
    """What is held back is bounded, and so is the work done on it, which is what keeps time linear."""
    stream, chunk = Flipper().stream(), unit * (5000 // len(unit))
    assert all([stream.feed(chunk) for _ in range(12)])  # noqa: C419 - every chunk must be fed
    assert len(stream.close()) < 4000


def test_memory_stays_flat_however_many_people_appear(monkeypatch):
    monkeypatch.setattr("flipper._people._MOST_REMEMBERED", 100)
    stream = Flipper().stream()
    monkeypatch.setattr(stream._reader._sites, "_limit", 100)

    def held_after(batch):
        stream.feed("".join(f"Mr. X{batch}x{n} sat down. " for n in range(3000)))
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        sizes = [held_after(batch) for batch in range(4)]
    finally:
        tracemalloc.stop()
    assert sizes[-1] - sizes[0] < 200_000
