"""Signs that a first name is an animal's."""

from flipper._sentence import Sentence
from flipper._vocabulary import OWNERS, load_vocabulary


def names_a_pet(sentence: Sentence, i: int, *, is_new: bool) -> bool:
    """ "My cat Luna is asleep" and "Bella the dog", but not "the dog Emma found"."""
    tokens, animals = sentence.tokens, sentence.cues["animal"]
    if not tokens[i].istitle():
        return False
    if tokens[i + 1] == "the" and tokens[i + 2] in animals:
        if load_vocabulary().can_be_verb(tokens[i]):
            return False  # Pat the fish dry.
        return sentence.is_initial(i) or tokens[i - 1] in ("and", "with")
    if tokens[i + 1] == "," and tokens[i + 2] in ("the", "a", "my", "our") and _is_an_animal(sentence, i + 3):
        # A known person may be called an animal: "Becky, the nightingale, took the flowers".
        return is_new and tokens[i - 1] != ","
    j = i - 1 - (tokens[i - 1] in (",", "named", "called"))
    owner = tokens[j - 1 - (tokens[j - 1].islower() and _is_an_attribute(tokens[j - 1]))]
    is_owned = owner.lower() in OWNERS or owner.endswith(("'s", "’s"))
    is_set_off = tokens[i - 1] != "," or tokens[i + 1] == "," or (tokens[i + 1] == "." and owner != "your")
    return tokens[j] in animals and is_set_off and (is_owned or tokens[i - 1] in ("named", "called"))


def _is_an_attribute(word: str) -> bool:
    vocabulary = load_vocabulary()
    return word.isalpha() and not (vocabulary.is_function_word(word) or vocabulary.makes_a_clause(word))


def _is_an_animal(sentence: Sentence, i: int) -> bool:
    """Whether a phrase like "old dog," starts here, and is not the first of a list."""
    tokens = sentence.tokens
    i += tokens[i] not in sentence.cues["animal"] and _is_an_attribute(tokens[i])
    if tokens[i] not in sentence.cues["animal"]:
        return False
    return tokens[i + 1] == "," and load_vocabulary().makes_a_clause(tokens[i + 2])
