import pytest

from flipper import Flipper, flip


@pytest.mark.parametrize(
    ("singular", "plural"),
    [
        ("tries", "try"), ("dies", "die"), ("goes", "go"), ("uses", "use"), ("watches", "watch"),
        ("aches", "ache"), ("fixes", "fix"), ("quizzes", "quiz"), ("focuses", "focus"), ("says", "say"),
        ("vlogs", "vlog"), ("hosts", "host"), ("co-writes", "co-write"), ("doesnt", "dont"),
        ("hasn’t", "haven’t"), ("ALWAYS WINS", "ALWAYS WIN"), ("no longer drives", "no longer drive"),
        ("sometimes sang", "sometimes sang"), ("must", "must"),
    ],
)  # fmt: skip
def test_verb_forms(singular, plural):
    assert flip(f"I know she {singular} it.", to="neutral") == f"I know they {plural} it."


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("How old is he?", "How old are they?"),
        ("Is she not coming?", "Are they not coming?"),
        ("The truth is she left.", "The truth is they left."),
        ("The problem is he doesn't care.", "The problem is they don't care."),
        ("It was she who rang.", "It was they who rang."),
        ("What's he done?", "What have they done?"),
        ("Where's she going?", "Where are they going?"),
        ("What's he want?", "What do they want?"),
        ('"No," says he.', '"No," say they.'),
        ("He and Ann are late.", "They and Ann are late."),
        ("She likes cats and dogs.", "They like cats and dogs."),
        ("She'd've known.", "They'd've known."),
        ("It is her's.", "It is theirs."),
        ("He 's tall , is n't he ?", "They 're tall , are n't they ?"),
        ("she`s been ill", "they`ve been ill"),
        ("hes been ill", "theyve been ill"),
    ],
)
def test_agreement(source, expected):
    assert flip(source, to="neutral") == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("(S)he signs here.", "They sign here."),
        ("S/HE SIGNS HERE.", "THEY SIGN HERE."),
        ("If (s)he is late, ring.", "If they are late, ring."),
        ("He or she has to sign.", "They have to sign."),
        ("Does he/she know?", "Do they know?"),
        ("Check his (or her) pass.", "Check their pass."),
        ("Thank him or her.", "Thank them."),
        ("Each must ask him- or herself.", "Each must ask themself."),
    ],
)
def test_pairs_collapse(source, expected):
    assert flip(source, to="neutral") == expected


def test_the_reflexive_is_an_option():
    assert flip("He hurt himself.", to="neutral", reflexive="themselves") == "They hurt themselves."


def test_a_kept_pronoun_keeps_its_verb():
    assert flip("He says she is late.", to="neutral", keep=["she"]) == "They say she is late."


def test_words_without_a_neutral_form_stay_with_a_note():
    result = Flipper(to="neutral").explain("Thank you, sir. My niece met King Henry.")
    assert not result.edits
    assert [note.text for note in result.notes if note.rule == "no-neutral"] == ["sir", "niece", "King"]


def test_names_stay_unless_asked_for_and_then_become_unisex_and_distinct(table, gender_of):
    names = [row["name"] for row in table("names") if row["partner"] and int(row["frequency"]) > 4000]
    text = "".join(f"Mr. {name} Okonkwo\n" for name in names)
    assert flip(text, to="neutral", titles=False) == text
    new = [line.split()[1] for line in flip(text, to="neutral", names=True).splitlines()]
    assert len(set(new)) == len(names) > 100
    assert set(map(gender_of, new)) == {"u"}


def test_a_pin_goes_one_way_in_neutral_mode():
    assert flip("Emma met Tom.", to="neutral", name_map={"Emma": "Tom"}) == "Tom met Tom."


@pytest.mark.parametrize(
    ("to", "expected"),
    [
        ("opposite", "The chairperson told her husband Noah about a server."),
        ("female", "The chairperson told her wife Emma about a waitress."),
    ],
)
def test_the_mixed_form(to, expected):
    assert flip("The chairman told his wife Emma about a waitress.", to=to, neutral_roles=True) == expected
