import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flipper import Flipper, flip
from flipper.formats._tables import layout
from flipper.formats._tables.lines import flip_lines
from flipper.formats._tables.recipe import Recipe

TEXT = ("--field", "text")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "marked",
    [
        '{"he":1.10, "text" : "«He|She» ran.","n":1e400,"big":' + "9" * 5000 + "}\n",
        '\ufeff{"text": "caf\\u00E9 \\/ \\ud83d\\ude00 \\ud83d\\n«He|She» said \\"«he|she» ran\\"."}',
        '{"a": {"text": "he"}, "b": "text", "text": "«He|She» ran.\u2028«He|She» sat."}\n',
        '{"a": {"text": "He ran."}, "t\\u0065xt": "«He|She» sat."}\n',
        '{"x": "he"}\n\n {"text": null}\n{"text": ""}\n{"text": 1}\n{}\n{"text": ["«He|She» ran.", null]}\n',
        '{"text": "«\\u0048e|She» ran."}\n',
        "\n",
    ],
)
def test_only_the_field_changes(flipper, marked, newline):
    flipper.check("a.jsonl", marked.replace("\n", newline), *TEXT)


@pytest.mark.parametrize(
    ("fields", "marked"),
    [
        (
            ["m[].c"],
            '{"m": [{"r": "he", "c": "«He|She» ran."}, {"c": null}, [], {"c": "«He|She» sat."}], "c": "he"}',
        ),
        (["m.c"], '{"m": [{"c": "«He|She» ran."}]}'),
        (["m[1].c"], '{"m": [{"c": "He ran."}, {"c": "«He|She» sat."}]}'),
        (["a.b"], '{"a.b": "«He|She» ran.", "a": {"b": "«He|She» sat."}}'),
        (
            ["m[].c", "m[].c[].text"],
            '{"m": [{"c": "«He|She» ran."}, {"c": [{"text": "«He|She» sat.", "u": "he"}]}]}',
        ),
    ],
)
def test_paths(flipper, fields, marked):
    flipper.check("a.jsonl", marked, *(part for field in fields for part in ("--field", field)))


@pytest.mark.parametrize("name", ['Al "Bo" \\', "Zoë"])
def test_a_name_stays_text_and_ascii_stays_ascii(flipper, name):
    flipped = flipper.flipped("a.jsonl", '{"text": "John ran."}', *TEXT, "--name", f"John={name}")
    assert (json.loads(flipped), flipped.isascii()) == ({"text": f"{name} ran."}, True)


def test_a_field_may_first_come_late(flipper):
    flipper.check("a.jsonl", '{"other": "He ran."}\n' * 5000 + '{"text": "«He|She» ran."}\n', *TEXT)


def test_an_unknown_field_is_refused_with_those_that_exist(flipper):
    line = flipper.refusal(
        "a.jsonl", '{"id": 1, "m": [{"c": "He"}]}\n{"text": "He"}\n', *TEXT, "--field", "m[].x"
    )
    assert line == "flipper: a.jsonl: there is no field 'm[].x'; its fields are id, m[].c, text"


@pytest.mark.parametrize(
    "row",
    [
        '{"text": "He ran."',
        '["He ran."]',
        '{"text": "He"},',
        '{"text": {"a": "He"}}',
        '{"a":' + "[" * 100_000,
    ],
    ids=lambda row: row[:25],
)
def test_a_broken_row_stops_the_run_or_is_passed_through(flipper, row):
    marked = '{"text": "«He|She» ran."}\n' * 3000 + f"\n{row}\n" + '{"text": "«He|She» sat."}\n'
    assert "a.jsonl: line 3002: " in flipper.refusal("a.jsonl", marked, *TEXT)
    flipper.check("a.jsonl", "\n".join(marked.split("\n")[2999:]), *TEXT, "--keep-broken")
    assert "line 3: " in flipper.errors
    assert flipper.errors.endswith("1 broken row passed through\n")


def test_a_row_past_the_limit_is_refused(flipper, monkeypatch):
    monkeypatch.setattr(layout, "LONGEST_ROW", 100_000)
    assert "longer than 100,000" in flipper.refusal("a.jsonl", json.dumps({"text": "x" * 300_000}), *TEXT)


TEXTS = st.lists(
    st.sampled_from(["He ran. ", "her ", "John", '"', "\\", "\n", "é", "😀", "}", "text"]), max_size=6
)
VALUES = st.recursive(
    TEXTS.map("".join) | st.none() | st.integers(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["text", "m"]), inner),
    max_leaves=5,
)


@given(VALUES, TEXTS.map("".join), st.booleans(), st.booleans())
def test_the_scanner_agrees_with_the_json_module(other, text, is_nested, is_ascii):
    def row(text):
        return {"x": other, **({"m": [{"y": other, "text": text}]} if is_nested else {"text": text})}

    recipe = Recipe(fields=("m[].text" if is_nested else "text",))
    (outcome,) = flip_lines(
        "jsonl", iter([json.dumps(row(text), ensure_ascii=is_ascii)]), Flipper(), recipe, map
    )
    assert json.loads(outcome.stretches[0].flipped) == row(flip(text))
