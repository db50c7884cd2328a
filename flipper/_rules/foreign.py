"""Words of other languages that are spelled like gendered English ones: "kann man", "no he visto"."""

from flipper._sentence import Sentence
from flipper._vocabulary import load_vocabulary

_REACH = 4
_QUOTES = frozenset("\"“”‘’'«»")


def skip_foreign_words(sentence: Sentence) -> None:
    for i, site in enumerate(sentence.sites):
        could_be = site and (site.pronoun or (site.noun and "foreign" in site.noun.senses))
        if could_be and _is_foreign(sentence, i):
            sentence.sites[i] = None
            sentence.note(i, i, "foreign", "is not English here")


def _is_foreign(sentence: Sentence, i: int) -> bool:
    """Whether the clause around the word is foreign. One borrowed phrase is not enough: her joie de vivre."""
    if _is_english(sentence, i - 1) or _is_english(sentence, i + 1):
        return False
    first = last = i
    while i - first < _REACH and sentence.tokens[first - 1][:1].isalpha():
        first -= 1
    while last - i < _REACH and sentence.tokens[last + 1][:1].isalpha():
        last += 1
    others = [j for j in range(first, last + 1) if j != i]
    english = sum(_is_english(sentence, j) for j in others)
    foreign = sum(sentence.is_cue(j, "foreign") and (j == first or sentence.tokens[j].islower()) for j in others)
    if english:
        return foreign > english and first < i < last
    is_quoted = sentence.tokens[first - 1] in _QUOTES and sentence.tokens[last + 1] in _QUOTES
    unlisted = [j for j in others if sentence.tokens[j].islower() and sentence.tokens[j] not in load_vocabulary()]
    return foreign > 0 or (is_quoted and bool(unlisted))


def _is_english(sentence: Sentence, i: int) -> bool:
    """Short words that several languages share (no, die, was, in) prove nothing."""
    word = sentence.tokens[i]
    return word[:1].isalpha() and not sentence.is_cue(i, "shared") and load_vocabulary().is_common(word.partition("'")[0])
