"""Signs that capitalised words are the title of a work, and so stay."""

from flipper._runs import is_capitalised
from flipper._sentence import Sentence
from flipper._vocabulary import load_vocabulary

_OPENING, _CLOSING = frozenset("\"“‘'`"), frozenset("\"”’'")
_LONGEST = 6


def is_in_a_quoted_title(sentence: Sentence, i: int) -> bool:
    """The song "Lonely Boy" is one; "Aunt Polly" and a cry of "Poor Mother!" are not."""
    tokens, vocabulary = sentence.tokens, load_vocabulary()
    if _CLOSING.isdisjoint(tokens[i + 1 : i + _LONGEST]):
        return False
    first, last = _edge(sentence, i, -1), _edge(sentence, i, 1)
    opens = first - 1 - (tokens[first - 2] == "`")
    if opens < 1 or tokens[first - 1] not in _OPENING or tokens[last + 1] not in _CLOSING:
        return False
    if (
        tokens[opens - 1] == ":"
        or not (sentence.gap(opens) or tokens[opens - 1] == "(")
        or sentence.gap(last + 1)
    ):
        return False
    if not (is_capitalised(sentence, first) and is_capitalised(sentence, last)):
        return False
    others = [j for j in range(first, last + 1) if j != i and is_capitalised(sentence, j)]
    plain = [j for j in others if not sentence.sites[j] and vocabulary.is_common(tokens[j])]
    ends_in_a_name = (site := sentence.sites[last]) is not None and site.name is not None and not site.noun
    return not ends_in_a_name and any(not sentence.is_cue(j, "honorific") for j in plain)


def is_dated_like_a_work(sentence: Sentence, i: int) -> bool:
    """A film has one year in brackets, where an office has two: The Hired Girl (1965)."""
    tokens = sentence.tokens[i + 1 : i + 4]
    return tokens[::2] == ["(", ")"] and len(tokens[1]) == 4 and tokens[1].isdigit()


def is_called_a_work(sentence: Sentence, run: list[int]) -> bool:
    """The sentence says so: "the TV show Sara,", "in Rebecca (1940)", "Christy is a novel"."""
    tokens, genres = sentence.tokens, sentence.cues["genre"]
    before, end = tokens[run[0] - 1], run[-1] + 1
    if before in genres and tokens[end] in (",", ".", "(", ";", ""):
        # With no determiner the word may be a verb: "to show Sara."
        return any(sentence.is_cue(j, "determiner") for j in range(max(0, run[0] - 5), run[0] - 1)) and (
            tokens[run[0] - 2] not in ("to", "and") and not sentence.is_cue(run[0] - 2, "modal")
        )
    if tokens[end] == "(" and (before == "in" or before.endswith(("'s", "’s"))):
        return is_dated_like_a_work(sentence, run[-1])
    if before:
        return False
    if tokens[end] == "(" and ")" in tokens[end:]:
        end = tokens.index(")", end) + 1
    if tokens[end] not in ("is", "was") or tokens[end + 1] not in ("a", "an"):
        return False
    vocabulary = load_vocabulary()
    for j in range(end + 2, len(tokens) - 1):
        after = tokens[j + 1]
        if (
            not after.isalnum()
            or vocabulary.is_function_word(after)
            or (after.islower() and vocabulary.is_past(after))
        ):
            # The head of the phrase is its last word: a film director is no film.
            return tokens[j] in genres and after not in ("and", "or", ",", "/", "-")
    return False


def _edge(sentence: Sentence, i: int, step: int) -> int:
    """The last token, going one way from `i`, of words in Title Case."""
    for _ in range(_LONGEST):
        token = sentence.tokens[i + step]
        if not (token[:1].isupper() or (token.isalpha() and load_vocabulary().is_function_word(token))):
            break
        i += step
    return i
