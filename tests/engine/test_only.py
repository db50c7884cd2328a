"""Flipping only some people: docs/one-person.md."""

import gc
import random
import re
from itertools import cycle

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from flipper import Flipper, restore
from flipper._coreference.mention import Mention
from flipper._coreference.ranker import SEPARATOR, Ranker


def marked(source, *only, **options):
    """The source with brackets around what changed, which keeps the cases free of the name table's pairs."""
    for edit in reversed(Flipper(only=only, **options).explain(source).edits):
        source = f"{source[: edit.start]}[{edit.old}]{source[edit.end :]}"
    return source


def notes(source, only, rule, **options):
    return [note for note in Flipper(only=[only], **options).explain(source).notes if note.rule == rule]


CASES = {
    "other people": (
        "Emma",
        "[Emma] and [her] brother went out. He paid for [her] ticket. [She] thanked him.",
    ),
    "noun before the name": ("Emma", "My [sister] [Emma] met your sister Ann."),
    "noun before a comma": ("Emma", "My [sister], [Emma], met a waitress."),
    "noun after the name": ("Peter", "[Peter], the king's [son], left."),
    "a clause is no apposition": ("Emma", "When I saw [Emma], my sister laughed."),
    "a clause is no apposition, reversed": ("Emma", "When I saw my sister, [Emma] laughed."),
    "a list is no apposition": ("Emma", "[Emma], my sister and I went home."),
    "predicates": ("Emma", "[Emma] is an [actress]. [She]'s a [wife] and a [mother]."),
    "a relative's predicate": ("Emma", "[Emma]'s sister is a nun."),
    "relative clause": ("David", "[David], who is a [father] of two, thanked the waiter."),
    "as": ("Emma", "As a [girl], [Emma] worked as a [waitress]."),
    "named": ("Lily", "There was a little [girl] named [Lily]. [She] ran. The old woman lost her temper."),
    "repeated noun": ("Emma", "My [sister] [Emma] called. My [sister] is well."),
    "repeated title": ("Henry", "[King] [Henry] rode out with Prince Edward. The [king] was tired."),
    "anaphoric noun": ("Tom", "[Tom] dropped the vase. The [boy] blushed."),
    "a new role": ("Emma", "[Emma] sat down. The waitress smiled at [her]."),
    "an object is not its subject": ("Emma", "[Emma] saw her."),
    "nor past an aside": ("Emma", "[Emma], my [sister], spoke to her."),
    "a subject is not its object": ("Emma", "She saw [Emma]."),
    "reflexive": ("Emma", "[Emma] saw [herself]. Ann saw herself."),
    "reflexive of an object": ("Emma", "[Emma] told Ann to wash herself."),
    "pronoun before the name": ("Kate", "Before [she] left, [Kate] locked the door."),
    "generic pair": ("Tom", "[Tom] said that each must bring his or her book. [He] forgot [his]."),
    "title of the other gender": ("Mrs. Lee", "Mr. Lee and [Mrs]. Lee came. [She] sat and he stood."),
    "full name": ("Emma Lee", "[Emma] Lee met Emma Berg and Tom Lee. [Mrs]. Lee left."),
    "part before the full name": ("Emma Lee", "[Emma] came. Then Emma Berg came."),
    "somebody else's first name": ("Emma Lee", "Emma Berg came. Emma sat down."),
    "surname that is a first name": ("Laura James", "[Laura] James runs it. James said [she] was glad."),
    "chosen by surname": ("Berg", "[Anna] Berg is the [chairwoman]. Berg said [she] would go."),
    "a relative by surname": ("Betts", "Betts was born to Thomas Betts."),
    "accents and case": ("JOSE", "[José] is the [chairman]."),
    "unknown name": ("Xiadani", "Xiadani is my [niece]. [She] loves [her] job."),
    "unisex name": ("Alex", "Alex lost [her] keys. Tom said he would help [her]."),
    "name that is a word": ("Mark", "Mark my words, [Mark] will lose [his] job."),
    "name in a place": ("Emma", "[Emma] lives on Emma Street."),
    "capitals": ("Anna", "[ANNA] LOST [HER] KEYS."),
    "chat": ("emma", "tom: did [emma] call?\nann: yeah [she] said [her] car broke"),
    "the speaker": ("Emma", 'Ann left. "She is late," said [Emma].'),
    "the one answered": ("Emma", "Ann: Have you seen [Emma]?\nJane: [She] left.\n[Emma]: I am a big [girl]."),
    "the one spoken to": ("Emma", "Thank you, [Emma], you are a good [girl]."),
}


@pytest.mark.parametrize(("only", "expected"), CASES.values(), ids=CASES)
def test_what_changes(only, expected):
    assert marked(re.sub(r"[\[\]]", "", expected), only) == expected


def test_several_people():
    source = "Emma met Tom and Ann. He thanked Emma for her help."
    assert marked(source, "Emma", "Tom") == "[Emma] met [Tom] and Ann. [He] thanked [Emma] for [her] help."


def test_neutral_mode():
    flipper = Flipper(only=["Emma"], to="neutral")
    assert flipper.flip("Emma says she knows Tom. He likes her.") == "Emma says they know Tom. He likes them."


@pytest.mark.parametrize("only", ["Mary", "Susan"])
def test_a_contested_pronoun_gets_a_note_that_names_both(only):
    [note] = notes("Mary told Susan that she had won.", only, "competing")
    assert note.text == "she"
    assert "Mary" in note.message
    assert "Susan" in note.message


@pytest.mark.parametrize(
    "source", ["Mary told Tom that she had won.", "Tom told John that he had won. Mary left."]
)
def test_no_note_unless_a_chosen_person_has_a_rival(source):
    assert not notes(source, "Mary", "competing")


@pytest.mark.parametrize(
    ("only", "source"),
    [("Mrs. Lee", "Mr. Lee left."), ("Will", "Will you come?"), ("Emma Lee", "Emma Berg left.")],
)
def test_a_name_that_matches_nobody_is_reported(only, source):
    [note] = notes(source, only, "not-found")
    assert only in note.message
    assert not notes(f"{source} I met {only} there.", only, "not-found")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Alex is a nurse. They love their job.", "Alex is a nurse. She loves her job."),
        ("When they got home, Alex slept.", "When she got home, Alex slept."),
        ("Alex met Tom. Alex packed their bags.", "Alex met Tom. Alex packed her bags."),
        ("Alex bought apples and hurt themself.", "Alex bought apples and hurt herself."),
    ],
)
def test_a_clear_singular_they(source, expected):
    assert Flipper(only=["Alex"], to="female").flip(source) == expected


@pytest.mark.parametrize(
    "source",
    [
        "Alex and Sam came. They were late.",
        "Alex met Tom. They talked.",
        "Alex bought apples. They were ripe.",
        "Alex called the bank. They said no.",
    ],
)
def test_an_unclear_they_stays_with_a_note(source):
    assert marked(source, "Alex", to="female") == source
    assert [note.text for note in notes(source, "Alex", "competing", to="female")] == ["They"]


@pytest.mark.parametrize("source", ["Alex saw them.", "Alex said she was late. They had closed."])
def test_a_they_that_cannot_be_the_person_stays(source):
    assert marked(source, "Alex", to="female") == source


def test_memory_is_bounded_and_the_chosen_person_is_not_forgotten():
    def live():
        gc.collect()
        return sum(isinstance(thing, Mention) for thing in gc.get_objects())

    stream = Flipper(only=["Alex"]).stream()
    stream.feed("Alex is my sister. ")
    before = live()
    for n in range(1000):
        surname = "".join("bdfgklmnpr"[int(digit)] + "o" for digit in f"{n:03}")
        stream.feed(f"Tom Z{surname} met his brother. ")
    assert live() - before < 300
    assert (stream.feed("Then Alex said she left.") + stream.close()).endswith("Alex said he left.")


def test_the_ranker_reaches_the_leaves_that_a_walk_would():
    rng = random.Random(0)

    def grow(leaves):
        if leaves == 1:
            return rng.randint(-9000, 9000)
        left = rng.randint(1, leaves - 1)
        return rng.choice("abcdef"), grow(left), grow(leaves - left)

    def written(tree):
        return SEPARATOR.join([tree[0], *map(written, tree[1:])]) if isinstance(tree, tuple) else str(tree)

    def walk(tree, features):
        return walk(tree[1 + (tree[0] in features)], features) if isinstance(tree, tuple) else tree

    trees = [grow(leaves) for leaves in range(1, 17)]
    ranker = Ranker(map(written, trees))
    for _ in range(100):
        features = rng.sample("abcdefg", rng.randint(0, 7))
        assert ranker._score(features) == sum(walk(tree, features) for tree in trees)


WORDS = """he She her Her his him hers herself she'd they They their them themself they're I I'm you or and
is was who said saw to of my sister girl king nurse Mr Mrs Miss Dr Jr Emma emma Emma's Ann Lee Will José Alex
the a as Street When 1999 İ \u0301 \xad 🎉""".split()
MARKS = [" "] * 20 + [*".,?'’\"“”-/*()`:\n", ", ", ". ", ".\n", "\r\n", "\n\n", "\n- ", ": ", "``", "''"]
prose = st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(MARKS)).map("".join), max_size=50).map(
    "".join
)
flippers = st.builds(
    Flipper,
    to=st.sampled_from(["opposite", "male", "female", "neutral"]),
    only=st.lists(
        st.sampled_from(["Emma", "Mrs. Lee", "Ann Lee", "will", "Alex", "King"]), min_size=1, max_size=2
    ),
)


@seed(3)
@settings(max_examples=400)
@given(
    flippers, prose | prose.map(str.upper) | st.text(max_size=40), st.lists(st.integers(1, 30), min_size=1)
)
def test_chunks_change_nothing_and_restore_is_exact(flipper, source, sizes):
    whole = flipper.explain(source)
    edits, found, pieces, at = [], [], [], 0
    stream = flipper.stream(on_edit=edits.append, on_note=found.append)
    for size in cycle(sizes):
        if at >= len(source):
            break
        pieces.append(stream.feed(source[at : at + size]))
        at += size
    assert "".join(pieces) + stream.close() == whole.text
    assert (tuple(edits), tuple(found)) == (whole.edits, whole.notes)
    assert restore(whole.text, whole.edits) == source
