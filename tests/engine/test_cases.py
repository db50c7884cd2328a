"""The hard cases in tests/data. A known failure is strict: fixing it means taking it off the list."""

from pathlib import Path

import pytest

from flipper import flip
from flipper_evaluate._sets import is_right, options_of, read_set

DATA = Path(__file__).parent.parent / "data"
KNOWN_FAILURES = set((DATA / "known-failures.txt").read_text(encoding="utf-8").splitlines())
CASES = [
    pytest.param(row, id=f"{row['kind']}-{n}", marks=[pytest.mark.xfail] * (row["source"] in KNOWN_FAILURES))
    for path in sorted(DATA.glob("cases-*.jsonl"))
    for n, row in enumerate(read_set(path))
]


@pytest.mark.parametrize("row", CASES)
def test_case(row, gender_of):
    output = flip(row["source"], **options_of(row))
    assert is_right(row, output, lambda gender, name: gender_of(name) == gender.lower()), output
