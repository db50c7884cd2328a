"""What kind of prose the sentence at hand is part of, which says how its people are named."""

import re

from flipper._document import Document
from flipper._sentence import Sentence

# A search that starts on a digit is several times faster than one that starts on a word boundary.
_YEAR = re.compile(r"(?:1[7-9]|20)(?<!\w..)\d\d\b")
_PROPER = re.compile(r"[\w,] [A-Z]\w")
_PERSONAL = frozenset(["I", "me", "my", "you", "your", "we"])
_THICK = 5
_A_LINE = 18
_QUOTES = frozenset('"“`')
A_BOOK = 50
"""In sentences."""


def is_a_record(document: Document, sentence: Sentence) -> bool:
    """Prose that is thick with dates and names is history or news, which calls people by their surnames."""
    near = [*document.recent, sentence]
    return any(_YEAR.search(each.source) for each in near) and is_thick_with_names(document, sentence)


def is_thick_with_names(document: Document, sentence: Sentence) -> bool:
    return _names_in([*document.recent, sentence]) >= _THICK


def is_factual(document: Document, sentence: Sentence) -> bool:
    """Whether it reads like an article: dated, or short of a book and with no I or you outside quotes."""
    near = [*document.recent, sentence]
    if sum(len(each.tokens) for each in near) < _A_LINE or "\t" in sentence.source:
        return False
    if document.number > A_BOOK:
        return is_a_record(document, sentence)
    is_quoting = any(not _QUOTES.isdisjoint(each.tokens) for each in near)
    is_dated = any(_YEAR.search(each.source) for each in near)
    return is_dated or (_names_in(near) > 0 and (is_quoting or not is_personal(document, sentence)))


def is_personal(document: Document, sentence: Sentence) -> bool:
    return any(not _PERSONAL.isdisjoint(each.tokens) for each in (*document.recent, sentence))


def _names_in(sentences: list[Sentence]) -> int:
    return sum(len(_PROPER.findall(each.source)) for each in sentences)
