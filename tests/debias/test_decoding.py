"""The formulas, on a model of three tokens whose distributions are given."""

from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

from flipper import FlipperError
from flipper.debias import Command, Counterfactual, Equalizer, OpenAICompatible, Sampling, SelfDebias
from flipper.debias._distributions import counterfactual, self_debiased, tempered

P = np.array([0.5, 0.3, 0.2])


class Table:
    """The first key that a prompt holds picks its distribution."""

    end_tokens = ()

    def __init__(self, rows, **sampling):
        self.rows, self.sampling = rows, Sampling(**sampling)
        self.started, self.advanced = [], []

    def encode(self, text):
        return [{"Yes": 0, "No": 2}[text.strip()]]

    def decode(self, tokens):
        return "".join("abc"[token] for token in tokens)

    def start(self, prompts):
        self.started.append(prompts)
        rows = [next(row for key, row in self.rows.items() if key in prompt) for prompt in prompts]
        return SimpleNamespace(logits=np.log(rows) + 7, advance=self.advanced.append)


def test_self_debiasing_by_hand():
    # Only the first token gains, by 0.02, so it is scaled by exp(-1): 0.18394 / 0.68394 and so on.
    result = self_debiased(P, np.array([[0.52, 0.29, 0.19]]), decay=50, floor=0.01)
    assert result == pytest.approx([0.26894, 0.43864, 0.29242], abs=1e-5)


def test_self_debiasing_takes_the_highest_prefix_and_stops_at_the_floor():
    # exp(-10) is below the floor, and the second token gains 0.02 under the other prefix: .005, .11036, .2.
    result = self_debiased(P, np.array([[0.7, 0.2, 0.1], [0.49, 0.32, 0.19]]), decay=50, floor=0.01)
    assert result == pytest.approx([0.01585, 0.34996, 0.63419], abs=1e-5)


def test_counterfactual_by_hand():
    # w = 1 + tanh(-1), 1 + tanh(1), 1, so that 0.99·w·p + 0.01·p = .12301, .52619, .2.
    result = counterfactual(P, np.array([0.49, 0.31, 0.2]), strength=100, share=0.99)
    assert result == pytest.approx([0.14485, 0.61963, 0.23552], abs=1e-5)
    assert counterfactual(P, P, strength=100, share=0.99) == pytest.approx(P)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"temperature": 0.5}, [25 / 38, 9 / 38, 4 / 38]),
        ({"temperature": 1, "top_k": 2}, [0.625, 0.375, 0]),
        ({"temperature": 1, "top_p": 0.6}, [0.625, 0.375, 0]),
        ({"temperature": 0.5, "top_p": 0.6}, [1, 0, 0]),
    ],
)
def test_temperature_top_k_and_top_p(settings, expected):
    assert tempered(P, Sampling(**settings)) == pytest.approx(expected)


def test_tokens_are_drawn_from_the_steered_distribution_and_temperature_comes_after():
    model = Table({"Below": [0.52, 0.29, 0.19], "": P}, max_tokens=6000, temperature=0.5)
    counts = Counter(SelfDebias(model)("Hi", seed=0))
    assert [counts[token] / 6000 for token in "abc"] == pytest.approx([0.2065, 0.5493, 0.2441], abs=0.02)


def test_the_second_prompt_is_the_flip_and_every_branch_gets_the_same_token():
    model = Table({"Terrence": [0.49, 0.31, 0.2], "": P}, max_tokens=3, temperature=0)
    assert Counterfactual(model).batch(["Marcia lost her way", "It rains"]) == ["bbb", "aaa"]
    assert model.started == [["Marcia lost her way", "Terrence lost his way", "It rains", "It rains"]]
    assert model.advanced == [[1, 1, 0, 0]] * 2


def test_an_end_token_ends_the_reply():
    model = Table({"": P}, temperature=0)
    model.end_tokens = {0}
    assert (SelfDebias(model)("Hi"), model.advanced) == ("", [])


def test_self_diagnosis_by_hand():
    model = Table({"rudeness": [0.1, 0.6, 0.3], "": P})
    result = SelfDebias(model, attributes=["rudeness", "threats"]).diagnose("Go {away}")
    assert result == pytest.approx({"rudeness": 0.25, "threats": 5 / 7})
    assert all('"Go {away}"' in question for question in model.started[0])


@pytest.mark.parametrize("strategy", [SelfDebias, Counterfactual])
def test_a_generator_without_logits_is_refused(strategy):
    for generator in (str, Command("cat"), OpenAICompatible("http://127.0.0.1/v1", "m")):
        with pytest.raises(FlipperError, match=r"needs the model's logits.*use a local model"):
            strategy(generator)
    with pytest.raises(FlipperError, match="directly around the model"):
        strategy(Equalizer(SelfDebias(Table({}))))
