"""Signs that a lone name is somebody's first name, which outweigh what it more often means."""

from flipper._runs import is_capitalised, is_possessive
from flipper._sentence import Sentence
from flipper._vocabulary import load_vocabulary

_NAMING = frozenset(["named", "called", "name", "names", "born", "married", "christened", "nicknamed"])
_GREETINGS = frozenset(["dear", "hello", "hey", "hi", "thanks", "am", "i'm", "i’m"])
_QUOTES = frozenset("\"“”‘’'")
_REACH = 10


def is_introduced(sentence: Sentence, i: int) -> bool:
    """Relatives and those spoken to go by first names: "her son Lincoln", "Come here, Byron!"."""
    tokens = sentence.tokens
    before, after = tokens[i - 1], tokens[i + 1]
    if before.lower() in _GREETINGS:
        return True
    if before == "," and after in ".!?" and tokens[min(i + 2, len(tokens) - 1)] in _QUOTES:
        return True
    if after == "," and sentence.is_cue(i + 2, "determiner") and _is_kin(sentence, i + 3):
        return True
    for j in range(i - 1, max(i - _REACH, -1), -1):
        site = sentence.sites[j]
        if site and site.noun and not is_capitalised(sentence, j):
            return site.noun.kind == "kinship" or (site.noun.kind == "person" and tokens[j + 1] != "of")
        if tokens[j] in ("children", "child", "baby", "parents", "twins"):
            return True
        if tokens[j] in _NAMING:
            return j >= i - 2 and tokens[i - 1] != "in"
        # Only a list of names may stand between: "sons, Tom (born 1990) and Milton".
        if (
            tokens[j].islower()
            and tokens[j] not in ("and", "of", "is", "was")
            and tokens[j - 1] not in _NAMING
        ):
            break
    return False


def acts(sentence: Sentence, i: int) -> bool:
    """Whether the name speaks, does what only people do, or has a relative."""
    tokens, vocabulary = sentence.tokens, load_vocabulary()
    if is_possessive(sentence, i):
        return _is_kin(sentence, i + 1)
    if vocabulary.is_function_word(tokens[i - 1]) and not _starts_a_clause(sentence, i):
        return False  # "a man from Chester said"
    verb = i + 1 + vocabulary.is_adverb(tokens[i + 1])
    if (
        sentence.is_cue(i - 1, "speech")
        or sentence.is_cue(verb, "speech")
        or sentence.is_cue(verb, "human-verb")
    ):
        return True
    later = (site.pronoun for site in sentence.sites[verb : verb + _REACH] if site)
    return vocabulary.makes_a_clause(tokens[verb]) and tokens[verb] not in ("is", "was") and any(later)


def _is_kin(sentence: Sentence, i: int) -> bool:
    site = sentence.sites[i]
    return bool(site and site.noun and site.noun.kind == "kinship")


def _starts_a_clause(sentence: Sentence, i: int) -> bool:
    return sentence.is_cue(i - 1, "subordinator") or sentence.tokens[i - 1].lower() in ("and", "but", "then")
