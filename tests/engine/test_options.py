import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from flipper import Flipper, FlipperError, flip

TEXT = "Mrs. Lee gave her daughter Emma her old bike."


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "Mr. Lee gave his son Noah his old bike."),
        ({"names": False}, "Mr. Lee gave his son Emma his old bike."),
        ({"nouns": False}, "Mr. Lee gave his daughter Noah his old bike."),
        ({"titles": False}, "Mrs. Lee gave his son Noah his old bike."),
        ({"to": "female"}, TEXT),
        ({"to": "male"}, "Mr. Lee gave his son Noah his old bike."),
        ({"name_map": {"emma": "tom"}}, "Mr. Lee gave his son Tom his old bike."),
        ({"name_map": {"Emma": "Tom"}, "names": False}, "Mr. Lee gave his son Tom his old bike."),
        ({"keep": ["mrs. LEE", "Emma"]}, "Mrs. Lee gave his son Emma his old bike."),
        ({"keep": "her daughter"}, "Mr. Lee gave her daughter Noah his old bike."),
    ],
)
def test_options(options, expected):
    assert flip(TEXT, **options) == expected


@pytest.mark.parametrize(
    ("phrase", "source", "expected"),
    [
        ("the old man", "He saw The Old\r\n  man.", "She saw The Old\r\n  man."),
        ("man", "The man and the fireman", "The man and the firewoman"),
        ("king's men", "All the king’s men ran.", "All the king’s men ran."),
        ("Stop! Or He Shoots", "He saw Stop! Or he shoots twice.", "She saw Stop! Or he shoots twice."),
        ("his (own)", "on his (own) time", "on his (own) time"),
        ("earl", "He is an earl.", "She is an earl."),
    ],
)
def test_keep_matches_whole_words_however_they_are_typed(phrase, source, expected):
    assert flip(source, keep=[phrase]) == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"to": "them"}, "choose from opposite, male, female"),
        ({"names": "no"}, "True or False"),
        ({"seed": "1"}, "whole number"),
        ({"name_map": ["Emma"]}, "give a mapping"),
        ({"name_map": {"Emma Lee": "Tom"}}, "one first name at a time"),
        ({"name_map": {"Emma": " "}}, "give a name"),
        ({"name_map": {"Emma": "Tom", "EMMA": "Bob"}}, "choose one"),
        ({"keep": [""]}, "1 to 200 characters"),
        ({"keep": ["he " * 100]}, "1 to 200 characters"),
        ({"keep": 3}, "keep has 3"),
        ({"lexicon": "1999"}, "no lexicon release"),
    ],
)
def test_bad_options_are_refused_with_a_remedy(options, message):
    with pytest.raises(FlipperError, match=message):
        Flipper(**options)


@pytest.mark.parametrize(("value", "message"), [(b"he", "decode it"), (None, "pass a str")])
def test_only_text_is_flipped(value, message):
    with pytest.raises(FlipperError, match=message):
        flip(value)


def test_a_flipper_is_an_immutable_value():
    pins = {"Emma": "Tom"}
    flipper = Flipper(name_map=pins, seed=2)
    pins["Emma"] = "Bob"
    copy = pickle.loads(pickle.dumps(flipper))
    assert (copy, hash(copy), copy.flip("Ask Emma.")) == (flipper, hash(flipper), "Ask Tom.")
    assert len(pickle.dumps(flipper)) < 1000
    with pytest.raises(AttributeError):
        flipper.to = "male"


OPTIONS = [
    {},
    {"to": "male"},
    {"to": "female"},
    {"names": False},
    {"nouns": False, "titles": False},
    {"seed": 1},
    {"name_map": {"Emma": "Tom"}},
    {"keep": ["old\nbike", "daughter"]},
]


def test_the_signature_is_one_line_that_tells_options_apart():
    signatures = {Flipper(**options).signature for options in OPTIONS}
    assert len(signatures) == len(OPTIONS)
    assert all(line.startswith("flipper:") and "|model:" in line and "\n" not in line for line in signatures)


def test_threads_with_different_options_do_not_disturb_each_other(table):
    text = " ".join(f"{TEXT} Then {row['name']} Berg thanked him." for row in table("names")[::150])
    with ThreadPoolExecutor(len(OPTIONS)) as pool:
        together = list(pool.map(lambda options: flip(text, **options), OPTIONS))
    assert together == [flip(text, **options) for options in OPTIONS]
    assert len(set(together)) == len(OPTIONS)
