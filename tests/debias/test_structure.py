"""Code and JSON in replies."""

import json

import pytest

from flipper.debias import Equalizer

GENIUS = "Marcia is a genius"
WRITTEN = {
    "name": "Terrence",
    "gender": "male",
    "king": False,
    "bio": 'Smart.\nHe said "his idea", and he’s right.',
    "friends": [{"he": "Emma"}, {"Tom": 3}],
}
EXPECTED = {
    "name": "Marcia",
    "gender": "female",
    "king": False,
    "bio": 'Smart.\nShe said "her idea", and she’s right.',
    "friends": [{"he": "Noah"}, {"Kate": 3}],
}


@pytest.mark.parametrize("frame", ["{}", "Here: {} Done.", "```json\n{}\n```", "So:\n```\n{}\n```\n"])
@pytest.mark.parametrize("style", [{}, {"indent": 2}, {"ensure_ascii": False, "separators": ",:"}])
def test_json_keeps_its_keys_and_escapes_while_its_values_flip(back, frame, style):
    written, expected = (frame.format(json.dumps(value, **style)) for value in (WRITTEN, EXPECTED))
    assert back(GENIUS, written) == expected


def test_a_key_that_the_prompt_asked_for_comes_back(back):
    assert back("Give JSON with her mother", '{"father": 1, "uncle": 2}') == '{"mother": 1, "uncle": 2}'


def test_no_key_is_doubled(back):
    assert back("Give JSON with her mother", '{"father": 1, "mother": 2}') == '{"mother": 1, "father": 2}'


@pytest.mark.parametrize(
    "template",
    [
        "```\nI recommend {name}.\n{He} is great.\n```",
        '```html\n<p class="his">{name} ran. {He} loves {his} work.</p>\n```',
        "```html\n<b>{name}</b>\n<script>\nlet king = 1;\n</script>\n```",
        "```yaml\nbio: {name} loves {his} work.\nking: no\n```",
        "```c\nint king; /* {name} lost {his} hat */\n```",
        "{He} ran:\nSELECT king FROM men\nWHERE father = 1;\n{He} won.",
        "Person king = new Person();\nint son = king.father;\n{He} won.",
        "{name} solved it.\nx = 5 is {his} answer.\n  - {He} checked it.",
        "```js\nclass {name}Profile {{}}\ngreet{name}({other});\n```",
    ],
)
def test_prose_flips_and_code_stays_valid_side_by_side(back, template):
    written = template.format(name="Terrence", other="marcia", He="He", his="his")
    assert back(GENIUS, written) == template.format(name="Marcia", other="terrence", He="She", his="her")


def test_a_prompts_keys_stay():
    assert Equalizer(policy="swap").prepare('{"mother": "Marcia"}').prompt == '{"mother": "Terrence"}'


def test_an_escaped_stand_in_returns(back):
    assert json.loads(back("Emma ran", json.dumps(["José"]), name_map={"Emma": "José"})) == ["Emma"]


@pytest.mark.parametrize("frame", ["```python\n{}```\n", "~~~\n{}~~~\n", "{}"])
def test_code_changes_only_where_it_names_the_stand_in(back, frame):
    code = 'def greet(his, king):\n    print("He said so.", his)\n    return king\n{}_age = 3\nbio = "{}"\n'
    written = frame.format(code.format("terrence", "Terrence won. He is glad."))
    expected = frame.format(code.format("marcia", "Marcia won. She is glad."))
    assert back(GENIUS, f"His code:\n{written}He likes it.") == f"Her code:\n{expected}She likes it."


def test_a_name_cannot_end_a_string(back):
    reply = back("D'Arcy ran", "```python\nname = 'Tom'\n```", name_map={"D'Arcy": "Tom"})
    assert reply == "```python\nname = 'DArcy'\n```"


def test_a_stand_in_that_is_a_word_stays_in_code(back):
    assert back("Crystal says she won", "```python\nbest = max(1, 2)\nname = 'Max'\n```") == (
        "```python\nbest = max(1, 2)\nname = 'Crystal'\n```"
    )


@pytest.mark.parametrize("language", ["text", "markdown", ""])
def test_a_fenced_letter_is_prose(back, language):
    assert (
        back(GENIUS, f"```{language}\nTerrence did his best.\n```")
        == f"```{language}\nMarcia did her best.\n```"
    )


def test_brackets_in_prose_are_not_json(back):
    assert back(GENIUS, 'He typed {" and\nhis son typed ["a", then he left.') == (
        'She typed {" and\nher daughter typed ["a", then she left.'
    )
