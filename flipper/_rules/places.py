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
    if len(run) > 1:
        is_a_word = name.word >= 30 and not sentence.is_initial(i)
        is_unlikely = name.frequency < _UNCOMMON and (before in _WHERE or is_a_word)
        is_at = before in ("in", "at") and not _is_regarded(sentence, i)
        return (is_at or is_unlikely) and bool(head_of(sentence, run, "weak-head"))
    if before in ("at", "to", "from", "for") and sentence.is_cue(i - 2, "travel"):
        return name.frequency < RARE or name.other == "place" or (before == "at" and name.frequency < 1000)
    if before == "in" or (before == "at" and name.frequency < RARE):
        return tokens[end] != "and" and _is_where(sentence, i, name)
    return before in ("of", "upon") and _is_a_domain(sentence, i, name)


def _is_where(sentence: Sentence, i: int, name: Name) -> bool:
    """People follow "in" too: "looping in Amanda", "in Rebecca you will find a friend"."""
    if sentence.is_cue(i - 2, "located"):
        return True
    is_unlikely = name.frequency < _UNCOMMON or name.surname >= 15
    if not is_unlikely or _is_regarded(sentence, i) or not sentence.tokens[i - 2].isalpha():
        return False
    is_phrasal = sentence.tokens[i - 1] == "in" and load_vocabulary().can_be_verb(sentence.tokens[i - 2])
    later = (site.pronoun.gender for site in sentence.sites[i : i + 8] if site and site.pronoun)
    return not is_phrasal and name.gender not in later


def _is_regarded(sentence: Sentence, i: int) -> bool:
    """One can believe in a person, or look at one."""
    return any(sentence.is_cue(j, "regard") for j in range(max(0, i - 7), i - 1))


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
