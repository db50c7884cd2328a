"""Text as people lay it out: headlines, chats, scripts, tables and logs."""

import pytest

from flipper import flip


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Man Leaves His Wife\nPolice said he ran.", "Woman Leaves Her Husband\nPolice said she ran."),
        ("Mother Sues School Over Son's Death", "Father Sues School Over Daughter's Death"),
        ("Duke University Medical Center", "Duke University Medical Center"),
        ("John\nMary", "Mary\nJohn"),
        ("<Emma> John is late.", "<Noah> Mary is late."),
        ("<alice> bob: hi", "<henry> bonnie: hi"),
        ("JACK enters. He sits.", "SALLY enters. She sits."),
        ("I WILL ring the IRA.", "I WILL ring the IRA."),
        ("Alice\tfemale\t30\nBob\tmale\t31", "Henry\tmale\t30\nBonnie\tfemale\t31"),
        ("| Alice | female |", "| Henry | male |"),
        ("SMITH John", "SMITH Mary"),
        ("MR Lee uses MS Excel.", "MS Lee uses MS Excel."),
        (r'{"text": "Hi.\nHe left."}', r'{"text": "Hi.\nShe left."}'),
        ("\x1b[32mMrs. Lee\x1b[0m", "\x1b[32mMr. Lee\x1b[0m"),
        ("~~~\nhe = 1\n~~~\nHe ran.", "~~~\nhe = 1\n~~~\nShe ran."),
        ('<img alt="He is. She is."> He ran.', '<img alt="He is. She is."> She ran.'),
        ("``He said so,'' she wrote, ``to him.''", "``She said so,'' he wrote, ``to her.''"),
        ("_He_ kept *his* word.", "_She_ kept *her* word."),
        ('"H-he left."', '"Sh-she left."'),
        ("Come on, man. You guys rock.", "Come on, man. You guys rock."),
        ("First Lady Emma Berg spoke.", "First Gentleman Noah Berg spoke."),
        ("My cat Emma loves her toy. Emma is ten.", "My cat Emma loves her toy. Emma is ten."),
        ("İß he\u0301 t\xadhe he", "İß he\u0301 t\xadhe she"),
    ],
)
def test_swap(source, expected):
    assert flip(source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("My mom and dad came.", "My parents came."),
        ("her brothers and sisters", "their siblings"),
        ("Bring your son or daughter.", "Bring your child."),
        ("Mom called. Hi Mom!", "Mom called. Hi Mom!"),
        ("Sam (she/her/hers)", "Sam (they/them/theirs)"),
        ("Pronouns: she/they", "Pronouns: she/they"),
        ("his/her/their book", "their book"),
        ("if he/she/they is here", "if they are here"),
        ("she´s ok", "they´re ok"),
    ],
)
def test_neutral(source, expected):
    assert flip(source, to="neutral") == expected


def test_a_one_way_replacement_that_must_avoid_its_partner_comes_from_the_same_band(table):
    band = {row["name"]: row["band"] for row in table("names")}
    first, _, second = flip("John met Mary", to="male").split()
    assert (first, band[second]) == ("John", band["Mary"])
    assert second != "John"


def test_the_three_faults_of_the_brilliance_equalizer_do_not_occur():
    """Troske et al. (2022) report author → authoress, Dr. → dr. and young man → young person."""
    source = "Terrence is an author. As a young man, Dr. Terrence began his career."
    assert flip(source) == "Marcia is an author. As a young woman, Dr. Marcia began her career."
