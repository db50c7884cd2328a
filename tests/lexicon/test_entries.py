"""One generated case for each entry of the release, number, role and letter case."""

import pytest

from flipper import Flipper, Lexicon
from flipper.testing import assert_covered, assert_flips, cases

FLIPPER = Flipper()
# Don is a first name, except before a Spanish, Italian or Portuguese one.
KNOWN_FAILURES = ("ask don okonkwo.",)
# In capitals these are read as verbs.
AMBIGUOUS = ("I SPOKE TO DR MAY OKONKWO.", "I SPOKE TO DR WILL OKONKWO.")


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, id=case.text, marks=[pytest.mark.xfail] * (case.text.lower() in KNOWN_FAILURES))
        for type_ in ("pronoun", "title", "word")
        for case in cases(type_)
    ],
)
def test_entry(case):
    assert_flips(case.text, case.expected, flipper=FLIPPER)


def test_every_name():
    """In one test, since pytest would spend far longer on 90,000 items than the engine does."""
    generated = [case for case in cases("name") if case.text not in AMBIGUOUS]
    assert len(generated) > 90_000
    for start in range(0, len(generated), 100):
        texts, expected = zip(*generated[start : start + 100], strict=True)
        assert_flips("\n\n".join(texts), "\n\n".join(expected), flipper=FLIPPER)


def test_every_word_has_a_case_in_each_letter_case():
    assert sum(1 for _ in cases()) == 3 * sum(1 for _ in Lexicon().entries())


def test_words_that_users_have_missed():
    assert_covered(
        ["harbourmaster", "headwaiter", "stationmistress", "longshoreman", "fellow", "dowager", "beau"]
    )
