import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def sample():
    """An overlay of format version 1, which must load for good."""
    return Path(__file__).parent / "overlays" / "1" / "team.csv"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(text, name="team.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return name

    return write


@pytest.fixture
def overlay(write):
    """An overlay from rows of word, gender, opposite, type, action and neutral."""
    return lambda *rows, name="team.csv": write(
        "\n".join(["word,gender,opposite,type,action,neutral", *rows]), name
    )


@pytest.fixture
def run(write):
    """The real command, in an empty folder."""

    def run(*arguments, status=0, **options):
        command = [sys.executable, "-m", "flipper", *map(str, arguments)]
        done = subprocess.run(
            command, capture_output=True, encoding="utf-8", check=False, **{"input": "", **options}
        )
        assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stderr
        return done

    return run
