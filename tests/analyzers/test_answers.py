"""What each analyzer says with its real model, apart from the embedded model that would cover for it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flipper import flip
from flipper.analyzers import NltkAnalyzer, SpacyAnalyzer

both = pytest.mark.parametrize("analyzer", [NltkAnalyzer(), SpacyAnalyzer()], ids=["nltk", "spacy"])

FROM_TAGS = [
    ("determiner", "I saw [her] book.", True),
    ("determiner", "I saw [her].", False),
    ("determiner", "We gave [her] the keys.", False),
    ("determiner", "She lives with [her] two children.", True),
    ("determiner", "She did it on [her] own.", True),
    ("determiner", "He sold [his] very old car.", True),
    ("determiner", "Bob went to [his] funeral and came home.", True),
    ("determiner", "The car is [his].", False),
    ("determiner", "A friend of [his] is here.", False),
    ("determiner", "Everyone brings [his] or her lunch.", True),
    ("determiner", "Everyone brings [his]/her lunch.", True),
    ("person", "They will [host] the party.", False),
    ("person", "The [host] was down.", None),
    ("person", "Thank you, [miss], that's very kind.", None),
    ("person", "The land was granted by [King] John.", None),
    ("first-name", "[Will] you come?", False),
    ("first-name", "[Will] let the dog out.", None),
    ("first-name", "I had lunch with [June].", None),
    ("first-name", "Those [Jimmy] Choo heels hurt.", None),
    ("first-name", "Then [Kennedy] died.", None),
    ("agrees", "{She} opens the door and [takes] a seat.", True),
    ("agrees", "{He} is tired but [doesn't] stop.", True),
    ("has", "[He's] been waiting.", True),
    ("has", "[She’s] never taken the bus.", True),
    ("has", "[She's] coming tonight.", False),
    ("has", "[He's] a doctor.", False),
    ("has", "[She's] agreed to mediation.", None),
]
FROM_THE_PARSE = [
    ("person", "Then Emma Stone, the [host], spoke.", True),
    ("person", "They stayed at the [Queen] Elizabeth Hotel in Montreal.", False),
    ("first-name", "I met [Grace] Miller at work.", True),
    ("first-name", "We moved there in [April].", False),
    ("first-name", "They live in [Florence].", False),
    ("agrees", "{She} has a neighbour who plays the tuba and never [stops].", False),
    ("agrees", "{He} who [has] a reason can bear anything.", True),
    ("agrees", "{She} likes cats and [dogs].", False),
    ("has", "[He's] admired by everyone.", False),
]
ODD_TEXT = [
    ("  I   saw\t[her] \r\n   book.\n", True),
    ("> I think she left [her]\n> laptop here.", True),
    ("I read [her] *new* book.", True),
    ("I saw [her]—nobody else did.", False),
    ("“It’s ''odd'' to see \"[her]\",” I said.", False),
    ("İ said… the co\xadop hired [her] brother.", True),
    ("\ufeffI WANT [HER] TO COME.", False),
    ("İSTANBUL IS NOT [HER] CITY.", True),
    ("A bad \udcff byte spoiled [her] file.", True),
]


@both
@pytest.mark.parametrize(("kind", "marked", "expected"), FROM_TAGS)
def test_what_tags_show(analyzer, question, kind, marked, expected):
    assert analyzer.answer([question(kind, marked)]) == [expected]


@pytest.mark.parametrize(("kind", "marked", "expected"), FROM_THE_PARSE)
def test_what_only_a_parse_and_entities_show(question, kind, marked, expected):
    assert SpacyAnalyzer().answer([question(kind, marked)]) == [expected]
    assert NltkAnalyzer().answer([question(kind, marked)]) == [None]


@both
@pytest.mark.parametrize(("marked", "expected"), ODD_TEXT, ids=ascii)
def test_spacing_and_typography_do_not_hide_the_word(analyzer, question, marked, expected):
    assert analyzer.answer([question("determiner", marked)]) == [expected]


@both
@pytest.mark.parametrize(
    ("kind", "marked"),
    [
        ("person", "They will [host]ess the party."),
        ("first-name", "[WILL] YOU COME?"),
        ("agrees", "She [sings]."),
        ("a kind yet to come", "I saw [her]."),
    ],
)
def test_it_abstains_without_evidence(analyzer, question, kind, marked):
    assert analyzer.answer([question(kind, marked)]) == [None]


@both
def test_a_batch_is_answered_in_order(analyzer, question):
    cases = FROM_TAGS + FROM_TAGS[::-1]
    assert analyzer.answer([question(kind, marked) for kind, marked, _ in cases]) == [
        case[2] for case in cases
    ]


@both
@settings(max_examples=60)
@given(noise=st.text(st.sampled_from("aZ1İß😂\u0301\xad\xa0\x00\x1f\n\t '\"`“’—…/*_>.(-"), max_size=20))
def test_any_text_before_the_word_keeps_the_offsets_right(analyzer, question, noise):
    assert analyzer.answer([question("determiner", f"{noise} and then we sold [his] house.")]) == [True]


@pytest.mark.parametrize("name", ["nltk", "spacy", "spacy:en_core_web_sm"])
def test_an_analyzer_flips_by_name(name):
    source = "She's been told, so she calls her brother and asks for her."
    assert flip(source, analyzer=name) == "He's been told, so he calls his sister and asks for him."
    neutral = "They've been told, so they call their sibling and ask for them."
    assert flip(source, analyzer=name, to="neutral") == neutral
