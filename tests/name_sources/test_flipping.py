"""The engine's invariants with a source on, and what a source is told."""

import re
from types import SimpleNamespace

import pytest

from flipper import Flipper, FlipperError, restore
from flipper.name_sources import Genderize

STORY = (
    "Aunt Irinka met Mr. Radisav Okaforu. Okaforu thanked her.\r\n"
    "Irinka's brother told Emma that Radisav was late, and Qwxanna said that she knew. IRINKA laughed.\n"
)


@pytest.fixture
def flipper():
    return Flipper(name_sources="genderize")


def roll_call(names):
    return "".join(f"Ask {name} now.\n" for name in names)


def called(text):
    return re.findall(r"Ask (\S+) now", text)


@pytest.mark.parametrize("to", ["opposite", "male", "female", "neutral"])
def test_restore_is_exact(to):
    result = Flipper(to=to, names=True, name_sources="genderize").explain(STORY)
    assert {"Irinka", "Radisav"} & {edit.old for edit in result.edits}
    assert restore(result.text, result.edits) == STORY


@pytest.mark.parametrize("size", [1, 7, 64])
def test_chunking_never_changes_the_output(flipper, invented, size):
    # The same word is a surname before it is a first name, and the other way round.
    text = STORY + f"Dr. {invented[0]} sat.\n" + roll_call(invented[:30]) + f"Dr. {invented[1]} sat.\n"
    text += f"{invented[0]} Smith said no.\n" + roll_call(invented[:2])
    stream = flipper.stream()
    pieces = [stream.feed(text[start : start + size]) for start in range(0, len(text), size)]
    assert "".join(pieces) + stream.close() == flipper.flip(text)


def test_a_name_flips_the_same_everywhere(flipper, gender_of):
    result = flipper.explain(STORY)
    new = {person.old_name: person.new_name for person in result.people}
    assert (gender_of(new["Irinka"]), gender_of(new["Radisav"])) == ("m", "f")
    assert result.text == (
        f"Uncle {new['Irinka']} met Ms. {new['Radisav']} Okaforu. Okaforu thanked him.\r\n"
        f"{new['Irinka']}'s sister told Noah that {new['Radisav']} was late, and Qwxanna said that he knew. "
        f"{new['Irinka'].upper()} laughed.\n"
    )
    assert [note.text for note in result.notes if note.rule == "unknown-name"] == ["Qwxanna"]


def test_nobody_is_merged_when_the_stand_ins_run_out(flipper, invented, table):
    # Once the reserve is used up, stand-ins come from the top of the table, whose own names then turn up.
    listed = [row["name"] for row in table("names")[:400] if row["partner"] and row["word"] == "0"]
    partners = called(Flipper().flip(roll_call(listed)))
    names = list(dict.fromkeys([*invented, *listed, *partners]))
    new = called(flipper.flip(roll_call(names * 2)))
    assert new[: len(names)] == new[len(names) :]
    assert all(a != b for a, b in zip(invented, new, strict=False))
    changed = [b for a, b in zip(names, new, strict=False) if a != b]
    assert len(set(changed)) == len(changed) > len(invented)


def test_people_bring_the_names_back_with_no_source(flipper, invented):
    text = roll_call(invented)
    result = flipper.explain(text)
    assert set(invented).isdisjoint(called(result.text))
    stream = Flipper().stream(people=result.people)
    assert stream.feed(result.text) + stream.close() == text


def test_only_unknown_first_names_are_sent(flipper, service):
    flipper.flip(
        STORY + "Emma Zubrowicz lives in Zorbania. Ask Zubrowicz whether Dr. Plonkett was at Glorp Street. "
        "Plonkett denied it. Write to Winfrieda@example.org, @Winfrieda or `Winfrieda`."
    )
    assert service.asked == ["Irinka", "Radisav", "Qwxanna"]
    assert {key for query in service.queries for key in query} == {"name[]"}


def test_a_surname_stays_even_if_the_source_knows_it(flipper):
    assert flipper.flip("Emma Radisav came. Ask Radisav now.") == "Noah Radisav came. Ask Radisav now."


@pytest.mark.parametrize(
    "options",
    [
        {"name_sources": None},
        {"names": False},
        {"to": "neutral"},
        {"keep": ["Irinka"]},
        {"name_map": {"Irinka": "Tom"}},
    ],
)
def test_nothing_is_sent_that_could_not_change_the_output(service, options):
    text = "Irinka said that Emma, Wei and John were late."
    Flipper(**{"name_sources": "genderize", **options}).explain(text)
    assert service.asked == []
    Flipper(name_sources="genderize").explain(text)
    assert service.asked == ["Irinka"]


def test_a_later_source_is_asked_only_what_the_earlier_did_not_know(service):
    Flipper(name_sources=["gender-guesser", Genderize()]).flip(STORY)
    assert service.asked == ["Qwxanna"]


@pytest.mark.parametrize("answer", ["f", ["female"]])
def test_a_source_of_ones_own_must_answer_in_the_right_words(answer):
    source = SimpleNamespace(genders=lambda names: dict.fromkeys(names, answer))
    with pytest.raises(FlipperError, match="must give 'female', 'male' or None"):
        Flipper(name_sources=[source]).flip(STORY)
