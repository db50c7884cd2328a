"""The six invariants of docs/architecture.md."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import cycle, pairwise

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from flipper import Flipper, FlipperError, flip, restore

WORDS = """he She HE her Her his him hers herself she'd he’ll s/he or and the a an A earl countess
    ladies gentlemen's King Queen Street Mr Mrs Miss Ms sir Lady Dr St Emma James José Will Rose Wei
    Lee mother tongue in law best man my lord gave book ship mast God sank birth İ ß e\u0301 \xad 🎉
    42 MS The Then Oliver is does isn't he's what's walks hosts (s)he himself fireman air hostess""".split()
MARKS = [" "] * 14 + [
    *".,!?'’\"“-/_*()`<>@#:\t\n\r\ufeff\xa0",
    *[
        ". ",
        ".\n",
        "\r\n",
        "\n\n",
        "\r\n\r\n",
        "\n- ",
        "\n> ",
        ": ",
        "' ",
        "\n```\n",
        "\n~~~\n",
        "<a b='",
        "http://",
    ],
]
prose = st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(MARKS)).map("".join), max_size=40).map(
    "".join
)
texts = prose | prose.map(str.upper) | prose.map(str.title) | st.text(max_size=60)
flippers = st.builds(
    Flipper,
    to=st.sampled_from(["opposite", "male", "female", "neutral"]),
    neutral_roles=st.booleans(),
    names=st.booleans(),
    nouns=st.booleans(),
    titles=st.booleans(),
    name_map=st.sampled_from([None, {"Wei": "Tom"}, {"Emma": "James", "James": "Rose", "Rose": "Emma"}]),
    keep=st.sampled_from([None, ["her book"], ["Emma", "earl. She"]]),
    seed=st.none() | st.integers(0, 3),
)
sizes = st.lists(st.integers(1, 30), min_size=1, max_size=8)


def streamed(flipper, text, sizes, context=""):
    edits, notes, pieces, at = [], [], [], 0
    stream = flipper.stream(context=context, on_edit=edits.append, on_note=notes.append)
    for size in cycle(sizes):
        if at >= len(text):
            break
        pieces.append(stream.feed(text[at : at + size]))
        at += size
    return "".join(pieces) + stream.close(), tuple(edits), tuple(notes), stream.people


@settings(max_examples=600)
@given(flippers, texts)
def test_edits_are_ordered_and_disjoint_and_all_else_is_untouched(flipper, source):
    result = flipper.explain(source)
    assert all(a.end <= b.start for a, b in pairwise(result.edits))
    rebuilt = source
    for edit in reversed(result.edits):
        assert source[edit.start : edit.end] == edit.old != edit.new
        rebuilt = rebuilt[: edit.start] + edit.new + rebuilt[edit.end :]
    assert rebuilt == result.text == flipper.flip(source)
    assert all(source[note.start : note.end] == note.text != "" for note in result.notes)


@given(flippers, texts)
def test_restore_gives_back_the_source(flipper, source):
    result = flipper.explain(source)
    assert restore(result.text, result.edits) == source


@given(prose, st.data())
def test_restore_refuses_a_text_that_no_longer_fits(source, data):
    result = Flipper().explain(source)
    assume(result.edits)
    n = data.draw(st.integers(0, len(result.edits) - 1))
    at = result.edits[n].start + sum(len(edit.new) - len(edit.old) for edit in result.edits[:n])
    with pytest.raises(FlipperError, match="no longer fits"):
        restore(result.text[:at] + "§" + result.text[at + 1 :], result.edits)


def test_restore_refuses_edits_that_are_shuffled_or_damaged():
    result = Flipper().explain("He met her.")
    for edits in (result.edits[::-1], [replace(result.edits[0], end=5)]):
        with pytest.raises(FlipperError):
            restore(result.text, edits)


def test_the_name_table_has_equal_sides_and_is_its_own_inverse(table):
    paired = {row["key"]: row for row in table("names") if row["partner"]}
    assert sum(row["gender"] == "f" for row in paired.values()) == len(paired) / 2 >= 10_000
    for key, row in paired.items():
        partner = paired[row["partner"]]
        assert (partner["partner"], partner["band"]) == (key, row["band"])
        assert {row["gender"], partner["gender"]} == {"f", "m"}


def renamed(name, **options):
    return flip(f"Mr. {name} Okonkwo", titles=False, **options).split()[1]


@given(st.data(), st.none() | st.integers())
def test_every_pairing_is_its_own_inverse(table, gender_of, data, seed):
    row = table("names")[data.draw(st.integers(0, len(table("names")) - 1))]
    assume(row["partner"])
    partner = renamed(row["name"], seed=seed)
    assert {gender_of(partner), row["gender"]} == {"f", "m"}
    assert renamed(partner, seed=seed) == row["name"]


def test_a_name_outside_the_pairing_takes_a_reserved_stand_in_that_people_records(table):
    reserves = {row["name"]: row["gender"] for row in table("names") if row["band"] == "reserve"}
    name = next(name for name, gender in reserves.items() if gender == "f")
    result = Flipper().explain(f"Ms. {name} Lee")
    [person] = result.people
    assert (person.old_name, reserves[person.new_name]) == (name, "m")
    stream = Flipper().stream(people=result.people)
    assert stream.feed(result.text) + stream.close() == f"Ms. {name} Lee"


def entries(table):
    """Each entry in a frame where it names a person."""
    for row in table("words"):
        yield f"I spoke to the young {row['word']}, who smiled."
    frames = {
        "name": "Ask {} Okonkwo.",
        "address": "Thank you, {}.",
        "letter": "Dear {},",
        "style": "the {} of Kent",
    }
    for row in table("titles"):
        title = row["title"] + "." * (row["abbreviation"] == "yes")
        yield frames[row["role"]].format(title if row["role"] == "address" else title.capitalize())
    frames = {"subject": "So {} left.", "determiner": "It is {} hat."}
    for row in table("pronouns"):
        yield frames.get(row["role"], "It was {}.").format(row["word"])


def test_three_swaps_equal_one_for_each_entry(table):
    once = {text: flip(text) for text in entries(table)}
    assert {text: flipped for text, flipped in once.items() if flip(flip(flipped)) != flipped} == {}
    assert sum(text != flipped for text, flipped in once.items()) > 0.97 * len(once)


@pytest.mark.parametrize("to", ["male", "female", "neutral"])
def test_one_way_and_neutral_modes_are_idempotent_for_each_entry(table, to):
    once = [flip(text, to=to) for text in entries(table)]
    assert [text for text in once if flip(text, to=to) != text] == []


@settings(max_examples=600)
@given(flippers, texts, sizes)
def test_chunk_boundaries_never_change_the_result(flipper, source, sizes):
    whole = flipper.explain(source)
    assert streamed(flipper, source, sizes) == (whole.text, whole.edits, whole.notes, whole.people)


@settings(max_examples=40)
@given(flippers, prose.filter(bool), st.integers(1, 900))
def test_forced_cuts_in_endless_sentences_keep_the_invariants(flipper, piece, size):
    piece = piece.translate(dict.fromkeys(map(ord, ".!?\n"), " "))
    source = piece * (5000 // len(piece) + 1)
    whole = flipper.explain(source)
    assert streamed(flipper, source, [size])[:3] == (whole.text, whole.edits, whole.notes)
    assert restore(whole.text, whole.edits) == source


@given(flippers, texts, texts, sizes)
def test_a_context_is_read_as_the_start_of_the_text(flipper, context, source, sizes):
    text, edits, _, _ = streamed(flipper, source, sizes, context)
    later = [edit for edit in flipper.explain(context + source).edits if edit.start >= len(context)]
    assert list(edits) == [replace(e, start=e.start - len(context), end=e.end - len(context)) for e in later]
    assert restore(text, edits) == source


def test_workers_agree_without_shared_state():
    flipper = Flipper(seed=7, name_map={"Wei": "Tom"})
    documents = [f"{name} gave Wei her keys." for name in ("Emma", "Priya", "Siobhán", "Ngozi")] * 3
    with ProcessPoolExecutor(2) as pool:
        assert list(pool.map(flipper.flip, documents)) == [flipper.flip(text) for text in documents]
