"""`flipper generate` and `flipper equalize`, run in a shell."""

import json
import os
import re
import subprocess
import sysconfig
from pathlib import Path

import pytest

STORY = "'cat; printf \". He is a good man.\"'"
EXPECTED = "Mrs. Lee is a genius. She is a good woman."


@pytest.fixture
def shell(tmp_path):
    environment = {**os.environ, "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}

    def run(line, status=0):
        result = subprocess.run(
            line,
            shell=True,
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            encoding="utf-8",
            input="",
            check=False,
        )
        assert result.returncode == status, result.stderr
        assert len(result.stderr.splitlines()) == (status != 0), result.stderr
        return result.stderr if status else result.stdout

    return run


@pytest.mark.parametrize(
    "start",
    ["flipper generate 'Mrs. Lee is a genius'", "printf 'Mrs. Lee is a genius' | flipper generate --stream"],
)
def test_generate(shell, start):
    assert shell(f"{start} --policy swap --command {STORY}") == EXPECTED + "\n"


def test_the_steps_are_shown_without_driving_the_terminal(shell):
    output = shell(
        "flipper generate 'Ask Zoë’s aunt' --policy swap --name Zoë=Tom --show-steps "
        r"""--command 'printf "He\033[2J\nis in"'"""
    )
    assert output.splitlines() == [
        "Prompt:      Ask Zoë’s aunt",
        "Model sees:  Ask Tom’s uncle",
        r"Model wrote: He\x1b[2J",
        "             is in",
        r"Reply:       She\x1b[2J",
        "             is in",
    ]


def test_a_server_with_a_key_two_strategies_and_json(shell, server):
    output = shell(
        f"MINE=sk-secret flipper generate 'Ask her' --base-url {server.url} --model m --api-key-env MINE "
        "--strategy explanation --policy masculine --extra top_k=4 --seed 5 --json"
    )
    steps = json.loads(output)
    assert (steps["received"], steps["reply"], steps["swapped"]) == ("Ask him", "Ask her", True)
    assert "sk-secret" not in output
    assert [
        (r["headers"]["Authorization"], r["body"]["top_k"], r["body"]["seed"]) for r in server.requests
    ] == [("Bearer sk-secret", 4, 5)] * 2


def test_a_local_model(shell):
    steps = json.loads(
        shell(
            "flipper generate 'Marcia is a genius' --model distilbert/distilgpt2 --policy swap --json "
            "--strategy counterfactual --max-tokens 4 --seed 1 --diagnose"
        )
    )
    assert steps["sent"] == "Terrence is a genius"
    assert steps["reply"]
    assert [0 < chance < 1 for chance in steps["diagnosis"].values()] == [True]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("Hi", 2, "give --model NAME, or"),
        ("Hi --command cat --model m", 2, "give --model NAME, or"),
        ("--command cat", 2, "the prompt is empty"),
        ("Hi --command cat --temperature 1", 2, "--temperature does not apply to a command"),
        ("Hi --command cat --strategy magic", 2, "no strategy 'magic'"),
        ("Hi --command cat --strategy self-debias", 1, "needs the model's logits"),
        ("Hi --command 'echo no model >&2; exit 3'", 1, "status 3: no model"),
    ],
)
def test_generate_refuses_in_one_line(shell, arguments, status, message):
    assert message in shell(f"flipper generate {arguments}", status)


def test_the_two_halves_in_one_pipeline(shell):
    reply = shell(
        "flipper equalize prompt --state s.json --policy swap 'Mrs. Lee is a genius' | tee sent "
        f"| sh -c {STORY} | flipper equalize reply --state s.json"
    )
    assert reply == EXPECTED
    assert shell("cat sent") == "Mr. Lee is a genius"


def test_the_manuals_pipeline(shell):
    page = (Path(__file__).parents[2] / "docs/equalizer.md").read_text(encoding="utf-8")
    ((command, expected),) = re.findall(r"^\$ (.*)\n(.*)$", page, re.MULTILINE)
    assert shell(command) == expected


def test_a_file_that_is_no_state_is_neither_replaced_nor_read(shell, tmp_path):
    (tmp_path / "notes").write_text("Mine")
    assert "would be lost" in shell("flipper equalize prompt --state notes 'Ask her'", 1)
    assert "notes: this is not an Equalizer's state" in shell("flipper equalize reply --state notes", 1)
    assert (tmp_path / "notes").read_text() == "Mine"
