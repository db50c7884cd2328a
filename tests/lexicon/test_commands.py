import csv
import io
import json
import os
from pathlib import Path

import pytest

from flipper import Lexicon
from flipper.curate import describe


def test_flipping_with_overlays(run, overlay, sample):
    options = ["--lexicon", "2026.1", "--lexicon", sample, "--lexicon", overlay("oaf,m,dolt")]
    assert run(*options, input="An oaf and a brogrammer.").stdout == "A dolt and a sisgrammer."
    assert Lexicon(overlays=[sample, "team.csv"]).signature in run(*options, "--version").stdout
    assert run("--lexicon", overlay("oaf,m"), status=2).stderr.startswith(
        "flipper: team.csv:2: oaf has no opposite"
    )


def test_check(run, overlay):
    assert run("lexicon", "check").stdout == "no problems\n"
    *problems, total = run("lexicon", "check", overlay("oaf,m,dolt", "x"), status=1).stdout.splitlines()
    assert [line.split(": ")[:2] for line in problems] == [
        ["team.csv:2", "missing-reverse"],
        ["team.csv:2", "missing-plural"],
        ["team.csv:3", "invalid"],
    ]
    assert total == "3 problems"


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("Brogrammer's", ["brogrammer → sisgrammer", "neutral: coder", "team.csv:2"]),
        ("master", ["disabled by", "team.csv:11"]),
        ("count", ["other senses: ", "fixed phrases", "release 2026.1"]),
        ("authoress", ["one way: author has no entry"]),
        ("author", ["stays", "ungendered form of authoress"]),
        ("Will", ["Will → May", "also a word in 95%"]),
        ("Zorvath", ["Zorvath → Zoé", "team.csv:8"]),
        ("mother tongue", ["stays, as a fixed phrase"]),
        ("mother-in-law", ["father-in-law"]),
        ("dronewoman", ["stays", "looks gendered (-woman)"]),
    ],
)
def test_show(sample, word, expected):
    text = describe(word, lexicon=sample)
    assert [part for part in expected if part not in text] == [], text


def test_diff(run, overlay):
    path = overlay("oaf,m,dolt", "mum,f,papa", "lad,,,word,disable")
    assert run(
        "lexicon", "diff", "2026.1", f"2026.1,{path}", "--exit-code", status=1
    ).stdout.splitlines() == [
        "- word lad → lass",
        "~ word mum: opposite was dad, is papa",
        "+ word oaf → dolt",
    ]
    assert json.loads(run("lexicon", "diff", path, path, "--format", "json").stdout)["changes"] == []


def test_export(run, overlay):
    path = overlay("oaf,m,=cmd()")
    document = json.loads(run("lexicon", "export", "--lexicon", path).stdout)
    pairs = {(pair["word"], pair["opposite"]) for pair in document["pairs"]}
    assert document["version"] == 1
    assert pairs >= {("aunt", "uncle"), ("her", "him"), ("her", "his"), ("mrs", "mr"), ("oaf", "=cmd()")}
    run("lexicon", "export", "--type", "word", "--lexicon", path, "-o", "words.csv")
    assert "oaf,'=cmd()" in Path("words.csv").read_text(encoding="utf-8")
    assert Lexicon(overlays="words.csv").look_up("oaf") == Lexicon(overlays=path).look_up("oaf")
    assert "overwrite" in run("lexicon", "export", "--lexicon", path, "-o", path, status=2).stderr


def test_coverage(run, write, overlay):
    corpus = write("=A dronewoman met a king’s fiancée and a lad.", "corpus.txt", "cp1252")
    command = ("lexicon", "coverage", "--no-wordnet", corpus)
    assert run(*command, "--fail-under", "75").stdout.endswith(
        "75.0% covered: 3 of 4 gendered words (without WordNet)\n"
    )
    [row] = csv.DictReader(
        io.StringIO(run(*command, "--format", "csv", "--fail-under", "76", status=1).stdout)
    )
    assert (row["word"], row["count"], row["example"][:14]) == ("dronewoman", "1", "'=A dronewoman")
    run(*command, "--lexicon", overlay("dronewoman,f,pilot"), "--fail-under", "100")
    done = run(*command, "missing.txt", "--format", "json", status=1)
    assert [gap["word"] for gap in json.loads(done.stdout)["gaps"]] == ["dronewoman"]
    assert done.stderr.startswith("flipper: missing.txt: ")


def test_without_the_extra(run, write, tmp_path):
    write("import sys; sys.modules.update(nltk=None, gensim=None)", "sitecustomize.py")
    bare = {"env": {**os.environ, "PYTHONPATH": str(tmp_path)}}
    assert "without WordNet" in run("lexicon", "coverage", "-", input="A king.", **bare).stdout
    for arguments in (["suggest"], ["suggest", "--vectors", "v.txt"]):
        assert run("lexicon", *arguments, status=1, **bare).stderr.endswith(
            "pip install 'gender-flipper[curate]'\n"
        )
