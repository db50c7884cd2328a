"""The second opinion on new names in books and factual prose, and names whose bearers are well known."""

from unittest.mock import patch

import pytest

from flipper import Flipper, _name_checker, flip

DOUBTED = (
    "The band toured France, Spain and Italy in 1987, and their third album, Virgil, sold poorly in Japan."
)
RECORD = "The Harbour Board met in Leeds in March 1921, with Judge Okafor in the chair. "


def names(text, **options):
    return [edit.old for edit in Flipper(**options).explain(text).edits if edit.rule == "name"]


def verdict(odds):
    return patch.object(_name_checker, "scores", return_value=_name_checker.Scores(odds, -9))


def test_the_checker_holds_back_a_name_that_the_rules_pass():
    explained = Flipper().explain(DOUBTED)
    assert explained.edits == ()
    assert [(note.text, note.rule) for note in explained.notes] == [("Virgil", "doubt")]
    with verdict(-9):
        assert names(DOUBTED) == ["Virgil"]


@pytest.mark.xfail(reason="the checker's doubt is too weak to outweigh a common name")
def test_a_record_label_with_a_common_name_stays():
    text = (
        "The band toured France, Spain and Italy, and their album, released on Virgil, sold poorly in Japan."
    )
    assert names(text) == []


def test_a_pin_overrules_the_checker():
    assert "album, Emma," in flip(DOUBTED, name_map={"Virgil": "Emma"})


@pytest.mark.parametrize(
    "text",
    [
        "Ask Virgil.",
        "I gave Virgil my keys, and you know how well that went for all of us.",
        "The report was written by Virgil and reviewed by the Finance Committee at its meeting on Monday.",
    ],
)
def test_everyday_prose_is_not_checked(text):
    with verdict(9):
        assert names(text) == ["Virgil"]


@pytest.mark.parametrize("name", ["Emma", "John", "James", "Mark", "Sarah"])
def test_common_names_have_the_benefit_of_the_doubt(name):
    assert names(f"{RECORD}The report was written by {name}.") == [name]


def test_a_likely_first_name_that_acts_is_not_checked():
    with verdict(9):
        assert names(f"{RECORD}Bryan said that he would resign.") == ["Bryan"]


def test_doubts_do_not_hide_a_character():
    book = "It rained. " * 60 + "They waited for Virgil. " * 6 + "Then Virgil laughed. They fed Virgil."
    with verdict(9):
        assert names(book) == ["Virgil"] * 2


def test_a_well_known_bearer_keeps_a_name_that_suits_them_after_the_flip():
    assert flip("Evelyn Waugh lost his hat.") == "Evelyn Waugh lost her hat."
    assert names("Evelyn Berg lost her hat.") == ["Evelyn"]
