"""Names and nouns that mean no person, each beside a like sentence in which they do."""

import pytest

from flipper import Flipper, flip

RECORD = "The Harbour Board met in Leeds in March 1921, with Judge Okafor in the chair. "


def changed(text, **options):
    return [edit.old for edit in Flipper(**options).explain(text).edits if edit.rule in ("name", "noun")]


@pytest.mark.parametrize(
    ("stays", "flips", "word"),
    [
        ("They grew up in Selma.", "They never believed in Selma.", "Selma"),
        ("It was the last ball at Carlton House, they said.", "We looked at Carlton Hall.", "Carlton"),
        ("It moved to Holly Hill, Florida.", "It went to Holly Hill, our clerk.", "Holly"),
        ("I teach at the University of Regina.", "I am a pupil of Regina.", "Regina"),
        ("Once beyond Denver, they played on.", "Denver laughed and nodded.", "Denver"),
        ("They wrote a novel, Katherine.", "In the novel, Katherine runs away.", "Katherine"),
        ("I liked films such as Gabriela.", "I liked films with Gabriela.", "Gabriela"),
        ("After an opera production of Aida in Leeds, we left.", "It was a friend of Aida.", "Aida"),
        ("They sang in Verdi's Otello and Strauss's Arabella.", "They sang with Arabella.", "Arabella"),
        ('They played "Dixie" by Emmett.', 'They called the baby "Dixie" at first.', "Dixie"),
        ("It inspired Georgia, a film about twins.", "It inspired Georgia, a film director.", "Georgia"),
        ("The steamer Gertrude sank.", "The stoker Gertrude swam.", "Gertrude"),
        ("Jo has bought a ship, the Lorelei Lee, with the gold.", "They met Lorelei Lee.", "Lorelei"),
        ("A former Tyler administration official recalls it.", "It began the day Tyler left.", "Tyler"),
        ("They built it for Christian worship.", "They met Christian at noon.", "Christian"),
        ("Nobody reads Milton now.", "Nobody reads to our children, Milton and Sam.", "Milton"),
        (
            "It caught the attention of Shulman and Scott.",
            "It caught the attention of Emma and Scott.",
            "Scott",
        ),
        ("It pleased Douglas-Home.", "It pleased Douglas.", "Douglas"),
        ("The painter was Fran*ois.", "The painter was *Fran* herself.", "Fran"),
        ("They salute Sergeant Troy.", "They salute Troy Berg.", "Troy"),
        ("They signed for the Cowboys.", "They sided with the Englishmen and cowboys.", "Cowboys"),
        ("Jo argues that King sold himself out.", "They argue that the King sold out.", "King"),
        ("They got to know it. Soulja Boy stated so.", "They met a Boy.", "Boy"),
        ("They took a BA and later MA.", "They took Ma there.", "MA"),
        ("And the Lord said so.", "They met the Lord of the Manor.", "Lord"),
        ("They felt that God had left.", "They pray to the god of eating.", "God"),
        ("They rented Nora Got a Job.", "They met Nora Jobs.", "Nora"),
        ("They hated Remembering Alicia.", "Remembering Alicia, they wept.", "Alicia"),
        ("They liked The Diary of Laura Berg.", "They rang the Office of Laura Berg.", "Laura"),
        ("They met on Martha's Green.", "They met at Martha's Birthday.", "Martha"),
        ("They read On the Subjection of Women.", "They read of Women.", "Women"),
        ("They watched Dangerous Women.", "They beat the Senior Women.", "Women"),
        ('They were cast in "Norma" twice.', "They were cast with Norma twice.", "Norma"),
        ("They walked from Keston.", "They hid from Keston.", "Keston"),
        ("They hired Riadh Ben Aissa.", "They hired Ben Aissa.", "Ben"),
        ("They quoted Lord Byron.", "They quoted Uncle Byron.", "Byron"),
        ("Tessie, the dog, was sick.", "Tessie, the cook, was sick.", "Tessie"),
        ("By George, it works.", "It was made by George, a cook.", "George"),
        ("We saw Marshal Soult.", "We saw Marshal there.", "Marshal"),
        ("Candy-selling is no trade.", "Candy sold her stall.", "Candy"),
        ("It is true so far as man can tell.", "It is true so far as the man can tell.", "man"),
        ("Man must die.", "Man must pay fine, court says", "Man"),
        ("It lies beyond the reach of mortal man.", "It lies beyond that mortal man.", "man"),
        ("Who knows the hearts of men?", "Who knows the hearts of men who fish?", "men"),
        ("It hardens men's hearts.", "It hardens the men's hearts.", "men"),
        ('It is in "Barney Gets His Hat," too.', '"Barney gets his hat," I said.', "Barney"),
        ("""We sat in "The Fisherman's Rest," too.""", '"The Fisherman rests," I said.', "Fisherman"),
        ("It was S*bastien who came.", "it was bastien who came", "bastien"),
        ("I walked my old dog, Polly.", "Walk your old dog, Polly.", "Polly"),
    ],
)
def test_the_sentence_decides(stays, flips, word):
    assert word not in changed(stays)
    assert word.lower() in map(str.lower, changed(flips))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Looping in Henry. Henry, can you send it?", ["Henry", "Henry"]),
        ("In Rebecca you will find a loyal colleague.", ["Rebecca"]),
        ("Mary was admitted to St Mary's Hospital. Mary is well.", ["Mary", "Mary"]),
        ("Boys must wear ties; Girls may wear trousers.", ["Boys", "Girls"]),
        ("On the ferry Julia was sick. The boat Henry bought sank.", ["Julia", "Henry"]),
        ("Thanks for lending me the book, Sarah.", ["Sarah"]),
        ("KISS Legend Paul Frehley Learns He Didn't Win a Grammy [Exclusive Video]", ["Paul"]),
        ("She was voted Sportswoman of the Year.", ["Sportswoman"]),
    ],
)
def test_people_in_the_same_places_flip(text, words):
    assert changed(text) == words


def test_a_name_that_stays_gets_a_note_and_can_be_pinned():
    text = "Nobody reads Milton now."
    assert [(note.text, note.rule) for note in Flipper().explain(text).notes] == [("Milton", "doubt")]
    assert flip(text, name_map={"Milton": "Emma"}) == "Nobody reads Emma now."


def test_a_noun_used_as_a_name_flips_as_a_name():
    assert [edit.rule for edit in Flipper().explain("Sonny throws a party.").edits] == ["name"]
    assert [edit.rule for edit in Flipper().explain("Come here, sonny.").edits] == ["noun"]


def test_an_animal_with_a_named_owner_keeps_its_name():
    assert changed("Then Sally's dog Polly barked.") == ["Sally"]


def test_dated_prose_calls_people_by_their_surnames():
    assert changed(RECORD + "Thomas resigned.") == []
    assert changed(RECORD + "Emma resigned.") == ["Emma"]
    assert changed(RECORD + "Its founder's son Thomas resigned.") == ["son", "Thomas"]
    assert changed("In 2019, Thomas moved to Boston.") == ["Thomas"]


def test_a_guess_at_a_surname_lapses():
    assert changed(RECORD + "Thomas resigned. " + "It rained. " * 8 + "Thomas smiled.") == ["Thomas"]


def test_a_place_stays_one_until_somebody_of_that_name_acts():
    assert changed("They lived in Clarence. We miss Clarence.") == []
    assert changed("They lived in Clarence. Then Clarence laughed.") == ["Clarence"]
    assert changed("They live in Camden Place. We walked to Camden Place.") == []


def test_a_surname_outlasts_a_word_before_it():
    assert changed("William Rodney came. Then Rodney left. We missed Rodney.") == ["William"]


def test_a_title_corrects_an_early_guess():
    assert changed("They met Chase. Mr. Chase bowed, and Chase left.") == ["Chase"]
    assert changed("They met Edward. Mr. Edward bowed, and Edward left.") == ["Edward"] * 3


def test_a_first_name_that_was_shown_outweighs_a_surname():
    assert changed("James Berg met Laura James. Then James left.") == ["James", "Laura", "James"]


def test_a_text_that_gives_names_capitals_has_none_in_lower_case():
    line = "We sat knee-deep in timothy grass."
    assert "timothy" not in changed("Emma sang. " * 12 + line)
    assert changed("Emma sang. " * 12 + "Then I told emma.")[-1] == "emma"
    assert changed("tell timothy im late") == ["timothy"]


def test_an_abbreviation_is_no_name_in_lower_case():
    assert changed("Jones (ed.) wrote the preface. See Berg, 3rd ed., 1999.") == []
    assert changed("tell ed im late") == ["ed"]


def test_a_name_that_is_mostly_shown_as_a_surname_stops_flipping():
    lone = "Brooke smiled. "
    assert changed(lone * 4 + "Mr. Brooke came. " * 2 + lone) == ["Brooke"] * 4
    assert changed(lone * 9 + "Mr. Brooke came. " * 2 + lone) == ["Brooke"] * 10


def test_people_at_large_are_still_made_neutral():
    assert flip("Who knows the hearts of men?", to="neutral") == "Who knows the hearts of people?"
