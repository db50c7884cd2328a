import decimal
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

TEXTS = ["He ran.", None, "", "She sat."]
FLIPPED = ["She ran.", None, "", "He sat."]


def table(texts, kind):
    message = pa.struct([("content", pa.string()), ("at", pa.timestamp("ns")), ("role", pa.string())])
    messages = [[{"content": texts[0], "at": 1, "role": "he"}, None], None, [], [{"content": texts[3]}]]
    columns = {
        "text": pa.array(texts, kind),
        "messages": pa.array(messages, pa.list_(message)),
        "pair": pa.array([[text, text] for text in texts], pa.list_(pa.string(), 2)),
        "other": TEXTS,
        "price": pa.array([decimal.Decimal("1.10")] * 4, pa.decimal128(5, 2)),
        "map": pa.array([[("he", 1)]] * 4, pa.map_(pa.string(), pa.int8())),
    }
    return pa.table(columns, metadata={"owner": "he"})


@pytest.mark.parametrize(
    "kind", [pa.string(), pa.large_string(), pa.dictionary(pa.int8(), pa.string())], ids=str
)
def test_types_nulls_metadata_and_groups_stay(flipper, kind):
    pq.write_table(table(TEXTS, kind), "a.parquet", row_group_size=3, compression="zstd")
    flipper(
        "a.parquet", "--field", "text", "--field", "messages[].content", "--field", "pair", "-o", "b.parquet"
    )
    old, new = pq.ParquetFile("a.parquet"), pq.ParquetFile("b.parquet")
    assert new.schema_arrow.equals(old.schema_arrow, check_metadata=True)
    assert new.read().to_pylist() == table(FLIPPED, kind).to_pylist()
    groups = [new.metadata.row_group(i) for i in range(new.num_row_groups)]
    assert [(group.num_rows, group.column(0).compression) for group in groups] == [(3, "ZSTD"), (1, "ZSTD")]


@pytest.mark.parametrize(
    ("labels", "options", "expected"),
    [
        (pd.Categorical(["M", "M"]), [], ["M", "F", "M", "F"]),
        (pd.array([0, None], "Int8"), ["--label-values", "1,0"], [0, 1, pd.NA, pd.NA]),
        ([True, False], ["--label-values", "true,false"], [True, False, False, True]),
    ],
)
def test_counterparts_keep_the_type_of_their_label(flipper, labels, options, expected):
    frame = pd.DataFrame({"text": ["He ran.", "It rained."], "gender": labels})
    frame.to_parquet("a.parquet")
    flipper("a.parquet", "--field", "text", "--label", "gender", *options, "--augment", "-o", "b.parquet")
    both = pd.read_parquet("b.parquet")
    assert both.text.tolist() == ["He ran.", "She ran.", "It rained.", "It rained."]
    assert (both.gender.tolist(), both.gender.dtype.name) == (expected, frame.gender.dtype.name)
    assert both.flipped.tolist() == [False, True, False, True]


def test_a_file_without_rows_keeps_its_schema(flipper):
    pq.write_table(table(TEXTS, pa.string())[:0], "a.parquet")
    flipper("a.parquet", "--field", "text", "-o", "b.parquet")
    assert pq.read_table("b.parquet") == pq.read_table("a.parquet")


def test_reports_name_the_row_and_the_field(flipper):
    pq.write_table(table(TEXTS, pa.string()), "a.parquet")
    assert flipper("a.parquet", "--field", "messages[].content", "--diff").decode().splitlines() == [
        "a.parquet/row 1/messages[].content:1: [-He-]{+She+} ran.",
        "a.parquet/row 4/messages[].content:1: [-She-]{+He+} sat.",
    ]


def test_refusals(flipper):
    pq.write_table(table(TEXTS, pa.string()), "a.parquet")
    data = Path("a.parquet").read_bytes()
    assert "fields are text, messages[].content, " in flipper.refusal(
        "a.parquet", data, "--field", "messages"
    )
    assert "not text" in flipper.refusal("a.parquet", data, "--field", "price")
    assert "--marker" in flipper.refusal("a.parquet", data, "--field", "text", "--marker", "other")
    assert "bytes back" in flipper.refusal(
        "a.parquet", data, "--field", "text", "--edits", "record", status=2
    )
    for damaged in (b"", data[:-5], data[:10] + bytes(200) + data[210:]):
        assert "not Parquet" in flipper.refusal("a.parquet", damaged, "--field", "text")


@pytest.mark.parametrize("kind", [pa.dictionary(pa.int8(), pa.string()), pa.string_view()], ids=str)
def test_counterparts_fit_into_any_type_of_text(flipper, kind):
    pq.write_table(pa.table({"text": pa.array([f"He has {n}." for n in range(100)], kind)}), "a.parquet")
    flipper("a.parquet", "--field", "text", "--augment", "-o", "b.parquet")
    assert pq.read_table("b.parquet")["text"].to_pylist() == [
        f"{he} has {n}." for n in range(100) for he in ("He", "She")
    ]
