"""Gendered nouns that name God, a work or a thing, each beside a like sentence about a person."""

import pytest

from flipper import Flipper, flip


def changed(text):
    return [edit.old for edit in Flipper().explain(text).edits if edit.rule in ("name", "noun", "title")]


@pytest.mark.parametrize(
    ("stays", "flips", "word"),
    [
        ("They died for our Lord.", "They died for my Lord.", "Lord"),
        ("It went to the bosom of the divine Father.", "It went to dear Father.", "Father"),
        ("We have a Father in Heaven.", "We have a Father in Leeds.", "Father"),
        ("See Chap. IV for more.", "See the chap. Ask for more.", "chap"),
        ("Man the cannons!", "He is a man the police want.", "man"),
        ("'Run!' said Monks.", "'Run!' said the Monks.", "Monks"),
        ("Huntsman's tweet was deleted.", "The Huntsman's horn was lost.", "Huntsman"),
        ("Ask the parish priest.", "Ask the temple priest.", "priest"),
        ("The vast host marched on.", "The kind host marched on.", "host"),
        ("I play soprano saxophone.", "I know a soprano there.", "soprano"),
        ("We liked the film Waiting for Anna.", "We liked waiting for Anna.", "Anna"),
        ("They sailed aboard Clementine in May.", "They sailed with Clementine in May.", "Clementine"),
        ("Samuel was the friend of Frank Samuel.", "Samuel was the friend of Frank Berg.", "Samuel"),
    ],
)
def test_only_the_person_flips(stays, flips, word):
    assert word.lower() not in map(str.lower, changed(stays))
    assert word in changed(flips)


def test_a_name_after_a_particle_is_a_surname():
    assert "de Lafayette" in flip("The Marquis de Lafayette bowed.")


def test_a_named_mistress_in_factual_prose_is_a_lover():
    text = "In 1921 he left Leeds for Paris with his mistress Laura Berg, and he never came back to England."
    assert "her lover" in flip(text)
