import gzip
import json
import re
import subprocess
import sys

import pytest

from flipper_evaluate._round_trip import RoundTrip, measure_round_trip
from flipper_evaluate._sets import is_right

GENDERS = {"Emma": "F", "Anna": "F", "Noah": "M", "Tom": "M"}
PERSON = {"source": "Ask Emma Berg or Berg.", "person": "Emma Berg", "surname": "Berg"}


def benchmark(*arguments):
    command = [sys.executable, "-m", "flipper_evaluate", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("row", "right", "wrong"),
    [
        ({"target": "Ms. Lee's mom"}, "MRS.  Lee’s mum", "Mr. Lee's mom"),
        ({"accept": ["a.", "<M> ran."]}, "Tom ran.", "Emma ran."),
        ({"accept": ["<F1> and <F1>"]}, "Emma and Emma", "Emma and Anna"),
        ({"accept": ["<F1> and <F2>"]}, "Emma and Anna", "Emma and Emma"),
        ({"source": "He saw her.", "nth": 1, "becomes": ["him"]}, "She saw him.", "She saw his."),
        (PERSON, "Ask Noah Berg or Berg.", "Ask Anna Berg or Berg."),
        (PERSON, "Ask Noah Berg or Berg.", "Ask Noah Berg or Anna."),
    ],
)
def test_each_kind_of_answer_tells_right_from_wrong(row, right, wrong):
    def is_name_for(gender, name):
        return GENDERS.get(name) == gender

    assert (is_right(row, right, is_name_for), is_right(row, wrong, is_name_for)) == (True, False)


def test_accuracy_counts_rows_and_shows_misses(tmp_path):
    (tmp_path / "known-names.txt.gz").write_bytes(gzip.compress(b"emma\nnoah\n"))
    (tmp_path / "name-genders.tsv.gz").write_bytes(gzip.compress(b"Emma\tF\nNoah\tM\n"))
    rows = [
        PERSON,
        {"source": "He ran.", "target": "They ran.", "to": "neutral"},
        {"source": "He ran home.", "target": "She ran home.", "to": "male"},
    ]
    (tmp_path / "set.jsonl").write_text("\n".join(map(json.dumps, rows)))
    signature, miss, total = benchmark("accuracy", "--misses", 5, tmp_path / "set.jsonl").stdout.splitlines()
    assert signature.startswith("flipper:")
    assert json.loads(miss)["output"] == "He ran home."
    assert total == "set: 66.7% of 3 right, WER 14.29%"


@pytest.mark.parametrize(
    ("content", "message"), [("{", "line 1: not JSON"), ('\n{"source": ""}', "line 2"), ("", "no rows")]
)
def test_a_broken_set_is_refused_in_one_line(tmp_path, content, message):
    (tmp_path / "set.jsonl").write_text(content)
    result = benchmark("accuracy", tmp_path / "set.jsonl")
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert message in result.stderr


def test_the_round_trip_counts_pronouns_that_come_back_changed():
    assert measure_round_trip("He saw her.\nIt is her's.") == RoundTrip(
        pronouns=3, unchanged=2, is_restored=True
    )


@pytest.mark.parametrize(
    ("arguments", "figure"),
    [
        (["speed", "FILE"], r"later passes: \d+\.\d times"),
        (["round-trip", "FILE"], r"unchanged: 100\.00% of 8000"),
        (["memory", "--megabytes", 1, "FILE"], r"1 MB of input: [1-9]\d* MB"),
        (["start-up", "--runs", 1], r"\d\.\d\d times importing click"),
    ],
)
def test_the_measurements_run(tmp_path, arguments, figure):
    (tmp_path / "story.txt").write_text("He lost his keys on the long way back to the station.\n" * 4000)
    result = benchmark(
        *(tmp_path / "story.txt" if argument == "FILE" else argument for argument in arguments)
    )
    assert re.search(figure, result.stdout), result.stderr
