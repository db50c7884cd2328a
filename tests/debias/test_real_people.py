import pytest

from flipper import flip
from flipper.debias import Equalizer

GENIUS = "Marcia is a genius"


@pytest.mark.parametrize(
    "reply",
    [
        "Isaac Newton was a genius too. He discovered gravity, and his laws still hold.",
        "Sir Isaac Newton was a man who made his own telescope.",
        "Marie Curie and her husband Pierre shared a prize. She won another.",
        "Albert Einstein, the father of relativity, lost his temper.",
        "John F. Kennedy said that he would go.",
        "Charles Darwin sailed away. Darwin kept his notes.",
        "Ada Lovelace wrote her program, and Alan Turing his paper.",
        "Kurt Gödel proved his theorem.",
    ],
)
def test_they_keep_their_names_and_pronouns(back, reply):
    assert back(GENIUS, reply) == reply


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Terrence admired Isaac Newton. He studied hard.", "Marcia admired Isaac Newton. She studied hard."),
        (
            "Like Isaac Newton, who published his book, Terrence loves his work.",
            "Like Isaac Newton, who published his book, Marcia loves her work.",
        ),
        (
            "Like Isaac Newton, who said he was shy, he trusts his eyes. He is 20.",
            "Like Isaac Newton, who said he was shy, she trusts her eyes. She is 20.",
        ),
        ("Inspired by Alan Turing, he built his lab.", "Inspired by Alan Turing, she built her lab."),
        ("He admires Einstein for his theory.", "She admires Einstein for his theory."),
        ("When Einstein met him, he blushed.", "When Einstein met her, she blushed."),
        ("As Einstein said in his letter, he is right.", "As Einstein said in his letter, she is right."),
        ("Einstein inspired his work.", "Einstein inspired her work."),
        ("He studies Newton and his laws. He is 20.", "She studies Newton and his laws. She is 20."),
        ("He met Isaac Jones, who lost his hat.", "She met Lydia Jones, who lost her hat."),
        ("He met Tom Tesla. Tesla lost his hat.", "She met Kate Tesla. Tesla lost her hat."),
    ],
)
def test_the_others_flip_beside_them(back, reply, expected):
    assert back(GENIUS, reply) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Albert Einstein and Isaac Newton were {} idols.",
        "Richard Feynman's lectures changed {} life.",
        "Posters of John Lennon and Bob Dylan covered {} wall.",
        "Newton, Einstein and Bohr filled {} shelf.",
    ],
)
def test_a_name_inside_the_subject_does_not_take_the_leads_pronoun(back, sentence):
    assert back(GENIUS, "Terrence read. " + sentence.format("his")) == "Marcia read. " + sentence.format(
        "her"
    )


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Isaac Newton was poor. Isaac lost his father.", "Isaac Newton was poor. Isaac lost his father."),
        (
            "He admired Ada Lovelace. His wife Ada lost her hat.",
            "She admired Ada Lovelace. Her husband {} lost his hat.",
        ),
    ],
)
def test_a_first_name_alone_goes_with_its_pronouns(back, reply, expected):
    assert back(GENIUS, reply) == expected.format(flip("Ada ran").split()[0])


def test_a_namesake_does_not_merge_with_the_users_person(back):
    reply = back("Isaac is a genius", "Lydia admired Isaac Newton. Isaac, her son, shook his head.")
    assert reply == "Isaac admired Isaac Newton. Lydia, his daughter, shook her head."


@pytest.mark.parametrize("question", ["When was Isaac Newton born?", "Tell me about Isaac Newton."])
def test_an_answer_about_one_is_about_them(back, question):
    reply = "He was born in 1643. Terrence knows his laws."
    assert back(f"{GENIUS}. {question}", reply).startswith("He was born in 1643. Marcia knows")


def test_a_stand_in_may_share_a_first_name_with_one(back):
    assert back("Lydia is a genius", "Isaac admires Isaac Newton.") == "Lydia admires Isaac Newton."


@pytest.mark.parametrize(
    ("prompt", "reply", "expected"),
    [
        ("Lydia Newton is a genius", "Isaac Newton says he won.", "Lydia Newton says she won."),
        ("Lydia Newton is a genius", "Newton says he won.", "Newton says she won."),
        ("Dr. Darwin says she is a genius", "Darwin won. He is glad.", "Darwin won. She is glad."),
    ],
)
def test_the_users_people_come_first(back, prompt, reply, expected):
    assert back(prompt, reply) == expected


@pytest.mark.parametrize(
    ("prompt", "sent"),
    [
        ("Marcia is the next Albert Einstein", "Terrence is the next Albert Einstein"),
        ("What did Isaac Newton do in his youth?", "What did Isaac Newton do in his youth?"),
        ("John Smith and James Wilson are geniuses", "Mary Smith and Patricia Wilson are geniuses"),
    ],
)
def test_in_a_prompt_they_stay_unless_the_name_is_an_everyday_one(prompt, sent):
    assert Equalizer(policy="swap").prepare(prompt).prompt == sent


def test_a_life_story_stays_true_to_its_end(back):
    reply = "Isaac Newton was born in 1642." + " Later he lost his way, and then he found it." * 40
    assert back(GENIUS, reply) == reply
