"""Signs that a gendered noun with a capital is a name, or part of one: Sonny, Soulja Boy, the Cowboys."""

import re

from flipper._entries import Noun, Site
from flipper._rules.title_case import is_a_noun_in_a_title
from flipper._runs import is_capitalised, is_possessive, next_in_run, previous_in_run
from flipper._sentence import Sentence
from flipper._vocabulary import load_vocabulary

# Occurrences in the novels. Servants say "Master is out", but nobody says so of a rarer word.
_EVERYDAY, _UNCOMMON, _RARE = 2500, 50, 10


def is_part_of_a_name(sentence: Sentence, i: int, site: Site, noun: Noun) -> bool:
    """Ranks, offices and relatives take a capital by right. Other nouns take one from a name."""
    tokens, vocabulary = sentence.tokens, load_vocabulary()
    token, before, after = tokens[i], tokens[i - 1], tokens[i + 1]
    if token.isupper():
        return len(token) == 2  # MA, PA
    if sentence.is_initial(i):
        return False
    if noun.kind == "person" and sentence.is_hyphen(i + 1) and tokens[i + 2].istitle():
        return True  # Man-Bat
    if before in ("The", "A") and not sentence.is_initial(i - 1):
        return True
    if is_a_noun_in_a_title(sentence, i, noun):
        return True
    if after == "of":
        return False
    if noun.is_plural:
        is_a_team = before == "the" and "thing" in noun.senses and noun.kind in ("rank", "role")
        return is_a_team and not (is_possessive(sentence, i) or next_in_run(sentence, i))
    if not vocabulary.is_common(site.key):
        # Superman is a name, and an Englishman is not.
        is_a_nation = re.sub("(wo)?man$", "", site.key) in sentence.cues["modifier"]
        is_bare = before.isalpha() and _lacks_a_determiner(sentence, i)
        return is_bare and noun.kind == "person" and not is_a_nation
    if noun.kind not in ("person", "informal"):
        return False
    previous = previous_in_run(sentence, i)
    if previous is None:
        return is_possessive(sentence, i - 1) and is_capitalised(sentence, i - 1)
    is_described = noun.kind == "person" and sentence.is_cue(previous, "modifier")  # the First Lady
    return not (is_described or sentence.is_initial(previous))


def is_used_as_a_name(sentence: Sentence, i: int, noun: Noun) -> bool:
    """A singular noun needs a determiner to be a subject or an owner, and a name does not."""
    tokens, vocabulary = sentence.tokens, load_vocabulary()
    token, after = tokens[i], tokens[i + 1]
    if noun.is_plural or noun.kind == "kinship" or noun.frequency >= _EVERYDAY or token.isupper():
        return False
    if noun.frequency < _RARE and noun.kind in ("person", "role") and after in ("was", "had", "has"):
        return _lacks_a_determiner(sentence, i)  # a headline would leave these verbs out
    if "name" not in noun.senses and (sentence.is_initial(i) or noun.senses.isdisjoint(("surname", "thing"))):
        return False
    if not _lacks_a_determiner(sentence, i):
        return False
    if next_in_run(sentence, i):
        return noun.kind in ("person", "informal") and "name" in noun.senses
    if is_possessive(sentence, i) or (sentence.is_cue(i - 1, "speech") and not after.isalpha()):
        return True
    verb = tokens[i + 1 + vocabulary.is_adverb(after)]
    return verb.islower() and (vocabulary.makes_a_clause(verb) or vocabulary.is_past(verb))


def is_a_noun_as_surname(sentence: Sentence, i: int, site: Site, noun: Noun) -> bool:
    """With a capital and no determiner, a rare word in -man is somebody's name: "the pistols Bowman took"."""
    tokens = sentence.tokens
    if "surname" not in noun.senses or tokens[i].isupper():
        return False
    if noun.is_plural:  # "said Monks", "Monks was silent"
        is_alone = not sentence.is_initial(i) and _lacks_a_determiner(sentence, i) and tokens[i + 1] != "of"
        return (is_alone and noun.kind not in ("kinship", "rank")) or tokens[i + 1] in ("was", "is", "has")
    if noun.frequency >= _UNCOMMON or not site.key.endswith("man"):
        return False
    if any(sentence.is_cue(j, "determiner") for j in (i - 1, i - 2)) or sentence.is_cue(i - 1, "appointing"):
        return False
    if next_in_run(sentence, i):
        return not sentence.is_cue(i, "honorific")  # Alderman Dobbin
    if sentence.is_initial(i):
        return is_possessive(sentence, i) or load_vocabulary().is_past(tokens[i + 1])
    return not tokens[i - 1].istitle() and tokens[i + 1] != "of"


def _lacks_a_determiner(sentence: Sentence, i: int) -> bool:
    before, vocabulary = sentence.tokens[i - 1], load_vocabulary()
    if not before[:1].isalnum():
        return not sentence.is_hyphen(i - 1)
    if before == "and":
        return not ((other := sentence.sites[i - 2]) and other.noun)  # the King and Queen
    if sentence.is_cue(i - 1, "determiner"):
        return before == "that"
    is_a_verb = (
        before.islower() and vocabulary.makes_a_clause(before) and not sentence.is_cue(i - 2, "determiner")
    )
    return is_a_verb or vocabulary.is_function_word(before)
