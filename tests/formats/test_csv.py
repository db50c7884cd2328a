import csv
import gzip
import io
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flipper import Flipper, flip
from flipper.formats._tables import header
from flipper.formats._tables.lines import flip_lines
from flipper.formats._tables.recipe import Recipe

BIO = ("--field", "bio")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "marked",
    [
        (
            'he,bio,n\nhe,«He|She» ran.,007\n"he","«He|She» said ""«she|he» ran"",\nto «him|her».",1.0\n'
            'he,,\nhe,"",\n'
        ),
        "\ufeffid;Bio \n1;«He|She» ran, and «he|she» sat.",
        "id\tbio\n1\t«He|She» ran, and sat.\n",
        "sep=|\nid|bio\n1|«He|She» ran.\n",
        'id, bio\n1, "«He|She» ran, and sat."\n2, «He|She» sat.\n',
        "His staff\n\nExported,today\nid,bio,n\n\n1,«He|She» ran.,2\n  \n# he\n,,\n",
        "bio,,\n,,\nid,bio,n\n1,«He|She» ran.,2\n",
        "id,bio,\n1,«He|She» ran.\n2,«He|She» sat.,,\n",
        "bio\n«He|She» ran, and «he|she» sat.\n#1 was «him|her».\n",
        'id;bio\n1;"Hi," «he|she» said.\n2;«He|She» is 6" tall.\n',
        "bio,bio\n«He|She» ran.,«He|She» sat.\0\n",
        ",bio\n0,«He|She» ran.\n1,bio\n",
        "id,bio\n",
        "",
    ],
)
def test_only_the_field_changes_however_the_file_was_saved(flipper, marked, newline):
    flipper.check("a.csv", marked.replace("\n", newline), *BIO)


def test_tsv_may_have_bare_quotes(flipper):
    marked = 'bio\tx\n"«He|She» ran\the\n«he|she» sat"\the\n"«He|She» ran\the"\n"«He|She»\nran"\the\n'
    flipper.check("a.tsv", marked, *BIO)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_the_encoding_is_kept(flipper, encoding):
    source = "id,bio\n1,He’s at the café with José.\n"
    expected = flip(source).encode(encoding, "ignore")
    assert flipper.flipped("a.csv", source.encode(encoding), *BIO) == expected


def test_a_rows_fields_share_their_names_and_rows_do_not(flipper):
    source = "name,bio\nHope,Mrs. Hope Lee said she ran.\nHope,It rained.\n"
    rows = list(csv.reader(io.StringIO(flipper.flipped("a.csv", source, "--field", "name", *BIO))))
    assert rows[1][0] == rows[1][1].split()[1] != "Hope"
    assert rows[2][0] == "Hope"


@pytest.mark.parametrize("name", ["+SUM(A1)", "-Al", "@Al", 'Al, "Bo"'])
def test_a_name_is_neither_a_formula_nor_a_separator(flipper, name):
    source = 'bio,n\nEmma ran.,=1+1\n"Emma ran.",2\nAsk Emma.,3\n'
    flipped = flipper.flipped("a.csv", source, *BIO, "--name", f"Emma={name}")
    first = ("'" if name[0] in "=+-@" else "") + f"{name} ran."
    assert list(csv.reader(io.StringIO(flipped)))[1:] == [
        [first, "=1+1"],
        [first, "2"],
        [f"Ask {name}.", "3"],
    ]


@pytest.mark.parametrize(("options", "cause"), [(["--field", "boi"], "no field 'boi'"), ([], "--field")])
@pytest.mark.parametrize("top", ["", "Staff\n\n", "Staff;;\n"])
def test_an_unknown_field_is_refused_with_those_that_exist(flipper, options, cause, top):
    line = flipper.refusal("a.csv", top + "id;bio;born\n1;He ran, and sat.;1990\n", *options)
    assert cause in line
    assert line.endswith("its fields are id, bio, born")


@pytest.mark.parametrize("row", [b"3,He ran, and sat.", b"He ran.", b'3,"He ran.', b"3,He \xff ran."])
def test_a_broken_row_stops_the_run_or_is_passed_through(flipper, row):
    source = b'id,bio\n1,"He\nran."\n' + row + b'\n4,"He sat."\n'
    options = (*BIO, "--encoding", "utf-8")
    assert "a.csv: line 4: " in flipper.refusal("a.csv", source, *options)
    flipped = flipper.flipped("a.csv", source, *options, "--keep-broken")
    assert flipped == b'id,bio\n1,"She\nran."\n' + row + b'\n4,"She sat."\n'
    warning, summary = flipper.errors.splitlines()
    assert "a.csv: line 4: " in warning
    assert summary == "flipper: 3 rows, 2 changed, 2 edits, 0 notes, 1 broken row passed through"


def test_gzip_goes_by_each_files_name(flipper):
    source = b"bio\nHe ran.\n"
    Path("a.csv.gz").write_bytes(gzip.compress(source))
    assert flipper("a.csv.gz", *BIO) == b"bio\nShe ran.\n"
    flipper("a.csv.gz", *BIO, "--in-place", "--edits", "record")
    assert gzip.decompress(Path("a.csv.gz").read_bytes()) == b"bio\nShe ran.\n"
    flipper("a.csv.gz", *BIO, "--in-place", "--edits", "record", status=2)
    flipper("restore", "a.csv.gz", "--in-place", "--edits", "record")
    assert gzip.decompress(Path("a.csv.gz").read_bytes()) == source
    assert "cut short" in flipper.refusal("a.csv.gz", gzip.compress(source)[:-9], *BIO)


def test_reports_give_places_in_the_file(flipper):
    Path("a.csv").write_text('id,bio\nhe,"""Wei"" saw her."\n')
    assert [line.split(": ")[:2] for line in flipper("a.csv", *BIO, "--explain").decode().splitlines()] == [
        ["a.csv:2:7", "note"],
        ["a.csv:2:17", "her -> him [pronoun]"],
    ]
    assert flipper("a.csv", *BIO, "--diff") == b'a.csv:2: he,"""Wei"" saw [-her-]{+him+}."\n'


def test_only_is_reported_missing_if_no_row_has_the_person(flipper):
    marked = "bio\n«Emma|Noah» said «she|he» ran.\nJohn said he sat.\n"
    flipper.check("a.csv", marked, *BIO, "--only", "Emma", "--only", "Olga")
    assert flipper.errors.splitlines()[:-1] == ["flipper: a.csv: nobody in the text is called Olga"]


CELLS = st.lists(st.sampled_from(["He ran.", " her", ",", ";", '"', "\n", "\r\n", " ", "é"]), max_size=5).map(
    "".join
)


@given(
    st.lists(st.tuples(CELLS, CELLS, CELLS), max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.integers(1, 9),
)
def test_the_scanner_agrees_with_the_csv_module_wherever_chunks_end(rows, separator, quoting, size):
    def written(rows):
        file = io.StringIO()
        csv.writer(file, delimiter=separator, quoting=quoting).writerows([("a", "bio", "c"), *rows])
        return file.getvalue()

    source, top = written(rows), len(written([]))
    chunks = [source[:top], *(source[i : i + size] for i in range(top, len(source), size))]
    outcomes = flip_lines("csv", iter(chunks), Flipper(), Recipe(fields=("bio",)), map)
    with mock.patch.object(header, "_CHARACTERS", top):
        flipped = "".join(stretch.flipped for outcome in outcomes for stretch in outcome.stretches)
    assert flipped == written((a, flip(bio), c) for a, bio, c in rows)
