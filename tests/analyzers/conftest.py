import subprocess
import sys

import pytest

from flipper.analyzers import Question


@pytest.fixture(scope="session")
def question():
    """Builds a question from a sentence with its word in [brackets] and any subject in {braces}."""

    def build(kind, marked):
        def offset(mark):
            return sum(character not in "[]{}" for character in marked[: marked.index(mark)])

        sentence = "".join(character for character in marked if character not in "[]{}")
        return Question(kind, sentence, offset("["), offset("]"), offset("{") if "{" in marked else None)

    return build


@pytest.fixture
def python(tmp_path):
    """Runs a script in a new process, where nothing is loaded yet, and returns the lines that it printed."""

    def run(script, *arguments):
        file = tmp_path / "script.py"
        file.write_text(script, encoding="utf-8")
        command = [sys.executable, file, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, check=False, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    return run
