"""The command, run in this process since these tests run it hundreds of times, and archives to give it."""

import io
import re
import sys
import zipfile
from pathlib import Path

import pytest

from flipper.cli import main


class Command:
    def __init__(self, monkeypatch, capture):
        self._monkeypatch, self._capture = monkeypatch, capture
        self.errors = ""

    def __call__(self, *arguments, status=0):
        """Standard output. Standard error is left in `errors`."""
        self._monkeypatch.setattr(sys, "argv", ["flipper", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        output, errors = self._capture.readouterr()
        self.errors = errors.decode()
        assert stop.value.code == status, self.errors
        return output

    def flipped(self, name, source, *options):
        """What a file of this name becomes. Wherever a test flips one, it must also come back exactly."""
        data = source.encode() if isinstance(source, str) else source
        Path(name).write_bytes(data)
        output = self(name, *options)
        self(name, *options, "--edits", "record", "-o", "flipped")
        errors = self.errors
        assert Path("flipped").read_bytes() == output
        assert self("restore", "--edits", "record", "flipped") == data
        self.errors = errors
        return output.decode() if isinstance(source, str) else output

    def check(self, name, marked, *options):
        """«old|new» marks each place that must change."""
        source, expected = (
            re.sub(r"«(.*?)\|(.*?)»", side, marked, flags=re.DOTALL) for side in (r"\1", r"\2")
        )
        assert self.flipped(name, source, *options) == expected

    def refusal(self, name, source, *options, status=1):
        """The one line that a run fails with, having left the old output alone."""
        Path(name).write_bytes(source.encode() if isinstance(source, str) else source)
        Path("old").write_text("old")
        self(name, *options, "-o", "old", status=status)
        assert Path("old").read_text() == "old"
        assert not list(Path().glob(".flipper*"))
        (line,) = self.errors.splitlines()
        return line


@pytest.fixture
def flipper(tmp_path, monkeypatch, capfdbinary):
    monkeypatch.chdir(tmp_path)
    return Command(monkeypatch, capfdbinary)


@pytest.fixture
def members():
    def members(path):
        with zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    return members


@pytest.fixture
def zipped():
    def zipped(members):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in members.items():
                archive.writestr(name, data, zipfile.ZIP_STORED if name == "mimetype" else None)
        return file.getvalue()

    return zipped
