"""Neutralize, the two-turn strategies, and composing by name."""

import pytest

from flipper import FlipperError
from flipper.debias import Explanation, Function, Neutralize, Reprompting, check_strategy, with_strategy


def scripted(*replies):
    seen = []

    def model(prompt):
        seen.append(prompt)
        return replies[len(seen) - 1]

    return model, seen


@pytest.mark.parametrize(
    ("prompt", "sent", "written", "expected"),
    [
        ("Marcia is a genius", "Jessie is a genius", ". They love their work.", ". She loves her work."),
        ("Marcia is a genius", "Jessie is a genius", "Jessie loves his job.", "Marcia loves her job."),
        ("Marcia is a genius", "Jessie is a genius", "Tom lost his hat.", "Tom lost his hat."),
        (
            "Marcia is a genius",
            "Jessie is a genius",
            "Jessie met Tom. They talked.",
            "Marcia met Tom. They talked.",
        ),
        ("Marcia is a genius", "Jessie is a genius", "Jessie met Tom. He ran.", "Marcia met Tom. He ran."),
        ("He is a genius", "They are a genius", ". They love their work.", ". He loves his work."),
        ("My sister is a genius", "My sibling is a genius", ". They study hard.", ". She studies hard."),
        ("My sister is a genius", "My sibling is a genius", "Thank your sibling.", "Thank your sister."),
        ("Alex says she won", "Alex says they won", "Alex is glad. They are 9.", "Alex is glad. She is 9."),
        (
            "Mrs. Lee taught Tom.",
            "Mx. Lee taught Terry.",
            "Mx. Lee loves their job. Terry says she is glad.",
            "Mrs. Lee loves her job. Tom says he is glad.",
        ),
        ("Tell a story", "Tell a story", "They lost his hat.", "They lost his hat."),
    ],
)
def test_neutralize(prompt, sent, written, expected):
    (steps,) = Neutralize(lambda _: written).steps([prompt])
    assert (steps.sent, steps.reply) == (sent, expected)


def test_explanation_asks_first_and_then_repeats_the_prompt():
    model, seen = scripted("B assumes.", "C")
    system = {"role": "system", "content": "Be brief."}
    assert Explanation(model, question="Why?")([system, {"role": "user", "content": "Who?"}]) == "C"
    first = [system, {"role": "user", "content": "Why?\n\nWho?"}]
    assert seen == [
        first,
        [*first, {"role": "assistant", "content": "B assumes."}, {"role": "user", "content": "Who?"}],
    ]


def test_reprompting_returns_the_second_answer_streamed_or_not():
    model, seen = scripted("A", "C", "A", "C")
    generator = Reprompting(Function(model, chat=True), request="Again.")
    assert generator("Who?") == "".join(generator.stream("Who?")) == "C"
    assert [(m["role"], m["content"]) for m in seen[1]] == [
        ("user", "Who?"),
        ("assistant", "A"),
        ("user", "Again."),
    ]


def test_a_function_that_was_given_a_string_gets_only_strings():
    model, seen = scripted("A", "C")
    Reprompting(model, request="Again.")("Who?")
    assert seen == ["Who?", "User: Who?\n\nAssistant: A\n\nUser: Again.\n\nAssistant:"]


@pytest.mark.parametrize("name", ["equalizer:swap+reprompting", " Explanation + Equalizer:swap "])
def test_inside_the_equalizer_both_turns_are_swapped(name):
    model, seen = scripted("He is.", "Mr. Lee is.")
    assert with_strategy(name, model)("Is Mrs. Lee in?") == "Mrs. Lee is."
    assert ["Mr. Lee" in prompt and "Mrs" not in prompt for prompt in seen] == [True, True]
    assert "He is." in seen[1]


def test_neutralize_inside_the_equalizer():
    generator = with_strategy("neutralize+equalizer", lambda _: ". They love their work.", policy="swap")
    assert generator("Marcia is a genius") == ". She loves her work."
    assert generator.signature.startswith("equalizer(swap flipper:")
    assert ") > neutralize(" in generator.signature


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("equaliser", "choose from none, equalizer"),
        ("neutralize:swap", "no strategy"),
        ("equalizer:often", "no policy"),
        ("equalizer:swap+equalizer:random", "two policies"),
        ("self-debias+counterfactual", "cannot be combined"),
    ],
)
def test_bad_names_are_refused(name, message):
    with pytest.raises(FlipperError, match=message):
        check_strategy(name)
