"""The command is run as a user runs it: a real process, real pipes, and an empty current folder."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest

# Only a guard against a hang: nothing here is timed.
PATIENCE = 300


class Shell:
    command = (sys.executable, "-m", "flipper")

    def run(self, *arguments, stdin=b"", **options):
        options.setdefault("stdout", subprocess.PIPE)
        options["input" if isinstance(stdin, bytes) else "stdin"] = stdin
        return subprocess.run(
            [*self.command, *arguments], stderr=subprocess.PIPE, timeout=PATIENCE, check=False, **options
        )

    def output(self, *arguments, **options):
        """Standard output of a run that must succeed without a word."""
        result = self.run(*arguments, **options)
        assert (result.returncode, result.stderr) == (0, b"")
        return result.stdout

    def refusal(self, *arguments, status=1, **options):
        """The message of a run that must fail in one line and print nothing else."""
        result = self.run(*arguments, **options)
        (line,) = result.stderr.decode().splitlines()
        assert line.startswith("flipper: ")
        assert result.returncode == status, line
        assert not result.stdout
        return line

    def start(self, *arguments):
        pipe = subprocess.PIPE
        return subprocess.Popen([*self.command, *arguments], stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0)

    def on_terminal(self, *arguments, **options):
        """What a terminal receives as standard output."""
        screen, terminal = os.openpty()
        self.output(*arguments, stdout=terminal, **options)
        os.close(terminal)
        shown = b""
        # Linux signals the end of a terminal's output with an error.
        with open(screen, "rb", buffering=0) as file, suppress(OSError):
            while block := file.read(4096):
                shown += block
        return shown


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Shell()


@pytest.fixture
def write(tmp_path):
    def write(name, contents):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(contents)
        return path

    return write


@pytest.fixture
def folder(tmp_path):
    """Every file under the current folder with its bytes, hidden temporary ones included."""
    return lambda: {
        path.relative_to(tmp_path).as_posix(): path.read_bytes()
        for path in tmp_path.rglob("*")
        if path.is_file()
    }
