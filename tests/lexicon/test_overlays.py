import pickle
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from flipper import Flipper, FlipperError, Lexicon, flip, restore
from flipper.curate import check
from flipper.testing import assert_flips, assert_round_trips, cases


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The brogrammers' desk faced a Sisgrammer's.", "The sisgrammers' desk faced a Brogrammer's."),
        ("A wizardess met a mage and a nurse.", "A mage met a mage and a nurse."),
        ("My mum is a code\nwrangler.", "My papa is a code\nherder."),
        ("Sr. Ruiz met Sra. Vega.", "Sra. Ruiz met Sr. Vega."),
        ("Zoe asked Zorvath.", "Zorvath asked Zoé."),
        ("His master met Master Lee.", "Her master met Master Lee."),
        ("She left Queen Bee (v2.0), Inc for the queen.", "He left Queen Bee (v2.0), Inc for the king."),
    ],
)
def test_the_first_version_of_the_format(sample, text, expected):
    assert_flips(text, expected, lexicon=sample)


def test_the_sample_is_clean_and_its_hash_never_changes(sample):
    assert check(sample) == ()
    assert Lexicon(overlays=sample).signature.split("+")[2] == "5859b90aae99"


def test_overlays_serve_every_mode(sample):
    text = "A brogrammer met a sisgrammer."
    assert_flips(text, "A coder met a coder.", lexicon=sample, to="neutral")
    assert_flips(text, "A sisgrammer met a sisgrammer.", lexicon=sample, to="female")
    assert_flips(text, text, lexicon=sample, nouns=False)
    assert_flips("Zorvath thanked Tom.", "Zoé thanked Tom.", lexicon=sample, only=["Zorvath"])
    result = Flipper(lexicon=sample).explain(text)
    assert restore(result.text, result.edits) == text != result.text


def test_an_overlay_leaves_the_release_alone(sample):
    text = "The brogrammer met Sr. Ruiz and her master."
    assert flip(text, lexicon=sample) != flip(text) == "The brogrammer met Sr. Ruiz and his mistress."


def test_a_name_with_no_partner_takes_a_stand_in(sample, gender_of):
    assert gender_of(flip("Quillon smiled.", lexicon=sample).split()[0]) == "f"


def test_a_later_overlay_wins(overlay):
    first, second = (
        overlay("king,m,tsarina", "lad,,,,disable", name="a.csv"),
        overlay("lad,m,gal", "king,,,,disable"),
    )
    assert flip("The king met a lad.", lexicon=[first, "2026.1", second]) == "The king met a gal."
    assert flip("The king met a lad.", lexicon=[second, first]) == "The tsarina met a lad."


@pytest.mark.parametrize(
    ("row", "text", "expected"),
    [
        ("mr,m,mrs,title", "Ask Mr. Lee.", "Ask Mrs. Lee."),
        ("begum,f,nawab,title", "Ask Begum Khan.", "Ask Nawab Khan."),
        ("lady,,,title,disable", "A lady left.", "A gentleman left."),
        ("mother tongue,,,,disable", "My mother tongue.", None),
        ("best man,,,,disable", "He was my best man.", "She was my best man."),
        ("mother-in-law,,,,disable", "My mother-in-law met my mother.", "My mother-in-law met my father."),
        ("Emma,,,,disable", "Emma James left.", "Emma James left."),
        ("Emma,unisex,,name", "Emma left.", "Emma left."),
        ("man cave,m,she shed", "It is a man cave.", "It is a she shed."),
        ("The Duke,,,phrase", "In The Duke sat the duke.", "In The Duke sat the duchess."),
        ("k.ng,,,phrase", "The king left.", "The queen left."),
        (r"null,m,\1 $& (x)", "The null left.", r"The \1 $& (x) left."),
        ("na,f,nan", "A na left.", "A nan left."),
        ("oaf,m,dolt", "An oaf left.", "A dolt left."),
    ],
)
def test_rows(overlay, row, text, expected):
    result = Flipper(lexicon=overlay(row)).explain(text)
    if expected is None:
        assert "phrase" in {note.rule for note in Flipper().explain(text).notes} - {
            n.rule for n in result.notes
        }
    else:
        assert result.text == expected


def test_many_phrases_are_all_kept(overlay):
    phrases = [f"{a}{b} aunt" for a in "gbcdeé" for b in ("", "a", "ab", "abc", "abcd", "abcde", "x", "'d")]
    flipper = Flipper(lexicon=overlay(*(f"{phrase},,,phrase" for phrase in phrases)))
    texts = [f"I met the {phrase}, and a king." for phrase in phrases]
    assert list(map(flipper.flip, texts)) == [text.replace("and a king", "and a queen") for text in texts]


WOMEN, MEN = ["Emma", "Marcia", "Linda", "Zyxa"], ["Noah", "Terrence", "Richard", "Zorvath"]
name_rows = st.lists(st.tuples(st.sampled_from(WOMEN), st.sampled_from(MEN)), min_size=1, max_size=3)


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(name_rows, st.none() | st.integers(0, 5))
def test_the_pairing_stays_its_own_inverse(overlay, pairs, seed):
    paths = [overlay(f"{woman},f,{man},name", name=f"{n}.csv") for n, (woman, man) in enumerate(pairs)]
    flipper = Flipper(lexicon=paths, seed=seed)
    assert_flips(f"Dr. {pairs[-1][0]} Okonkwo", f"Dr. {pairs[-1][1]} Okonkwo", flipper=flipper)
    lexicon = Lexicon(overlays=paths)
    paired = [entry.word for name in WOMEN + MEN for entry in lexicon.look_up(name) if entry.opposite]
    assert_round_trips([f"Dr. {name} Okonkwo" for name in paired], flipper=flipper)


def test_generated_cases_hold_for_an_overlay(sample):
    flipper = Flipper(lexicon=sample)
    added = [
        case for type_ in ("word", "title") for case in set(cases(type_, lexicon=sample)) - set(cases(type_))
    ]
    assert len(added) > 20
    for case in added:
        assert_flips(*case, flipper=flipper)


def test_a_pickle_needs_no_files(sample, tmp_path):
    copy = shutil.copy(sample, tmp_path / "copy.csv")
    pickled = pickle.dumps(Flipper(lexicon=copy))
    Path(copy).unlink()
    assert b"brogrammer" in pickled
    assert pickle.loads(pickled).flip("A brogrammer.") == "A sisgrammer."


def test_the_hash_and_the_signature_follow_the_contents(overlay):
    one = Lexicon(overlays=[overlay("oaf,m,dolt", name="a.csv")])
    same = Lexicon("2026.1", overlays=[Path(overlay("", "OAF,Male,dolt", name="b.csv"))])
    other = Lexicon(overlays=[overlay("oaf,m,clod", name="a.csv")])
    assert (one.overlays, same.overlays, one.release) == (("a.csv",), ("b.csv",), "2026.1")
    assert one == same != other
    assert one.hash == same.hash not in (other.hash, Lexicon().hash)
    assert f"lexicon:{one.signature}|" in Flipper(lexicon=one).signature
    assert len({one.signature, other.signature, Lexicon().signature}) == 3
    assert flip("An oaf.", lexicon=one) == "A dolt."  # though its file has changed since


def test_the_dictionary(sample):
    lexicon = Lexicon(overlays=sample)
    [plural] = lexicon.look_up("Brogrammers")
    assert (plural.gender, plural.opposite, plural.neutral, plural.number) == (
        "male",
        "sisgrammers",
        "coders",
        "plural",
    )
    assert [entry.opposite for entry in lexicon.look_up("her")] == ["his", "him"]
    assert [entry.opposite for entry in lexicon.look_up("zorvath")] == ["Zoé"]
    assert [entry for entry in lexicon.look_up("master") if entry.type != "name"] == []
    with pytest.raises(FlipperError, match="choose from pronoun"):
        lexicon.entries("verb")
