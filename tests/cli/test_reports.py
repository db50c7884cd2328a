import json
import os
from dataclasses import asdict

import pytest

from flipper import Flipper
from flipper.cli._cursor import Cursor
from flipper.cli._inputs import BLOCK_SIZE

HOSTILE = "He ran \x1b]0;title\x07\x1b[2J\x9b31m \u202egnp\x08."


def test_diff_shows_only_the_changed_lines(shell, write):
    write("a.txt", b"It rained.\r\n\tHe said he ran.\r\n\r\nIt stopped.\rSo she sat")
    assert shell.output("--diff", "a.txt").decode() == (
        "a.txt:2: \t[-He-]{+She+} said [-he-]{+she+} ran.\na.txt:5: So [-she-]{+he+} sat\n"
    )


def test_diff_of_an_unchanged_text_is_empty(shell):
    assert shell.output("--diff", stdin=b"It rained.\n") == b""


def test_diff_shows_the_whole_of_a_long_line(shell):
    quiet = "It rained. " * BLOCK_SIZE
    output = shell.output("--diff", stdin=f"{quiet}\n{quiet}He ran. {quiet}\n{quiet}".encode())
    assert output.decode() == f"<stdin>:2: {quiet}[-He-]{{+She+}} ran. {quiet}\n"


@pytest.mark.parametrize(
    ("settings", "shown"),
    [
        ({}, b"\x1b[31m\x1b[9mHe\x1b[0m\x1b[32mShe\x1b[0m ran."),
        ({"NO_COLOR": "1"}, b"[-He-]{+She+} ran."),
        ({"TERM": "dumb"}, b"[-He-]{+She+} ran."),
    ],
)
def test_diff_is_coloured_on_a_terminal_that_wants_it(shell, settings, shown):
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **settings}
    assert shown in shell.on_terminal("--diff", stdin=b"He ran.", env=environment)


def test_explain_places_edits_and_notes_in_order(shell, write):
    source = "İt’s e\u0301asy, he said.\r\n\r\nThen Wei said she ran."
    write("a.txt", ("\ufeff" + source).encode("utf-16-be"))
    result = Flipper().explain(source)
    (first, second), (note,) = result.edits, result.notes
    assert shell.output("--explain", "a.txt").decode().splitlines() == [
        f"a.txt:1:13: he -> she [{first.rule}]",
        f"a.txt:3:6: note: Wei: {note.message} [{note.rule}]",
        f"a.txt:3:15: she -> he [{second.rule}]",
    ]


@pytest.mark.parametrize("flags", [["--json"], ["--explain", "--json"]])
def test_json_is_the_engines_result_for_each_input(shell, write, flags):
    sources = {"a.txt": 'Mr. John Lee told Wei "he ran" 😀\\.\r\n' * 4000, "empty.txt": ""}
    for name, source in sources.items():
        write(name, source.encode())
    documents = [json.loads(line) for line in shell.output(*flags, *sources).splitlines()]
    last = documents[0]["edits"][-1]
    assert (last["line"], last["column"]) == (4000, 24)
    for document, (name, source) in zip(documents, sources.items(), strict=True):
        for item in document["edits"] + document["notes"]:
            del item["line"], item["column"]
        result = Flipper().explain(source)
        assert document == {
            "file": name,
            "text": result.text,
            "edits": [asdict(edit) for edit in result.edits],
            "notes": [asdict(note) for note in result.notes],
            "people": [asdict(person) for person in result.people],
            "signature": result.signature,
        }


def test_json_prints_nothing_of_an_input_that_fails_late(shell):
    shell.refusal("--json", stdin=b"He ran. " * BLOCK_SIZE + b"\xff")


def test_a_report_can_go_to_a_file(shell, folder):
    shell.output("--diff", "-o", "report", stdin=b"He ran.")
    assert folder() == {"report": b"<stdin>:1: [-He-]{+She+} ran.\n"}


@pytest.mark.parametrize("flag", ["--diff", "--explain", "--json"])
def test_reports_cannot_drive_the_terminal(shell, write, flag):
    write("a\x1b[2J\n.txt", HOSTILE.encode())
    (line,) = shell.output(flag, "a\x1b[2J\n.txt").decode().splitlines()
    assert line.isprintable()


@pytest.mark.parametrize(("argument", "status"), [(HOSTILE + "\n\udcff", 1), ("--" + HOSTILE, 2)])
def test_errors_cannot_drive_the_terminal(shell, argument, status):
    message = shell.refusal(argument, status=status)
    assert message.isprintable()
    assert "\\x1b" in message


def test_a_line_end_cut_in_two_counts_once():
    cursor = Cursor()
    for text in ("a\r", "", "\nb\r", "c"):
        cursor.advance(text)
    assert (cursor.line, cursor.column) == (3, 2)
