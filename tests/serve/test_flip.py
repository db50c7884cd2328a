"""POST /flip."""

import json
from dataclasses import asdict

import pytest

from flipper import Flipper

TEXT = "😀 Mrs. Lee gave Emma her bike, and Wei saw the chairman \ud83d."


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"to": "neutral"},
        {"only": ["Emma"], "name_map": {"Emma": "Omar"}},
        {"keep": ["her bike"], "seed": 3},
    ],
    ids=str,
)
def test_it_is_explain(proxy, options):
    expected = json.loads(json.dumps(asdict(Flipper(**options).explain(TEXT))))
    assert proxy.post("/flip", {"text": TEXT, "names": None, **options}).json() == expected


def test_it_needs_no_upstream_and_starts_from_the_servers_options(start):
    server = start(to=lambda _url: None, name_map={"Emma": "Omar"})
    assert server.post("/flip", {"text": "Emma won."}).json()["text"] == "Omar won."
    both = server.post("/flip", {"text": "Emma met Tom.", "name_map": {"Tom": "Ada"}})
    assert both.json()["text"] == "Omar met Ada."
    assert (
        server.post("/flip", {"text": "Emma won.", "name_map": {"emma": "Tom"}}).json()["text"] == "Tom won."
    )
    assert "--upstream" in server.chat().json()["error"]["message"]


@pytest.mark.parametrize(
    ("fields", "status", "words"),
    [
        ({"text": None}, 400, '"text" as a string'),
        ({"to": "other"}, 400, "choose from opposite"),
        ({"names": "yes"}, 400, "True or False"),
        ({"name_map": ["Emma"]}, 400, "give a mapping"),
        ({"only": [5]}, 400, "only has 5"),
        ({"lexicon": "overlay.tsv"}, 400, "no field 'lexicon'"),
        ({"analyzer": "spacy"}, 400, "no field 'analyzer'"),
        ({"text": "a" * 100_001}, 413, "100,000 characters"),
        ({"keep": ["a"] * 1001}, 413, "1,000 items"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(proxy, fields, status, words):
    response = proxy.post("/flip", {"text": "She won.", **fields})
    assert response.status_code == status
    assert words in response.json()["error"]["message"]
