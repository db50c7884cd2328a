"""Quotation marks around a name that do not make it the title of a work."""

from flipper._sentence import Sentence

_QUOTES = frozenset("\"“”‘’'`")


def follows_a_nickname(sentence: Sentence, i: int) -> bool:
    """In 'Clinton "Skink" Tyree' the quotation marks do not end the name."""
    if sentence.tokens[i - 1] not in _QUOTES or sentence.gap(i - 1):
        return False
    before = [token for token in sentence.tokens[max(0, i - 6) : i] if token not in _QUOTES]
    is_opened = sentence.tokens[i - 3 - (sentence.tokens[i - 2] in _QUOTES)] in _QUOTES
    return is_opened and len(before) > 1 and before[-1].istitle() and before[-2].istitle()


def is_a_quoted_value(sentence: Sentence, i: int) -> bool:
    """In {"mother": "Emma"} the marks are syntax. The key tells when the value is a work all the same."""
    tokens = sentence.tokens
    if tokens[i - 1] not in _QUOTES or tokens[i + 1] not in _QUOTES or tokens[i - 2] != ":":
        return False
    key = [token.lower() for token in tokens[max(0, i - 4) : i - 2]]
    return "title" not in key and sentence.cues["work"].isdisjoint(key)
