import json
import pickle
from pathlib import Path

import pytest

from flipper import FlipperError
from flipper.debias import Equalizer, State

SAMPLE = Path(__file__).with_name("states") / "1.json"
REPLY = "Mr. Lee told Tom that he and your dad were right."
EXPECTED = "Mrs. Lee told Marcia that she and your mum were right."


def prepared(prompt="Mrs. Lee, my mum, taught Marcia."):
    return Equalizer(policy="swap", name_map={"Marcia": "Tom"}, keep=["Queen Street"]).prepare(prompt)


def test_the_sample_of_version_1_opens_whole():
    state = State.from_json(SAMPLE.read_bytes())
    assert (state.prompt, state.swapped) == ("Mr. Lee, my dad, taught Tom.", True)
    assert state.flip_back(REPLY) == EXPECTED
    assert json.loads(state.to_json()) == json.loads(SAMPLE.read_bytes())


@pytest.mark.parametrize(
    "prompt", ["Zoë’s aunt \ud83d", "No gender.", [{"role": "user", "content": "Ask her."}]]
)
def test_it_survives_json_and_pickle(prompt):
    state = prepared(prompt)
    assert state.to_json().isascii()
    assert State.from_json(state.to_json()) == state == pickle.loads(pickle.dumps(state))


def test_one_state_serves_several_replies():
    state = prepared()
    assert [state.flip_back(REPLY), state.flip_back("He did."), state.flip_back(REPLY)] == [
        EXPECTED,
        "She did.",
        EXPECTED,
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "upgrade flipper"),
        ({"format": "other"}, "not an Equalizer's state"),
        ({"prompt": "Another text altogether, and longer."}, "damaged"),
        ({"edits": [[[0, "3", "Mrs", "Mr", "title"]]]}, "damaged"),
        ({"edits": []}, "damaged"),
        ({"people": [["both", None, None, None, None, None]]}, "damaged"),
        ({"swapped": "no"}, "damaged"),
        ({"lexicon": ["1999.1"]}, "1999.1"),
    ],
)
def test_a_state_that_does_not_fit_is_refused(change, message):
    with pytest.raises(FlipperError, match=message):
        State.from_json(json.dumps({**json.loads(SAMPLE.read_bytes()), **change}))


@pytest.mark.parametrize("text", [b"", b"[]", b"\xff", SAMPLE.read_bytes()[:100]])
def test_what_is_no_state_is_refused(text):
    with pytest.raises(FlipperError, match="not an Equalizer's state"):
        State.from_json(text)
