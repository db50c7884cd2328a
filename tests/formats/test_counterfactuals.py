import io

import pandas as pd
import pytest

BIO = ("--field", "bio")


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        (
            "a.csv",
            'Staff\r\nbio;g\r\n"He ran.";M\r\n\r\nIt rained.;\r\nWei saw her.; female',
            (
                'Staff\r\nbio;g;flipped\r\n"He ran.";M;false\r\n"She ran.";F;true\r\n\r\n'
                "It rained.;;false\r\nIt rained.;;true\r\n"
                "Wei saw her.; female;false\r\nWei saw him.; male;true"
            ),
        ),
        (
            "a.jsonl",
            '{"bio": "He ran.", "g": "M"}\n{}\n{"g":"female","bio":"Wei saw her."} \n',
            (
                '{"bio": "He ran.", "g": "M", "flipped": false}\n'
                '{"bio": "She ran.", "g": "F", "flipped": true}\n'
                '{"flipped":false}\n{"flipped":true}\n'
                '{"g":"female","bio":"Wei saw her.","flipped":false} \n'
                '{"g":"male","bio":"Wei saw him.","flipped":true} \n'
            ),
        ),
    ],
    ids=["csv", "jsonl"],
)
def test_augment_adds_each_rows_counterpart_and_sums_up(flipper, name, source, expected):
    assert flipper.flipped(name, source, *BIO, "--augment", "--label", "g") == expected
    assert flipper.errors == "flipper: 3 rows, 2 changed, 3 counterparts added, 4 edits, 1 note\n"


def test_a_marker_can_be_named_is_no_formula_and_overwrites_nothing(flipper):
    assert flipper.flipped("a.csv", "bio,n\n", *BIO, "--marker", "=a,b") == 'bio,n,"\'=a,b"\n'
    assert "--marker" in flipper.refusal("a.csv", "bio,Flipped\n", *BIO, "--augment")
    assert "--marker" in flipper.refusal("a.jsonl", '{"bio": "", "flipped": 1}', *BIO, "--augment")


def test_substitute_flips_a_seeded_share_and_the_same_rows_in_every_format(flipper):
    frame = pd.DataFrame({"n": range(4000), "bio": "He ran to the station."})
    frame.to_csv("a.csv", index=False, lineterminator="\n\n")
    frame.to_json("a.jsonl", orient="records", lines=True)
    frame.to_parquet("a.parquet", row_group_size=1500)
    readers = {
        "a.csv": pd.read_csv,
        "a.jsonl": lambda file: pd.read_json(file, lines=True),
        "a.parquet": pd.read_parquet,
    }

    def chosen(name, share, *seed):
        result = readers[name](
            io.BytesIO(flipper(name, *BIO, "--substitute", share, "--marker", "new", *seed))
        )
        assert result.n.tolist() == frame.n.tolist()
        assert result.new.tolist() == result.bio.str.startswith("She").tolist()
        return result.new.tolist()

    first = chosen("a.csv", 0.25)
    assert 900 < sum(first) < 1100
    assert first == chosen("a.jsonl", 0.25) == chosen("a.parquet", 0.25) != chosen("a.csv", 0.25, "--seed", 1)
    assert (sum(chosen("a.parquet", 0)), sum(chosen("a.parquet", 1))) == (0, 4000)


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        ([], ['"«F|M»"', '"«Male|Female»"', '"«WOMAN|MAN»"', '"nonbinary"', '""', "null"]),
        (["--to", "male"], ['"«f|m»"', '"m"']),
        (["--to", "neutral"], ['"«female|neutral»"', '"«M|X»"']),
        (["--label-values", "2,1"], ["«1|2»", '"«2|1»"', "«1.0|2.0»", "9"]),
        (["--label-values", "0,1,none", "--to", "neutral"], ['«0|"none"»']),
        (["--label-values", "true,false"], ["«true|false»"]),
        (["--label-values", "w,m"], ['"«m|w»"']),
    ],
)
def test_labels(flipper, options, labels):
    marked = "".join(f'{{"bio": "It rained.", "a": {{"g": {label}}}}}\n' for label in labels)
    flipper.check("a.jsonl", marked, *BIO, "--label", "a.g", *options)
    assert ("1 unknown label left alone" in flipper.errors) == ('"nonbinary"' in labels or "9" in labels)


def test_with_only_a_label_flips_only_with_its_text(flipper):
    marked = "bio,g\n«Emma|Noah» ran.,«F|M»\nMary sat.,F\n"
    flipper.check("a.csv", marked, *BIO, "--label", "g", "--only", "Emma")


def test_a_code_is_never_guessed(flipper):
    assert "--label-values" in flipper.refusal("a.csv", "bio,g\nHe ran.,1\n", *BIO, "--label", "g")


@pytest.mark.parametrize(
    "options",
    [
        ["--substitute", "50"],
        ["--substitute", "nan"],
        ["--substitute", "0.5", "--augment"],
        ["--augment", "--diff"],
        ["--label", "bio"],
        ["--label-values", "1,0"],
        ["--label", "g", "--label-values", "1,1"],
        ["--label", "g", "--label-values", "1,0", "--to", "neutral"],
        ["--format", "text"],
        ["--marker", ""],
        ["--jobs", "many"],
    ],
    ids=" ".join,
)
def test_options_that_cannot_work_are_usage_errors(flipper, options):
    assert "--help" in flipper.refusal("a.csv", "bio,g\n", *BIO, *options, status=2)


def test_a_table_is_not_written_under_another_formats_name(flipper):
    flipper("a.csv", *BIO, "-o", "b.parquet", status=2)
    assert "stays csv" in flipper.errors
