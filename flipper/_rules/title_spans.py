"""Signs that a whole span in Title Case is a work, for a word anywhere inside it."""

from flipper._rules.works import (
    is_called_a_work,
    is_dated_like_a_work,
    is_in_a_long_title,
    is_in_a_quoted_title,
)
from flipper._runs import is_capitalised, is_possessive
from flipper._sentence import Sentence
from flipper._vocabulary import load_vocabulary

_JOINING = frozenset(["a", "an", "the", "of", "in", "on", "to", "for", "from", "at", "with"])
_LONGEST = 8


def is_a_noun_in_a_work(sentence: Sentence, run: list[int]) -> bool:
    i = run[0]
    if is_in_a_quoted_title(sentence, i) or is_in_a_long_title(sentence, i):
        return True
    if len(run) == 1 and is_dated_like_a_work(sentence, i):
        return True
    return not sentence.is_initial(i) and _is_a_work(sentence, _span(sentence, run), run)


def is_in_a_named_work(sentence: Sentence, run: list[int]) -> bool:
    """ "The film Waiting for Anna" and "Letters to Laura (1950)". A full name is more often the author's."""
    span = _span(sentence, run)
    return len(run) == 1 and len(span) > 1 and _is_a_work(sentence, span, run)


def _is_a_work(sentence: Sentence, span: list[int], run: list[int]) -> bool:
    tokens, vocabulary = sentence.tokens, load_vocabulary()
    if is_possessive(sentence, span[-1]):
        return False
    has_a_plain_word = any(
        is_capitalised(sentence, j)
        and vocabulary.is_common(tokens[j])
        and not (sentence.sites[j] or sentence.is_initial(j) or sentence.is_cue(j, "honorific"))
        for j in span
    )
    if has_a_plain_word and is_dated_like_a_work(sentence, span[-1]):
        return True
    is_bare = span == run and tokens[run[0] - 1] != ","  # not "I am no show, Aunty"
    return (has_a_plain_word or is_bare) and is_called_a_work(sentence, span)


def _span(sentence: Sentence, run: list[int]) -> list[int]:
    first, last = _end(sentence, run[0], -1), _end(sentence, run[-1], 1)
    return list(range(first, last + 1))


def _end(sentence: Sentence, i: int, step: int) -> int:
    """The last capital, going one way from `i`, with only small words on the way to it."""
    j = i
    for _ in range(_LONGEST):
        j += step
        if j > 0 and is_capitalised(sentence, j):
            i = j
        elif j <= 0 or sentence.tokens[j] not in _JOINING:
            break
    return i
