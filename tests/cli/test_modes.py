"""Neutral mode, one chosen person and the analyzers, as far as their flags go."""

import json
import sys

import pytest

from flipper import Flipper

ABSENT = b"flipper: <stdin>: nobody in the text is called Olga\n"


@pytest.mark.parametrize(
    ("arguments", "source", "expected"),
    [
        ("--to neutral", "Emma says she is late.", "Emma says they are late."),
        ("--to neutral", "He hurt himself.", "They hurt themself."),
        ("--to neutral --reflexive themselves", "He hurt himself.", "They hurt themselves."),
        ("--neutral-roles", "He is the chairman.", "She is the chairperson."),
        ("--only Emma", "Emma said she ran. John said he sat.", "Noah said he ran. John said he sat."),
        (
            "--only Emma --only Laura --no-names",
            "Emma hurt herself. Laura hurt herself. John hurt himself.",
            "Emma hurt himself. Laura hurt himself. John hurt himself.",
        ),
    ],
)
def test_each_mode_reaches_the_engine(shell, arguments, source, expected):
    assert shell.output(*arguments.split(), stdin=source.encode()).decode() == expected


def test_neutral_names_change_only_on_request(shell, gender_of):
    output = shell.output("--to", "neutral", "--names", stdin=b"Emma left.").decode()
    assert gender_of(output.split()[0]) == "u"


@pytest.mark.parametrize("report", [[], ["--diff"], ["--edits", "record"]])
def test_somebody_who_is_not_found_is_named_on_standard_error(shell, report):
    result = shell.run("--only", "Olga", "--only", "Emma", *report, stdin=b"Emma left.\n")
    assert (result.returncode, result.stderr) == (0, ABSENT)
    assert b"Noah" in result.stdout


@pytest.mark.parametrize(
    ("text", "line", "column"), [(b"", 1, 1), (b"He ran.", 1, 8), (b"He ran.\r\n", 2, 1)]
)
def test_the_reports_place_that_note_at_the_end(shell, text, line, column):
    message = "nobody in the text is called Olga"
    explained, as_json = (shell.run("--only", "Olga", flag, stdin=text) for flag in ("--explain", "--json"))
    assert explained.stderr == as_json.stderr == ABSENT
    assert explained.stdout.decode() == f"<stdin>:{line}:{column}: note: {message} [not-found]\n"
    place = {"start": len(text), "end": len(text), "line": line, "column": column}
    assert json.loads(as_json.stdout)["notes"] == [
        {**place, "text": "", "rule": "not-found", "message": message}
    ]


@pytest.mark.parametrize("analyzer", ["embedded", "spacy:blank:en"])
def test_the_analyzer_reaches_the_signature(shell, analyzer):
    assert (
        shell.output("--analyzer", analyzer, "--version").decode()
        == Flipper(analyzer=analyzer).signature + "\n"
    )


def test_a_missing_analyzer_is_said_once_with_the_inputs_intact(shell, write, folder):
    for name in ("a.txt", "b.txt"):
        write(name, b"I saw her book.")
    before = folder()
    without = "import sys; sys.modules['spacy'] = None; from flipper.cli import main; main()"
    shell.command = (sys.executable, "-c", without)
    assert "gender-flipper[spacy]" in shell.refusal("--analyzer", "spacy", "--in-place", *before)
    assert folder() == before
