"""The examples in the README and the manual are run as they stand."""

import doctest
import os
import re
import runpy
import subprocess
import sysconfig
from pathlib import Path

import pytest

from flipper import flip

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", ["README.md", "docs/api.md", "docs/neutral.md", "docs/lexicon.md", "docs/one-person.md"]
)
def test_python_examples(page):
    failed, attempted = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize(("page", "to"), [("docs/behaviour.md", "opposite"), ("docs/neutral.md", "neutral")])
def test_tables_of_examples(page, to):
    examples = dict(re.findall(r"\| `(.+?)` \| `(.+?)` \|$", text_of(page), re.MULTILINE))
    assert examples
    assert {source: flip(source, to=to) for source in examples} == examples


def test_readme_commands(tmp_path):
    """Installing is left to test_packaging.py, and the test command is what runs this."""
    examples = re.findall(
        r"^\$ (?:python -m pip install \. && )?(echo .*)\n(.*)$", text_of("README.md"), re.MULTILINE
    )
    environment = {**os.environ, "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    assert len(examples) >= 3
    for command, expected in examples:
        output = subprocess.check_output(command, shell=True, text=True, cwd=tmp_path, env=environment)
        assert output == expected + "\n"
    assert "./run-tests" in text_of("README.md")
    assert "./run-tests" in text_of(".ci/run")


def test_the_command_reference_is_current():
    reference = runpy.run_path(str(ROOT / "tests/command_reference.py"))["reference"]
    assert text_of("docs/commands.md") == reference(), "run: python tests/command_reference.py"


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"docs/([\w-]+\.md)", text_of("README.md")))
    assert {page.name for page in PAGES[1:]} == listed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)", text_of(page)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)$", text_of(linked), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], target
