import pytest

from flipper.curate import coverage, wordnet_nouns


def gaps(text, **options):
    found = coverage(text, **{"wordnet": False, **options})
    return {gap.word: (gap.type, gap.gender, gap.count) for gap in found.gaps}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "A dronewoman met two Dronewomen's droneman.",
            {"dronewoman": "female", "dronewomen": "female", "droneman": "male"},
        ),
        (
            "The wizardess, a blogmistress and a hackatrix.",
            dict.fromkeys(["wizardess", "blogmistress", "hackatrix"], "female"),
        ),
        ("Our girlboss is no dragonking.", {"girlboss": "female", "dragonking": "male"}),
        (
            "A human specimen, thinking of happiness, was helpless in business with a cigarette.",
            {},
        ),
        ("Mr. Zimmelman met Goldman, a German. See https://x.org/dronewoman and `blogmistress`.", {}),
        ("The fireman and his stepmother met a chairperson.", {}),
    ],
)
def test_morphology(text, expected):
    assert {word: gender for word, (_, gender, _) in gaps(text).items()} == expected


def test_the_context_of_names():
    text = """Then Irinka said that she was late. We asked Uncle Radisav. In Zorbtown he found work.
        We met Khanoum Leila and Khanoum Sarah. Mr. Okrafor came, and Okrafor said he would stay.
        Emma is a zibbet. Linda is a zibbet. Laura, a zibbet, left.
        Tom is a blorf. Anna is a blorf. Bob is a blorf."""
    assert gaps(text) == {
        "Irinka": ("name", "female", 1),
        "Radisav": ("name", "male", 1),
        "khanoum": ("title", "female", 2),
        "zibbet": ("word", "female", 3),
    }


def test_wordnet_finds_words_and_rules_some_out():
    text = "The duenna saw a snowman and a stiff dish."
    assert (set(gaps(text)), set(gaps(text, wordnet=True))) == ({"snowman"}, {"duenna"})


def test_wordnet_nouns_come_from_hypernyms_and_glosses():
    nouns = wordnet_nouns()
    assert [nouns.get(word) for word in ("bachelor", "aunt", "countess", "doctor", "dish")] == [
        "male",
        "female",
        "female",
        None,
        None,
    ]


def test_counts_examples_and_chunks():
    text = "A king came. " * 20 + "Nobody saw the old\ndronewoman leave. The Dronewoman's hat stayed."
    found = coverage([text, [text[:270], text[270:283], text[283:]]], wordnet=False)
    [gap] = found.gaps
    assert (gap.count, gap.example, found.percent) == (4, "Nobody saw the old dronewoman leave.", 50)


def test_an_overlay_settles_a_word(overlay):
    lexicon = overlay("dronewoman,f,pilot", "snowman,,,,disable", "gingerman biscuit,,,phrase")
    assert (
        coverage("A dronewoman, a snowman, a gingerman biscuit.", lexicon=lexicon, wordnet=False).percent
        == 100
    )
