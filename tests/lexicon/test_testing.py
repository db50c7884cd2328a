from dataclasses import dataclass

import pytest

from flipper import Flipper, FlipperError
from flipper.testing import assert_covered, assert_flips, assert_invariant, assert_round_trips


def message(assertion, *arguments, **options):
    with pytest.raises(AssertionError) as failure:
        assertion(*arguments, **options)
    return str(failure.value)


def test_covered(sample):
    assert_covered(["Aunt", "ladies'", "Mrs.", "mother-in-law", "hers", "Emma", "brogrammer"], lexicon=sample)
    assert "3 of 4 words" in (said := message(assert_covered, ["aunt", "brogrammer", "mark", "Wei"]))
    assert "brogrammer, mark, Wei" in said


def test_flips():
    assert_flips("He ran.", "They ran.", flipper=Flipper(to="neutral"))
    said = message(assert_flips, "He saw Wei.", "She saw Tom.")
    assert "at 8: 'Wei' instead of 'Tom'" in said
    assert "note:     'Wei': is a name for any gender" in said


def test_round_trips():
    assert_round_trips("She gave Emma her book.")
    said = message(assert_round_trips, ["Ask Mrs. Lee.", "He ran."])
    assert said.startswith("1 of 2 texts")
    assert "'Ms' instead of 'Mrs'" in said


@dataclass
class Scores:
    value: float


@pytest.mark.parametrize(
    "shape", [float, Scores, lambda x: [0, (x,)], lambda x: {"label": "a", "score": x}, lambda x: iter([x])]
)
def test_invariant_within_a_tolerance(shape):
    def score(text):
        return shape(0.5 + 0.25 * text.startswith("He"))

    assert_invariant(score, "He ran.", tolerance=0.25)
    said = message(assert_invariant, score, ["He ran.", "Nobody ran."], tolerance=0.2)
    assert said.startswith("1 of 1 texts got another answer from score")
    assert "0.25 apart, with a tolerance of 0.2" in said


@pytest.mark.parametrize(
    "function", [str.split, lambda text: "He" in text, lambda text: [0] * len(text), lambda _: float("nan")]
)
def test_no_tolerance_covers_another_label(function):
    assert "'She ran.' gave" in message(assert_invariant, function, "He ran.", tolerance=99)


def test_a_distance_of_ones_own():
    assert_invariant(str, "He ran.", distance=lambda a, b: abs(len(a) - len(b)), tolerance=1)
    assert "1 apart" in message(assert_invariant, str, "He ran.", distance=lambda a, b: abs(len(a) - len(b)))


def test_a_test_that_could_not_fail_is_refused():
    assert "nothing was tested" in message(assert_invariant, len, "It ran.")
    for call in (lambda: assert_covered([]), lambda: assert_invariant(len, "He.", tolerance=float("nan"))):
        with pytest.raises(FlipperError):
            call()
    with pytest.raises(FlipperError, match="either flipper or to"):
        assert_flips("He.", "She.", flipper=Flipper(), to="male")
