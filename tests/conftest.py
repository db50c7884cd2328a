import csv
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from flipper import Lexicon

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=200)
settings.load_profile("seeded")

RELEASE = Path(__file__).parent.parent / "lexicons" / "en" / Lexicon().release


@pytest.fixture(scope="session")
def table():
    """Reads a table of the default release, without the engine's help."""

    @cache
    def read(name):
        with (RELEASE / f"{name}.tsv").open(encoding="utf-8", newline="") as lines:
            return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))

    return read


@pytest.fixture(scope="session")
def gender_of(table):
    return {row["name"]: row["gender"] for row in table("names")}.get
