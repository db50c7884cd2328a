"""Signs that "man" or "men" means people at large: "so far as man can tell", "the hearts of men"."""

from flipper._runs import is_possessive
from flipper._sentence import Sentence
from flipper._vocabulary import load_vocabulary

_OPENERS = frozenset(["and", "as", "before", "but", "so", "which", "while", "whom", ",", ";", "!"])
_SUBJECTS = frozenset(["it", "he", "she", "we", "you", "they"])
_AUXILIARIES = frozenset(["is", "has", "had", "does", "cannot", "alone"])


def is_the_species(sentence: Sentence, i: int) -> bool:
    """With no article, "man" is the species, unless it is in a pair ("man and wife") or a headline."""
    tokens = sentence.tokens
    if sentence.is_hyphen(i - 1) or sentence.is_hyphen(i + 1) or tokens[i].isupper():
        return False
    j = i - 1 - sentence.is_cue(i - 1, "mortal")
    if sentence.is_cue(j, "bare"):
        is_bare = tokens[j] != "of" or tokens[j - 1] not in sentence.cues["sort"]
    else:
        is_bare = (sentence.is_initial(j + 1) or tokens[j].lower() in _OPENERS) and _is_general(sentence, i)
    near = sentence.sites[max(0, i - 3) : i] + sentence.sites[i + 1 : i + 4]
    return is_bare and not any(site and site.noun for site in near)


def are_people(sentence: Sentence, i: int) -> bool:
    """What all people have is no mark of sex, unless the sentence sets men against women."""
    tokens, vocabulary = sentence.tokens, load_vocabulary()
    if is_possessive(sentence, i):
        is_bare = not sentence.is_cue(i - 1, "determiner") and (
            vocabulary.is_function_word(tokens[i - 1]) or vocabulary.can_be_verb(tokens[i - 1])
        )
        is_general = is_bare and sentence.is_cue(i + 1, "human")
    else:
        is_whole = tokens[i + 1] not in ("who", "of", "in", "with", "like", "that")
        is_general = is_whole and tokens[i - 1] == "of" and sentence.is_cue(i - 2, "human")
    return is_general and not any(site and site.noun and site.noun.gender == "f" for site in sentence.sites)


def _is_general(sentence: Sentence, i: int) -> bool:
    """ "Man must die" and "man is a magician", but not "Man has died" or "Man bites dog"."""
    tokens, vocabulary = sentence.tokens, load_vocabulary()
    if is_possessive(sentence, i):
        return not sentence.is_initial(i)
    if not sentence.is_initial(i):
        is_a_verb = vocabulary.makes_a_clause(tokens[i + 1]) and tokens[i + 1] not in _SUBJECTS
        return is_a_verb and tokens[i + 1].islower() and "," not in tokens[i - 2 : i]
    if tokens[-3].isalnum():
        return False  # a headline has no full stop
    if sentence.is_cue(i + 1, "modal"):
        return True
    return tokens[i + 1] in _AUXILIARIES and not (vocabulary.is_past(tokens[i + 2]) or tokens[i + 2] == "in")
