"""Lints the shipped tables. Each test reports every offending row at once."""

from collections import Counter

import pytest

from flipper import Flipper, FlipperError, Lexicon, flip
from flipper.curate import check

HASHES = {"2026.1": "16079e87924b0227fdd0ed6f4ab56c856cd22648cf4d8087f97408cb56e6d068"}
KEYS = {
    "words": ["word"],
    "names": ["key"],
    "titles": ["title", "role"],
    "pronouns": ["word", "role"],
    "verbs": ["singular"],
    "phrases": ["phrase"],
    "cues": ["word", "class"],
}


def test_releases_never_change():
    assert {release: Lexicon(release).hash for release in Lexicon.releases()} == HASHES


def test_a_release_is_chosen_by_name_and_shows_in_the_signature():
    assert Flipper(lexicon="2026.1") == Flipper(lexicon=Lexicon("2026.1"))
    assert f"lexicon:2026.1+{HASHES['2026.1'][:12]}|" in Flipper(lexicon="2026.1").signature
    with pytest.raises(FlipperError, match=r"choose from 2026\.1"):
        Flipper(lexicon="../2026.1")


@pytest.mark.parametrize("name", KEYS)
def test_tables_are_sorted_and_complete(table, name):
    keys = [[row[column] for column in KEYS[name]] for row in table(name)]
    assert [b for a, b in zip(keys, keys[1:], strict=False) if not a < b] == []  # noqa: RUF007
    assert [row for row in table(name) if None in row or None in row.values() or not row["source"]] == []


def test_the_release_passes_its_own_check():
    assert check() == ()


def test_there_are_enough_attested_pairs(table):
    words = {row["word"]: row for row in table("words") if row["source"] != "regular"}
    women = [row for row in words.values() if row["gender"] == "f" and row["opposite"] in words]
    assert sum(words[row["opposite"]]["opposite"] == row["word"] for row in women) >= 700


def test_each_band_can_be_paired_another_way(table):
    sizes = Counter(row["band"] for row in table("names") if row["partner"])
    assert [band for band, size in sizes.items() if size < 4] == []


def test_names_are_international(gender_of):
    names = {"Priya": "f", "José": "m", "Wei": "u", "Ngozi": "f", "Siobhán": "f", "Kwame": "m", "Yuki": "u"}
    assert {name: gender_of(name) for name in names} == names


def test_every_phrase_stays(table):
    texts = [f"They spoke of {row['phrase']} for hours." for row in table("phrases")]
    assert [text for text in texts if flip(text) != text] == []
