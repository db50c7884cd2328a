"""The sources from the shell. These are here, not with the command's tests, to have the loopback service."""

import subprocess
import sys

import pytest

from flipper import flip

TEXT = "Irinka said that Radisav was late.\n"


@pytest.fixture
def run(tmp_path):
    def run(*arguments, stdin="", start=("-m", "flipper")):
        command = [sys.executable, *start, *arguments]
        return subprocess.run(command, input=stdin, capture_output=True, text=True, cwd=tmp_path, check=False)

    return run


@pytest.fixture
def files(tmp_path):
    texts = {"a.txt": "He ran.\n", "b.txt": TEXT, "c.txt": TEXT}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    return texts


@pytest.mark.parametrize("source", ["gender-guesser", "genderize"])
def test_a_source_reaches_the_engine(run, service, source):
    assert run("--name-source", source, stdin=TEXT).stdout == flip(TEXT, name_sources=source) != TEXT
    assert bool(service.asked) == (source == "genderize")


def test_no_source_is_on_by_default(run, service):
    assert run(stdin=TEXT).stdout == TEXT
    assert service.queries == []


def test_the_help_says_that_names_leave_the_machine(run):
    assert "With genderize those names leave this machine" in " ".join(run("--help").stdout.split())


@pytest.mark.parametrize(
    ("flag", "value"), [("--genderize-min-count", "100"), ("--genderize-min-probability", "0.96")]
)
def test_the_url_and_the_thresholds_can_be_set(run, service, start_service, flag, value):
    other = start_service()
    other.known["Radisav"] = ("male", 0.95, 60)
    output = run("--name-source", "genderize", "--genderize-url", other.url, flag, value, stdin=TEXT).stdout
    assert ("Irinka" in output, "Radisav" in output) == (False, True)
    assert service.queries == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--name-source", "oracle"], "oracle"),
        (["--genderize-min-count", "0"], "need --name-source genderize"),
        (["--name-source", "genderize", "--genderize-min-probability", "90"], "give 0 to 1"),
        (["--name-source", "genderize", "--genderize-url", "127.0.0.1"], "base URL"),
    ],
)
def test_bad_settings_are_usage_errors(run, arguments, cause):
    result = run(*arguments, stdin=TEXT)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, cause in line) == (2, True)


def test_a_failing_service_stops_the_run_once_with_the_inputs_intact(run, service, files, tmp_path):
    service.script = [(429, {"error": "Request limit reached"}, {"X-Rate-Limit-Reset": 90})] * 3
    result = run("--name-source", "genderize", "--in-place", "--edits", "record", *files)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, "in 90 seconds" in line, len(service.queries)) == (1, True, 1)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_a_missing_extra_is_said_once_with_the_inputs_intact(run, files, tmp_path):
    without = "import sys; sys.modules['gender_guesser'] = None; from flipper.cli import main; main()"
    result = run("--name-source", "gender-guesser", "--in-place", *files, start=("-c", without))
    (line,) = result.stderr.splitlines()
    assert (result.returncode, "gender-flipper[guesser]" in line) == (1, True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_the_record_undoes_the_flip_and_has_no_key(run, service, files, tmp_path, monkeypatch):
    monkeypatch.setenv("GENDERIZE_API_KEY", "s3cret")
    run("--name-source", "genderize", "--in-place", "--edits", "record", *files)
    assert service.queries[0]["apikey"] == ["s3cret"]
    record = (tmp_path / "record").read_text()
    assert ("Irinka" in record, "s3cret" in record) == (True, False)
    assert run("restore", "--in-place", "--edits", "record", *files).returncode == 0
    assert {name: (tmp_path / name).read_text() for name in files} == files


def test_stand_ins_are_consistent_and_unmerged_across_files(run, invented, tmp_path):
    first, second = invented[:400], invented[:199:-1]
    for name, people in (("a.txt", first), ("b.txt", second)):
        (tmp_path / name).write_text("".join(f"Ask {person} now.\n" for person in people))
    new = [
        line.split()[1] for line in run("--name-source", "genderize", "a.txt", "b.txt").stdout.splitlines()
    ]
    assert len(set(zip(first + second, new, strict=True))) == len(set(new) - set(invented)) == len(invented)
