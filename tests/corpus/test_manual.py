"""The examples on the pages about documents, tables and corpora are run as they stand."""

import doctest
import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
COMMANDS = [
    example
    for page in ("documents.md", "tables.md")
    for example in re.findall(
        r"```console\n\$ (.*?)\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL
    )
]


@pytest.mark.parametrize(("command", "shown"), COMMANDS, ids=range(len(COMMANDS)))
def test_commands(tmp_path, command, shown):
    environment = {**os.environ, "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    options = {"shell": True, "text": True, "cwd": tmp_path, "env": environment, "stderr": subprocess.STDOUT}
    assert subprocess.check_output(command, **options) == shown


def test_python_examples(tmp_path):
    """In a process of their own, since datasets forks and other tests leave threads behind."""
    page = DOCS / "corpora.md"
    assert "num_proc=2" in str(
        [example.source for example in doctest.DocTestParser().get_examples(page.read_text("utf-8"))]
    )
    environment = {**os.environ, "HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1", "USE_TORCH": "0"}
    subprocess.run([sys.executable, "-m", "doctest", page], env=environment, check=True)
