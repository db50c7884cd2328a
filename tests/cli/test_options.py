import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from flipper import Flipper, flip
from flipper.cli import VERBS
from flipper.cli import flip as flip_module
from flipper.cli import restore as restore_module

MANUAL = (Path(__file__).parents[2] / "docs/cli.md").read_text(encoding="utf-8")
STORY = "Mrs. Lee gave her daughter Emma her old bike. John thanked his brother, and he left.\n"


def test_standard_input_needs_no_argument(shell):
    assert shell.output(stdin=b"He ran.\n") == b"She ran.\n"


def test_a_dash_reads_standard_input_among_files(shell, write):
    write("a.txt", b"He ran.\n")
    assert shell.output("a.txt", "-", "a.txt", stdin=b"She sat.\n") == b"She ran.\nHe sat.\nShe ran.\n"


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        (["--to", "male"], {"to": "male"}),
        (["--to", "female"], {"to": "female"}),
        (["--no-names"], {"names": False}),
        (["--no-nouns"], {"nouns": False}),
        (["--no-titles"], {"titles": False}),
        (["--name", "Emma=Igor", "--name", "John = Olga"], {"name_map": {"Emma": "Igor", "John": "Olga"}}),
        (["--keep", "Mrs. Lee", "--keep", "brother"], {"keep": ["Mrs. Lee", "brother"]}),
        (["--seed", "7"], {"seed": 7}),
    ],
)
def test_each_option_reaches_the_engine(shell, arguments, options):
    assert shell.output(*arguments, stdin=STORY.encode()).decode() == flip(STORY, **options) != flip(STORY)


def test_version_is_the_signature_of_the_options_given(shell):
    assert shell.output("--version").decode() == Flipper().signature + "\n"
    signature = Flipper(to="male", lexicon="2026.1").signature
    assert shell.output("--version", "--to", "male", "--lexicon", "2026.1").decode() == signature + "\n"


def test_pins_that_loop_take_one_pass(shell):
    text = b"John met Mary."
    assert shell.output("--name", "John=Mary", "--name", "Mary=John", stdin=text) == b"Mary met John."
    assert shell.output("--name", "John=John", stdin=b"John said he ran.") == b"John said she ran."


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--bogus"], "--bogus"),
        (["--to", "plural"], "plural"),
        (["--seed", "x"], "--seed"),
        (["--reflexive", "itself"], "itself"),
        (["--only", " "], "only"),
        (["--analyzer", "stanza"], "stanza"),
        (["--analyzer", "spacy:"], "spacy:PIPELINE"),
        (["--name", "Emma"], "Old=New"),
        (["--name", "Emma="], "Old=New"),
        (["--name", "A=B=C"], "Old=New"),
        (["--name", "Emma=Noah", "--name", "Emma=Igor"], "both Noah and Igor"),
        (["--lexicon", "1999.9"], "1999.9"),
        (["--encoding", "klingon"], "klingon"),
        (["--encoding", "hex"], "hex"),
        (["--in-place"], "needs files"),
        (["--in-place", "-o", "b.txt", "a.txt"], "not both"),
        (["-o", "", "a.txt"], "needs a path"),
        (["--diff", "--json"], "cannot be combined"),
        (["--diff", "--in-place", "a.txt"], "only report"),
        (["--explain", "-o", "a.txt", "a.txt"], "only report"),
        (["--json", "--edits", "r", "a.txt"], "only report"),
        (["restore", "a.txt"], "--edits"),
        (["restore", "--edits", "-"], "standard input"),
    ],
)
def test_usage_errors_exit_2_and_touch_nothing(shell, write, folder, arguments, cause):
    write("a.txt", b"He ran.")
    assert cause in shell.refusal(*arguments, status=2)
    assert folder() == {"a.txt": b"He ran."}


def test_no_input_on_a_terminal_gives_a_hint(shell):
    keyboard, terminal = os.openpty()
    with open(keyboard, "wb"), open(terminal, "rb") as stdin:
        assert "pipe text in" in shell.refusal(stdin=stdin, status=2)


def test_a_file_named_like_a_verb_is_given_as_a_path(shell, write):
    write("restore", b"He ran.")
    assert shell.output("./restore") == b"She ran."


@pytest.mark.parametrize("verb", VERBS)
def test_help_leads_to_every_verb(shell, verb):
    assert f"flipper {verb}" in shell.output("--help").decode()
    assert shell.output(verb, "-h").decode().startswith(f"Usage: flipper {verb} ")


def test_the_manual_lists_exactly_the_options():
    rows = re.findall(r"^\| (`-.*?) \|", MANUAL, re.MULTILINE)
    parameters = [*flip_module.command.params, *restore_module.command.params]
    names = (name for parameter in parameters for name in parameter.opts + parameter.secondary_opts)
    options = {name for name in names if name.startswith("-")}
    assert set(re.findall(r"`(-[-a-z]+)", " ".join(rows))) == options


@pytest.mark.parametrize("example", re.findall(r"```console\n(.*?)```", MANUAL, re.DOTALL))
def test_the_manuals_examples_are_true(shell, example):
    text, arguments, shown = re.fullmatch(r'\$ echo "(.*)" \| flipper(.*)\n((?s:.*))', example).groups()
    assert shell.output(*arguments.split(), stdin=f"{text}\n".encode()).decode() == shown


def test_a_bare_locale_and_no_home_change_nothing(shell, write):
    write("é.txt", "He met Zoë’s friend John.".encode())
    environment = {**os.environ, "LC_ALL": "C", "HOME": os.devnull, "PYTHONIOENCODING": "ascii"}
    expected = "She met Zoë’s friend Inès.".encode()
    arguments = ["--keep", "Zoë", "--name", "John=Inès"]
    assert shell.output(*arguments, "é.txt", env=environment) == expected
    assert "é.txt:1:1".encode() in shell.output(*arguments, "--explain", "é.txt", env=environment)


def test_a_plain_pipe_imports_only_click_and_the_engine(shell):
    def imported(*arguments):
        command = [sys.executable, "-X", "importtime", *arguments]
        log = subprocess.run(command, input=b"He ran.", capture_output=True, check=True).stderr.decode()
        return {line.rpartition("|")[2].strip() for line in log.splitlines()}

    baseline = imported("-c", "import click, locale, runpy, flipper; flipper.flip('He ran.')")
    extra = imported("-m", "flipper") - baseline
    assert {name for name in extra if not name.startswith("flipper.cli")} == set()
