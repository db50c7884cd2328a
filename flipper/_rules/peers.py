"""Fellow citizens, one's fellows and the fellows of a college have no gender; a poor fellow has."""

from flipper._entries import Site
from flipper._runs import is_capitalised
from flipper._sentence import Sentence
from flipper._vocabulary import load_vocabulary

_POINTERS = frozenset(["the", "this", "that", "these", "those", "you"])


def is_a_peer(sentence: Sentence, i: int, site: Site) -> bool:
    tokens, vocabulary = sentence.tokens, load_vocabulary()
    before, after = tokens[i - 1].lower(), tokens[i + 1]
    if is_capitalised(sentence, i) or not sentence.cues["fellowship"].isdisjoint(tokens[max(0, i - 4) : i]):
        return True
    if before == "a":  # "a fellow who" and "a fellow must", but "named a fellow in 2010"
        return not (
            site.clitics or after in ("who", "named", "called", "like") or sentence.is_cue(i + 1, "modal")
        )
    if before in _POINTERS:
        if before == "the" and after in ("of", "at"):
            return True
    elif not before.isalpha() or vocabulary.is_function_word(before) or sentence.is_cue(i - 1, "determiner"):
        return True
    elif is_capitalised(sentence, i - 1) and not sentence.is_initial(i - 1):
        return True  # a Guggenheim fellow
    is_followed = after.isalpha() or sentence.is_hyphen(i + 1)
    if site.clitics or (site.noun and site.noun.is_plural) or not is_followed:
        return False
    ends_phrase = (
        vocabulary.is_function_word,
        vocabulary.makes_a_clause,
        vocabulary.is_adverb,
        vocabulary.is_past,
    )
    return not any(is_so(after) for is_so in ends_phrase)
