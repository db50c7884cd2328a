"""Signs that a first name, new to the document, names a place."""

from flipper._name_table import RARE, Name
from flipper._runs import head_of, is_capitalised, is_possessive
from flipper._sentence import Sentence
from flipper._vocabulary import load_vocabulary

_WHERE = frozenset(["in", "at", "near", "to", "from", "of"])
_UNCOMMON = 3 * RARE


def is_a_place(sentence: Sentence, run: list[int], name: Name) -> bool:
    """Nobody lives in a person: "born in Milton", "at Carlton House", "to Holly Hill, Florida"."""
    i, end, tokens = run[0], run[-1] + 1, sentence.tokens
    if is_possessive(sentence, run[-1]):
        return False
    before = tokens[i - 1].lower()
    if (before in _WHERE or name.other == "place") and _is_before_a_region(sentence, end):
        return True
    # One can believe in a person, or look at one.
    is_at = not any(sentence.is_cue(j, "regard") for j in range(max(0, i - 7), i - 1))
    if len(run) > 1:
        is_likely = (is_at and before in ("in", "at")) or (
            name.frequency < _UNCOMMON
            and (before in _WHERE or (name.word >= 30 and not sentence.is_initial(i)))
        )
        return is_likely and bool(head_of(sentence, run, "weak-head"))
    if is_at and tokens[end] != "and" and (before == "in" or (before == "at" and name.frequency < RARE)):
        return True
    return before in ("of", "upon") and _is_a_domain(sentence, i, name)


def _is_before_a_region(sentence: Sentence, i: int) -> bool:
    tokens = sentence.tokens
    if tokens[i] != "," or not is_capitalised(sentence, i + 1):
        return False
    is_a_state = len(tokens[i + 1]) == 2 and tokens[i + 1].isupper() and not sentence.is_cue(i + 1, "suffix")
    ends = not tokens[i + 2].isalpha() or tokens[i + 2] == "and" or sentence.is_cue(i + 1, "modifier")
    return (is_a_state or sentence.is_cue(i + 1, "region")) and ends


def _is_a_domain(sentence: Sentence, i: int, name: Name) -> bool:
    """Nobles, saints and colleges are named for places: "the Queen of Sheba", "University of Regina"."""
    if not is_capitalised(sentence, i - 2):
        return False
    site = sentence.sites[i - 2]
    if site and site.noun:
        return site.noun.kind in ("rank", "religious")
    if sentence.is_initial(i - 2):
        return False
    is_a_body = sentence.is_cue(i - 2, "head") or (
        name.frequency < RARE and sentence.is_cue(i - 2, "weak-head")
    )
    return is_a_body or not load_vocabulary().is_common(sentence.tokens[i - 2])
