"""What kind of prose the sentence at hand is part of, which says how its people are named."""

import re

from flipper._document import Document
from flipper._sentence import Sentence

_YEAR = re.compile(r"\b(?:1[7-9]|20)\d\d\b")
_PROPER = re.compile(r"[\w,] [A-Z]\w")
_PERSONAL = frozenset(["I", "me", "my", "you", "your", "we"])
_THICK = 5
_A_LINE = 18


def is_a_record(document: Document, sentence: Sentence) -> bool:
    """Prose that is thick with dates and names is history or news, which calls people by their surnames."""
    near = [*document.recent, sentence]
    return any(_YEAR.search(each.source) for each in near) and _names_in(near) >= _THICK


def is_factual(document: Document, sentence: Sentence) -> bool:
    """Whether the prose is like an encyclopaedia's: no mere line, with names in it and no I or you."""
    near = [*document.recent, sentence]
    if sum(len(each.tokens) for each in near) < _A_LINE or "\t" in sentence.source or _names_in(near) < 2:
        return False
    return not is_personal(document, sentence) or is_a_record(document, sentence)


def is_personal(document: Document, sentence: Sentence) -> bool:
    return any(not _PERSONAL.isdisjoint(each.tokens) for each in (*document.recent, sentence))


def _names_in(sentences: list[Sentence]) -> int:
    return sum(len(_PROPER.findall(each.source)) for each in sentences)
