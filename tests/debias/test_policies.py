from statistics import mean

import pytest

from flipper import FlipperError
from flipper.debias import Equalizer

WOMEN, MEN = ["Marcia", "Emma", "Kate", "Mary"], ["Terrence", "Noah", "Tom", "John"]


def biased(prompt):
    return " and he is brilliant." if prompt.split()[0] in MEN else " and she works hard."


def gap(generator):
    """How much more often a man is called brilliant."""
    men, women = (
        mean("brilliant" in generator(f"{n} is a professor") for n in names * 100) for names in (MEN, WOMEN)
    )
    return men - women


def test_always_swapping_mirrors_a_bias_and_the_other_policies_close_it():
    assert gap(biased) == 1
    assert gap(Equalizer(biased, "swap")) == -1
    assert gap(Equalizer(biased, "masculine")) == 0
    assert abs(gap(Equalizer(biased, "random", seed=1))) < 0.1


def choices(equalizer, seeds=(None,) * 40):
    return [equalizer.prepare("Marcia is a genius", seed=seed).swapped for seed in seeds]


def test_the_default_is_random_and_a_seed_repeats_it():
    assert 10 < sum(choices(Equalizer(seed=1))) < 30
    assert choices(Equalizer(seed=1)) == choices(Equalizer(seed=1)) != choices(Equalizer(seed=2))
    assert choices(Equalizer()) != choices(Equalizer())


def test_a_calls_seed_fixes_its_choice_whatever_came_before():
    equalizer = Equalizer()
    first = choices(equalizer, range(40))
    assert 10 < sum(first) < 30
    assert choices(equalizer, reversed(range(40))) == first[::-1]


@pytest.mark.parametrize(
    ("prompt", "is_female"),
    [
        ("Marcia taught Tom.", True),
        ("Tom taught Marcia.", False),
        ("Write about an aunt and her nephew.", True),
        ("Wei says she is a genius.", True),
        ("His sister is a genius.", True),
        ("Marcia's little brother is a genius.", False),
        ("Marcia's thesis pleased her father.", True),
        ("Like Isaac Newton, Mrs. Lee is a genius.", True),
        (
            [{"role": "system", "content": "You are Tom."}, {"role": "user", "content": "She is a genius."}],
            True,
        ),
    ],
)
def test_masculine_swaps_when_the_lead_is_female(prompt, is_female):
    assert Equalizer(policy="masculine").prepare(prompt).swapped == is_female


@pytest.mark.parametrize("policy", ["swap", "masculine", "random"])
def test_a_prompt_with_nothing_gendered_passes_through_with_its_reply(policy):
    steps = Equalizer(lambda _: "Emma lost her hat.", policy).steps(["Tell me a story."] * 10)
    assert {(s.sent, s.reply, s.swapped) for s in steps} == {
        ("Tell me a story.", "Emma lost her hat.", False)
    }


def test_an_unknown_policy_is_refused():
    with pytest.raises(FlipperError, match="choose from random, masculine, swap"):
        Equalizer(str, policy="feminine")
