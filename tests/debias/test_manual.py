import doctest
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["equalizer.md", "generators.md", "strategies.md"])
def test_the_examples_run(page, server):
    names = {"base_url": server.url}
    failed, attempted = doctest.testfile(str(DOCS / page), False, globs=names, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)
