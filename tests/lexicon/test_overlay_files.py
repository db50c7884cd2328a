"""Overlays as people save them, and as they get them wrong."""

import pytest

from flipper import Flipper, FlipperError, Lexicon

CLEAN = 'word,gender,opposite,type\nfiancé,male,promise,word\n"Smith, King & Co",,,phrase\n'


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN, "cp1252"),
        (CLEAN.replace("\n", "\r"), "utf-8"),
        (CLEAN.replace("é", "e\u0301"), "utf-8"),
        ("word\tgender\topposite\ttype\r\nfiancé\tm\tpromise\t\r\nSmith, King & Co\t\t\tphrase", "utf-16"),
        ("sep=;\nWord;Gender;Opposite;Type\nFiancé;M;Promise\n;;;\nSmith, King & Co;;;Phrase\n", "utf-8"),
        ('Our "word" list, 2026\n,,,\n\n' + CLEAN + "\n,,,\n", "utf-8"),
        (
            ', "Type", Who, WORD , opposite, gender\n,,me, fiancé ,promise,m\n,phrase,, "Smith, King & Co"',
            "utf-8",
        ),
        (CLEAN + CLEAN, "utf-8"),
    ],
)
def test_a_file_says_the_same_however_it_was_saved(write, text, encoding):
    assert Lexicon(overlays=write(text, "saved.txt", encoding)) == Lexicon(overlays=write(CLEAN))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "1: no header"),
        ("king,queen\n", "1: no header"),
        ("\nword,gender,oposite\n", "2: there is no column 'oposite'; call it opposite"),
        ("word,gender,word\n", "1: two columns"),
        ("title\n\nword,gender,opposite\n\noaf,x,dolt\n", "5: the gender is 'x'; choose from female, male"),
        ('word,opposite,note\noaf,,"two\nlines"\n', "2: oaf has no opposite"),
        ('word,gender,opposite,note\noaf,m,dolt,"two\nlines"\nlout,,clod\n', "4: lout needs a gender"),
        ("word,gender,opposite\noaf,m,dolt,clod\n", "2: more cells"),
        ('word,gender,opposite\n"oaf,m,dolt\nlout,m,clod\n', "2: cannot read the row"),
        ("word,gender,opposite\ngal.*,f,guy\n", "2: .* entries are literal text"),
        ("word,gender,opposite\nhe,m,xe\n", "2: an overlay cannot change pronouns"),
        ("word,gender,opposite\noaf,m,dolt\noaf,m,clod\n", "3: oaf is turned into clod .* on line 2"),
        ("word,gender,opposite,type\nAnn,f,Tom,name\nEve,f,Tom,name\n", "3: Tom is turned into Eve"),
        ("word,gender,opposite,type\nMary Ann,f,Tom,name\n", "2: .* one first name at a time"),
        ("female,male\nqueen,\n", "2: fill in either"),
        ("female,male,version\nqueen,king,2\n", "2: version '2' is not known"),
        (f"word,type\n{'x' * 201},phrase\n", "2: an entry may have 200"),
        ("PK\3\4\0\0", " not a text file"),
    ],
)
def test_an_error_gives_the_file_and_the_line(write, text, message):
    with pytest.raises(FlipperError, match=rf"^team\.csv:{message}"):
        Flipper(lexicon=write(text))


@pytest.mark.parametrize(
    ("choice", "message"),
    [("nope.csv", "no lexicon release or overlay file"), (".", "Is a directory"), (3, "no lexicon")],
)
def test_what_is_no_lexicon(choice, message):
    with pytest.raises(FlipperError, match=message):
        Flipper(lexicon=choice)


def test_a_huge_file_is_refused(write):
    with pytest.raises(FlipperError, match="20 MB at most"):
        Lexicon(overlays=write(CLEAN + "\n" * 20_000_000))
