import pytest

from flipper import Flipper, FlipperError, Person, flip


def carried(people, text, **options):
    stream = Flipper(**options).stream(people=people)
    return stream.feed(text) + stream.close()


def rules_noted(text, **options):
    return [(note.text, note.rule) for note in Flipper(**options).explain(text).notes]


def test_ten_thousand_people_stay_apart(table):
    names = [row["name"] for row in table("names") if row["gender"] != "u"][::4][:10_000]
    lines = flip("".join(f"Mr. {name} Okonkwo\n" for name in names * 2), titles=False).splitlines()
    assert lines[:10_000] == lines[10_000:]
    assert len(set(lines)) == 10_000


def test_a_seed_picks_another_partner_from_the_same_band(table):
    band = {row["name"]: row["band"] for row in table("names")}
    partners = {flip("Emma", seed=seed) for seed in range(12)}
    assert len(partners) > 2
    assert flip("Emma") not in partners
    assert {band[name] for name in partners} == {band["Emma"]}


def test_a_pin_holds_both_ways_and_pairs_the_former_partners():
    emmas, toms = flip("Emma"), flip("Tom")
    pinned = Flipper(name_map={"Emma": "Tom"})
    assert pinned.flip(f"Emma, Tom, {emmas} and {toms} left.") == f"Tom, Emma, {toms} and {emmas} left."


def test_pinning_a_name_from_outside_the_table_merges_nobody():
    toms = flip("Tom")
    first, second, third = flip(f"Ask Zyxa, Tom, {toms}", name_map={"Zyxa": "Tom"})[4:].split(", ")
    assert (first, second) == ("Tom", "Zyxa")
    assert third not in ("Tom", "Zyxa", toms)


def test_a_cycle_and_a_name_pinned_to_itself_take_one_pass():
    pins = {"Anna": "Peter", "Peter": "Maria", "Maria": "Anna", "Emma": "Emma"}
    assert flip("Anna, Peter, Maria and Emma left.", name_map=pins) == "Peter, Maria, Anna and Emma left."
    assert flip("Emma met Noah.", name_map=pins) != "Emma met Emma."


def test_a_pinned_word_flips_only_where_it_is_a_name():
    assert flip("Will you ask Will? I will.", name_map={"Will": "Emma"}) == "Will you ask Emma? I will."


def test_a_replacement_is_literal_text():
    assert flip("Ask Emma.", name_map={"Emma": r"<b>\1</b>"}) == r"Ask <b>\1</b>."


def test_unisex_and_unknown_names_stay_with_one_note_unless_pinned():
    text = "Wei Zhang met Zyxandra Berg. Wei smiled."
    assert flip(text) == text
    assert rules_noted(text) == [("Wei", "unisex-name"), ("Zyxandra", "unknown-name")]
    assert flip(text, name_map={"Wei": "Mei", "Zyxandra": "Tom"}) == "Mei Zhang met Tom Berg. Mei smiled."


@pytest.mark.parametrize("source", ["José", "Jose", "Jose\u0301"])
def test_accents_do_not_hide_a_name(source):
    assert flip(f"Ask {source} now.") == "Ask Carmen now."


@pytest.mark.parametrize("options", [{"to": "male"}, {"keep": ["Noah"]}])
@pytest.mark.parametrize("text", ["Noah came. Emma left.", "Emma left before Noah came."])
def test_a_replacement_avoids_a_name_that_stays(text, options):
    output = flip(text, **options)
    assert (output.count("Noah"), output.count("Emma")) == (1, 0)


def test_a_clash_found_too_late_gets_a_note():
    assert rules_noted("Emma left. Then Noah came.", to="male") == [("Noah", "name-clash")]


@pytest.mark.parametrize("opener", ["When", "But", "Luckily", "Imagine"])
def test_the_word_that_opens_a_sentence_is_no_part_of_a_name(opener):
    assert flip(f"{opener} Priya phoned Tom, it rained.") == f"{opener} Rahul phoned Kate, it rained."
    assert flip(f"Laura James won. {opener} James left.").endswith(f"{opener} James left.")


def test_an_adjective_that_opens_a_sentence_does_not_hide_a_name():
    assert flip("Poor Priya was late.") == "Poor Rahul was late."


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("John quoted from John 3:16.", "Mary quoted from John 3:16."),
        ("John 10:21 Hello there", "Mary 10:21 Hello there"),
        ("The Count of Mark came.", "The Countess of Mark came."),
        ("She is the Mother of Emma.", "He is the Father of Noah."),
        ("Lord Orville bowed, and Orville left.", "Lady Orville bowed, and Orville left."),
        ("Lord John bowed.", "Lady Mary bowed."),
    ],
)
def test_verses_domains_and_peerages_are_no_first_names(source, expected):
    assert flip(source) == expected


def test_a_surname_seen_once_stays_on_its_own():
    assert flip("Laura James won. James thanked us.").endswith(" James won. James thanked us.")
    assert flip("Stephen King wrote it. King is rich.").endswith(" King wrote it. King is rich.")


def test_people_lists_each_person_once():
    people = Flipper().explain("Emma came. Mrs. Emma Lee met Mr. Okafor and EMMA smiled at Wei.").people
    assert people == (
        Person("female", "Emma", "Noah", "Mrs.", "Mr.", "Lee"),
        Person("male", None, None, "Mr.", "Ms.", "Okafor"),
        Person(None, "Wei", "Wei"),
    )


@pytest.mark.parametrize(
    "text", ["Mrs. Lee met Miss Hale.", "Ask Jose and Zoë.", "Ask Juan Jose Berg.", "Mrs Emma Lee smiled."]
)
def test_people_bring_the_original_forms_back(text):
    result = Flipper().explain(text)
    assert carried(result.people, result.text) == text


def test_people_keep_their_names_in_a_later_text():
    people = Flipper(name_map={"Wei": "Tom"}).explain("Ask Wei.").people
    assert carried(people, "Wei agreed.", seed=4) == "Tom agreed."


def test_people_must_be_people():
    with pytest.raises(FlipperError, match="not a Person"):
        Flipper().stream(people=["Emma"])


def test_reserved_names_stay_apart_in_separate_documents(table):
    reserves = [row["name"] for row in table("names") if row["band"] == "reserve"]
    assert len({flip(f"Mr. {name} Okonkwo") for name in reserves}) == len(reserves)


def test_somebody_who_has_the_name_of_a_stand_in_changes_places():
    toms = flip("Tom")
    stand_in = flip(f"Ask {toms}", name_map={"Zyxa": "Tom"}).split()[1]
    assert (
        flip(f"Dr. {toms} Lee, Dr. {stand_in} Wu", name_map={"Zyxa": "Tom"})
        == f"Dr. {stand_in} Lee, Dr. {toms} Wu"
    )


def test_a_title_of_a_work_flips_once_it_is_plainly_a_person():
    assert flip("I have read Harry Potter twice.") == "I have read Harry Potter twice."
    assert "Harry" not in flip("Harry Potter raised his wand. We all watched Harry Potter.")
