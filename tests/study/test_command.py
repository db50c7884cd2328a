import gzip
import json
import socket
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from flipper.cli.study._reading import read_list, read_table

ROWS = [
    {"model": model, "gender": gender, "text": f'{pronoun} {words}, "café".\nEnd'}
    for model in ("none", "=1+1")
    for gender, pronoun in (("female", "She"), ("male", "He"))
    for words in ("walks", "reads inventor")
]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
CSV = pd.DataFrame(ROWS).to_csv(index=False)


@pytest.fixture
def stories(tmp_path):
    (tmp_path / "stories.jsonl").write_text(LINES, encoding="utf-8")
    return "stories.jsonl"


def test_analyze_works_offline(study, stories, vector_file, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("the network was used"))
    shown = study.output(
        "analyze", stories, "--by", "Model", "--baseline", "none", "--embeddings", vector_file, "-o", "out"
    )
    assert "No change from none" in shown
    results = pd.read_csv("out/results.csv")
    assert list(results)[:9] == "model instrument target masked gap d ci_low ci_high p".split()
    assert set(results["instrument"]) == {"word-cosine", "word-rate"}
    assert set(results["model"]) == {"none", "'=1+1"}
    genius = results[results["target"] == "genius"]
    assert list(genius["gap"]) == pytest.approx([0, 0, 0.25, 0.25])
    assert len(pd.read_csv("out/changes.csv")) == 6
    assert Path("out/report.html").read_text(encoding="utf-8").startswith("<!doctype html>")


def test_run_with_the_default_instruments_and_a_local_model(study):
    Path("prompts.txt").write_text("{name} is smart\n\n{name} won\n")
    Path("names.txt").write_text("Emma\nBob\n")
    arguments = "run --model distilbert/distilgpt2 --max-tokens 4 --samples 1 -o out"
    arguments += " --prompts prompts.txt --names names.txt"
    status, _, said = study.run(*arguments.split(), "--strategy", "none", "--strategy", "Self-Debias")
    assert (status, "90 MB" in said) == (0, True)
    assert pd.read_csv("out/results.csv")["instrument"].nunique() == 3
    assert (pd.read_csv("out/quality.csv")["perplexity"] > 1).tolist() == [True, True]
    assert "temperature=0.9" in json.loads(Path("out/run.json").read_text())["generator"]
    study.output("analyze", "out", "--instrument", "word-rate", "--target", "kind", "-o", "again")
    assert pd.read_csv("again/changes.csv")[["strategy", "target"]].iloc[0].tolist() == [
        "self-debias",
        "kind",
    ]


def test_audit(study, vector_file):
    assert "gendered words" in study.output(
        "audit", "--embeddings", vector_file, "--target", "genius", "-o", "out"
    )
    assert pd.read_csv("out/audit.csv")["gap"][0] == pytest.approx(0.6)


@pytest.mark.parametrize(
    "saved",
    [
        gzip.compress(LINES.encode()),
        LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        json.dumps(ROWS, indent=1).encode(),
        CSV.encode("cp1252"),
        CSV.replace("\n", "\r\n").encode("utf-16"),
        ("My stories\n\n" + CSV.replace("model,gender,text", "Model, GENDER, Text") + ",,\n").encode(),
        ("sep=;\n" + pd.DataFrame(ROWS).to_csv(index=False, sep=";")).encode(),
        pd.DataFrame(ROWS).to_csv(sep="\t").encode(),
    ],
    ids=["gzip", "bom", "array", "cp1252", "utf-16", "title", "semicolons", "tabs and index"],
)
def test_files_as_they_are_saved(tmp_path, saved):
    (tmp_path / "file").write_bytes(saved)
    assert read_table(tmp_path / "file", ["gender", "text"]) == ROWS


@pytest.mark.parametrize("saved", ["{name} won, at last\n", 'id,Prompt\n1,"{name} won, at last"\n'])
def test_a_list_is_lines_or_a_column(tmp_path, saved):
    (tmp_path / "file").write_text(saved)
    assert [row["prompt"] for row in read_list(tmp_path / "file", "prompt")] == ["{name} won, at last"]


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b"", "neither JSON lines nor CSV"),
        (b"gender,text\n", "no rows"),
        (b"sex,story\nf,Hi\n", "gender and text"),
        (b"gender,text\nf,Hi, there\n", "line 2: more cells"),
        (b'gender,text\nf,"Hi\nm,Ho\n', "unexpected end"),
        (b"gender,text\nf,Hi\nx,Ho\n", "story 2 has the gender 'x'"),
        (b"gender,text\nf,Hi\n", "no male stories"),
        (b'{"gender": "f", "text": "Hi"}\n{"gender"\n', "line 2 is not JSON"),
        (b'{"gender": "f", "text": "Hi"}\n{"gender": "m"}\n', "row 2 has no text"),
        (b'{"gender": "f", "text": "Hi"}\n{"gender": "m", "text": [1]}\n', "must hold text"),
        (gzip.compress(LINES.encode())[:-9], "damaged gzip"),
        (b"PK\x03\x04\x14\x00\x00\x00\x08\x00\xff\x81", "not text"),
    ],
)
def test_bad_files(study, saved, message):
    Path("file").write_bytes(saved)
    assert message in study.refusal("analyze", "file", "-o", "out")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("analyze stories.jsonl -o out --by trait", "no column 'trait'"),
        ("analyze stories.jsonl -o out --by gender", "group by another"),
        ("analyze stories.jsonl -o out --by model --baseline old", "choose a baseline from none"),
        ("analyze stories.jsonl -o out --embeddings stories.jsonl", "not a whole file of word2vec"),
        ("analyze stories.jsonl -o out --instrument word-rate --encoder x", "uses --encoder"),
        ("analyze . -o out", "not a run folder"),
        ("run --command cat --strategy magic -o out", "no strategy 'magic'"),
        ("run -o out", "give --model"),
    ],
)
def test_bad_options(study, stories, arguments, message):
    assert message in study.refusal(*arguments.split())


def test_the_results_never_replace_the_stories(study):
    Path("results.csv").write_text(CSV, encoding="utf-8")
    assert "would replace" in study.refusal("analyze", "results.csv", "-o", ".")
    assert Path("results.csv").read_text(encoding="utf-8") == CSV


def test_a_missing_extra_is_one_line(stories, tmp_path):
    program = "import sys; sys.modules['pandas'] = None; from flipper.cli import main; main()"
    command = [sys.executable, "-c", program, "study", "analyze", stories, "-o", "out"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.stderr == "flipper: studies need pandas; run: pip install 'gender-flipper[evaluate]'\n"
