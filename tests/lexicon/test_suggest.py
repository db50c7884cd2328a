import csv
import io
import os
from pathlib import Path

import pytest

from flipper import FlipperError, flip
from flipper.curate import check, suggest

VECTORS = {
    "he": "1 0 0 0", "she": "0 1 0 0", "zorb": "0.5 0.1 1 0", "zibbet": "0.1 0.5 1 0",
    "faint": "0 0.19 0 1", "clear": "0 0.22 0 1", "table": "0 0 0.1 1",
}  # fmt: skip
# Stands in for the network in the child process. No socket can be opened, whatever wordhoard tries.
NETWORK = """
import os, socket, requests

def refuse(*arguments, **options):
    raise AssertionError("a test tried the network")

def send(self, request, **options):
    if "offline" in request.url:
        raise requests.ConnectionError("no route")
    page = None
    if "synonym.com" in request.url:
        page = '<div data-section="synonyms"><ul class="section-list"><li>mother</li></ul></div>'
    elif "wordhippo" in request.url:
        page = '<div class="relatedwords"><div class="wb"><a href="x">papa</a></div></div>'
    response = requests.Response()
    response.status_code, response._content = 200 if page else 404, (page or "").encode()
    response.request = request
    response._content_consumed = True
    return response

socket.socket.connect = socket.getaddrinfo = refuse
requests.adapters.HTTPAdapter.send = send
"""


def rows(**options):
    return {row.word: (row.gender, row.opposite, row.action) for row in suggest(**options)}


def test_from_wordnet_and_shape():
    assert rows(words=["Dronewomen", "wizardess", "patronne", "table", "queen"], wordnet=True) == {
        "dronewoman": ("female", "droneman", "add"),
        "droneman": ("male", "dronewoman", "add"),
        "dronewomen": ("female", "dronemen", "add"),
        "dronemen": ("male", "dronewomen", "add"),
        "wizardess": ("female", "wizard", "one-way"),
        "wizardesses": ("female", "wizards", "one-way"),
        "patronne": ("female", "patron", "skip"),
        "table": ("", "", "skip"),
    }


def test_a_counterpart_from_wordnets_antonyms(overlay):
    found = rows(words="niece", lexicon=overlay("niece,,,,disable"), wordnet=True)
    assert found == {"niece": ("female", "nephew", "one-way")}


@pytest.mark.parametrize("header", ["7 4\n", ""], ids=["word2vec", "glove"])
def test_from_vectors(write, header):
    path = write(header + "".join(f"{word} {vector}\n" for word, vector in VECTORS.items()), "vectors.txt")
    found = rows(vectors=path, wordnet=False)
    assert (found.pop("zorb"), found.pop("zibbet")) == (("male", "zibbet", "add"), ("female", "zorb", "add"))
    assert {word: action for word, (*_, action) in found.items()} == {
        "zorbs": "add",
        "zibbets": "add",
        "clear": "skip",
    }


@pytest.mark.parametrize(
    ("text", "message"), [("not vectors", "cannot read"), ("1 1\nx 1\n", "no vectors for he")]
)
def test_bad_vectors(write, text, message):
    with pytest.raises(FlipperError, match=message):
        suggest(vectors=write(text, "vectors.txt"), wordnet=False)


def test_the_draft_is_an_overlay_that_passes_the_check(run, write):
    corpus = write("A dronewoman met the blogmasters. Then Irinka said that she would.", "corpus.txt")
    run("lexicon", "suggest", corpus, "--no-wordnet", "-o", "draft.tsv")
    assert check("draft.tsv") == ()
    assert (
        flip("A droneman met Irinka's blogmaster.", lexicon="draft.tsv")
        == "A dronewoman met Irinka's blogmistress."
    )
    assert "Irinka\tfemale" in (draft := Path("draft.tsv").read_text(encoding="utf-8"))
    assert "exists" in run("lexicon", "suggest", "--word", "oaf", "-o", "draft.tsv", status=2).stderr
    assert Path("draft.tsv").read_text(encoding="utf-8") == draft


@pytest.fixture
def ask_wordhoard(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("network")
    (folder / "sitecustomize.py").write_text(NETWORK)
    environment = {**os.environ, "PYTHONPATH": str(folder)}
    arguments = ("lexicon", "suggest", "--no-wordnet", "--wordhoard", "--word")
    return lambda word, **options: run(*arguments, word, env=environment, **options)


def test_from_wordhoard(ask_wordhoard):
    found = {row["word"]: row for row in csv.DictReader(io.StringIO(ask_wordhoard("amma").stdout))}
    assert [found["amma"][column] for column in ("gender", "opposite", "action")] == [
        "female",
        "papa",
        "one-way",
    ]
    assert os.listdir() == []


def test_wordhoard_exiting_is_one_line(ask_wordhoard):
    done = ask_wordhoard("offline", status=1)
    assert (done.stdout, done.stderr.count("\n"), os.listdir()) == ("", 1, [])
    assert "wordhoard stopped (exit status 1)" in done.stderr


def test_wordhoard_is_asked_only_about_a_few_named_words(monkeypatch):
    monkeypatch.delattr("subprocess.run")
    with pytest.raises(FlipperError, match="words that you name"):
        suggest(texts="A secret.", wordhoard=True)
    with pytest.raises(FlipperError, match="25 words"):
        suggest(words=[f"w{n}" for n in range(26)], wordnet=False, wordhoard=True)
