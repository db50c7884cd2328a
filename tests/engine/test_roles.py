"""Words whose counterpart in the lexicon does not fit the person or the sense at hand."""

import pytest

from flipper import Flipper, flip


@pytest.mark.parametrize(
    ("source", "flipped"),
    [
        ("His son Andrea is a student. Andrea sings.", "Her daughter Andrea is a student. Andrea sings."),
        ("It stars the actress Glenn Close.", "It stars the actor Glenn Close."),
        ("I wrote to my nephew, Stacey, who sings.", "I wrote to my niece, Stacey, who sings."),
        ("She is an actor.", "He is an actor."),
        ("He is an actor.", "She is an actress."),
        ("It went to his daughter and sole heir.", "It went to her son and sole heir."),
        ("Her son is her heir.", "His daughter is his heiress."),
        ("He is a radio host.", "She is a radio host."),
        ("Our host ought to talk.", "Our hostess ought to talk."),
        ("He had hosts of friends.", "She had hosts of friends."),
        ("The groom took the reins.", "The groom took the reins."),
        ("The groom left the wedding on horseback.", "The bride left the wedding on horseback."),
        ("He kept a mistress.", "She kept a lover."),
        ("The dog followed its mistress.", "The dog followed its master."),
        ("He lost the lordship of Gower.", "She lost the lordship of Gower."),
        ("I told his lordship.", "I told her ladyship."),
        ("He took her as his mistress.", "She took him as her lover."),
        ("Then Earl Robert rode off.", "Then Countess Barbara rode off."),
        ("She served as host.", "He served as host."),
        ("He served as host.", "She served as hostess."),
        ("She is an actress, model and host.", "He is an actor, model and host."),
        ("A comely maid came by.", "A comely lad came by."),
        ("Her pretty maid came by.", "His pretty manservant came by."),
        ("The maid-servant met a dairy maid.", "The manservant met a dairyman."),
        ("Pray, Ladies, be seated.", "Pray, Gentlemen, be seated."),
        ("We bowed to the Earls and the Ladies.", "We bowed to the Countesses and the Lords."),
        ("Laurie shook himself. Laurie left.", "Laurie shook herself. Laurie left."),
        ("Stacy is a kind and gentle man.", "Stacy is a kind and gentle woman."),
    ],
)
def test_the_counterpart_fits(source, flipped):
    assert flip(source) == flipped


@pytest.mark.parametrize(
    "text",
    [
        "He told his wife Glenn was late.",
        "Unlike his wife, Glenn, who sings, is shy.",
        "He gave his wife Glenn's hat.",
        "I met my aunt, his wife, Glenn, the cook and others.",
        "Glenn came in. His wife Glenn left alone.",
    ],
)
def test_a_name_beside_somebody_else_flips(text):
    assert "Glenn" not in flip(text)


def test_a_name_that_suits_the_flip_gets_a_note_and_can_be_pinned():
    text = "His son Andrea sings."
    assert [(note.text, note.rule) for note in Flipper().explain(text).notes] == [("Andrea", "unisex-name")]
    assert flip(text, name_map={"Andrea": "Paola"}) == "Her daughter Paola sings."
    assert "Andrea" not in flip(text, to="neutral", names=True)


def test_a_name_that_suits_the_flip_stays_in_a_later_text():
    people = Flipper().explain("His son Andrea sings.").people
    stream = Flipper().stream(people=people)
    assert [person.gender for person in people] == [None]
    assert stream.feed("Andrea took his coat.") + stream.close() == "Andrea took her coat."
