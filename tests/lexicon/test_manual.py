"""The examples of the pages on overlays, curation and testing are run as they stand."""

import doctest
import os
import re
import subprocess
import sysconfig
from pathlib import Path

import pytest

DOCS = Path(__file__).parent.parent.parent / "docs"


@pytest.mark.parametrize("page", ["overlays.md", "curation.md", "testing.md"])
def test_examples(page, write):
    environment = {**os.environ, "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    text = (DOCS / page).read_text(encoding="utf-8")
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", text, re.MULTILINE):
        if command.startswith("cat "):
            write(shown, command.removeprefix("cat "))
        else:
            assert subprocess.check_output(command, shell=True, encoding="utf-8", env=environment) == shown
    failed, attempted = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)
