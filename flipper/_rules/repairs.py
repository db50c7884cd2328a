"""Replaces a noun or a name, and mends what that breaks beside it: a/an and the possessive."""

import re

from flipper._entries import Site
from flipper._sentence import Sentence
from flipper._spelling import APOSTROPHES, name_key
from flipper._vocabulary import load_vocabulary

# Spelling misleads where h is silent (an heir) and where a vowel is said with y or w (a Eugene, a union).
_VOWEL_SOUND = re.compile(r"heir|hon[eo]|hour|yv|(?!eu|ew|one\b|u[bnrst][aeio](?!n))[aeiou]")
_ARTICLES = frozenset(["a", "an", "A", "An", "AN"])
_APOSTROPHES = frozenset(APOSTROPHES)
_OPENING_MARKS = frozenset("\"'“‘([")


def replace_word(
    sentence: Sentence, i: int, site: Site, new: str, rule: str, *, is_plural: bool = False
) -> None:
    if i in sentence.kept:
        return
    tokens = sentence.tokens
    if tokens[i - 1] in _ARTICLES or tokens[i - 2] in _ARTICLES:
        repair_article(sentence, i, new)
    length = site.length
    if not site.clitics and tokens[i + 1] not in _APOSTROPHES:
        sentence.replace(i, length, new, rule)
        return
    old, clitics = sentence.stem(i, site), sentence.written[i][length:]
    if is_plural and clitics[1:].lower() == "s" and new[-1] in "sS":
        new, length = new + clitics[0], length + 2  # gentlemen's → ladies'
    elif not clitics and old[-1] in "sS" and new[-1] not in "sS" and _is_possessive_mark(sentence, i + 1):
        new, length = (
            new + sentence.tokens[i + 1] + ("S" if old.isupper() else "s"),
            length + 1,
        )  # James' → Maria's
    sentence.replace(i, length, new, rule)


def repair_article(sentence: Sentence, i: int, new: str) -> None:
    """Make "a" or "an" before token `i` fit the word that replaces it."""
    j = i - 2 if sentence.tokens[i - 1] in _OPENING_MARKS else i - 1
    if sentence.tokens[j] not in _ARTICLES or not sentence.gap(j + 1):
        return
    wants_an = bool(_VOWEL_SOUND.match(name_key(new)))
    article = sentence.written[j]
    is_a_label = sentence.tokens[j] == "A" and not sentence.is_initial(j)  # Team A men
    if wants_an == (len(article) == 2) or wants_an == bool(_VOWEL_SOUND.match(name_key(sentence.tokens[i]))):
        return
    if not is_a_label:
        n = "N" if article.isupper() and new.isupper() else "n"
        sentence.replace(j, len(article), article[0] + n * wants_an, "article")


def repair_stammer(sentence: Sentence, i: int, new: str) -> None:
    """H-he → Sh-she."""
    onset = sentence.tokens[i - 2].lower()
    if onset not in ("h", "s", "sh") or not sentence.is_hyphen(i - 1) or i in sentence.kept:
        return
    wanted = new[: new.index("h") + 1]
    if sentence.tokens[i].lower().startswith(onset) and wanted != onset:
        old = sentence.written[i - 2]
        sentence.replace(i - 2, len(old), wanted.capitalize() if old[0].isupper() else wanted, "pronoun")


def _is_possessive_mark(sentence: Sentence, i: int) -> bool:
    """An apostrophe after s may instead close a quotation: 'ask the ladies' was his advice."""
    if sentence.tokens[i] not in _APOSTROPHES or sentence.gap(i) or sentence.tokens[i + 1] in _APOSTROPHES:
        return False
    is_open = False
    for j, token in enumerate(sentence.tokens[:i]):
        if token in ("'", "‘", "’"):
            is_open = token != "’" and (j == 0 or bool(sentence.gap(j)))
    later = range(i + 1, len(sentence.tokens))
    return (
        not is_open
        or any(sentence.tokens[j] in _APOSTROPHES and not sentence.gap(j) for j in later)
        or (
            sentence.tokens[i + 1].isalpha()
            and sentence.tokens[i - 2] not in ("'", "‘")
            and not _is_clause_word(sentence, i + 1)
        )
    )


def _is_clause_word(sentence: Sentence, i: int) -> bool:
    vocabulary = load_vocabulary()
    return vocabulary.is_function_word(sentence.tokens[i]) or vocabulary.makes_a_clause(sentence.tokens[i])
