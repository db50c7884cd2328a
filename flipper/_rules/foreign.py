"""Words of other languages that are spelled like gendered English ones: "kann man", "no he visto"."""

from collections.abc import Mapping

from flipper._entries import Entries, Site
from flipper._sentence import Sentence
from flipper._tables import Memo
from flipper._vocabulary import load_vocabulary

_REACH = 4
_QUOTES = frozenset("\"“”‘’'«»")
_ENGLISH, _EITHER, _UNLISTED, _FOREIGN = 1, 0, -2, -3


def englishness(entries: Entries) -> Mapping[str, int]:
    """By token: above zero for an English word, and below for one that is foreign or unknown."""
    vocabulary = load_vocabulary()

    def judge(token: str) -> int:
        word = token.lower()
        if word in entries.cues["foreign"]:
            return _UNLISTED if token.istitle() else _FOREIGN
        # Names, and short words that several languages share (no, die, was, in), prove nothing.
        if not word[:1].isalpha() or word in entries.cues["shared"]:
            return _EITHER
        if vocabulary.is_common(word.replace("’", "'").partition("'")[0]) or word.endswith(("n't", "n’t")):
            return _ENGLISH if word.replace("’", "").isascii() else _UNLISTED
        return _UNLISTED if token.islower() else _EITHER

    return Memo(judge, limit=20_000)


def is_foreign(sentence: Sentence, i: int, site: Site, english: Mapping[str, int]) -> bool:
    """Whether the clause around the word is foreign. One borrowed phrase is not enough: her joie de vivre."""
    tokens = sentence.tokens
    if not (site.pronoun or (site.noun and "foreign" in site.noun.senses) or tokens[i].islower()):
        return False
    if site.clitics:
        return False
    first = last = i
    while i - first < _REACH and tokens[first - 1][:1].isalpha():
        first -= 1
    while last - i < _REACH and tokens[last + 1][:1].isalpha():
        last += 1
    others = [english[tokens[j]] for j in range(first, last + 1) if j != i]
    foreign = others.count(_FOREIGN) + others.count(_UNLISTED) / 2
    if _ENGLISH in others:
        is_outweighed = foreign >= others.count(_ENGLISH) and any(
            sentence.is_cue(j, "foreign") for j in range(first, i)
        )
        return is_outweighed and first < i < last
    # A rare word in a short clause is no proof ("said his stepdaddy"), unless it is all that is quoted.
    is_quoted = tokens[first - 1] in _QUOTES and not _QUOTES.isdisjoint(tokens[last + 1 : last + 3])
    is_unknown = any(tokens[j].lower() not in load_vocabulary() for j in range(first, last + 1))
    return _FOREIGN in others or (
        is_quoted and (is_unknown or foreign >= 1 or sentence.is_cue(first, "foreign"))
    )
