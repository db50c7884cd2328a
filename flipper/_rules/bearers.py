"""Words that the lexicon gives to one gender, said of somebody of the other: "his son Andrea"."""

from flipper._entries import Noun, Pronoun, Site, Title
from flipper._name_table import Name
from flipper._runs import is_possessive, run_from
from flipper._sentence import Sentence
from flipper._spelling import name_key, split_clitics
from flipper._vocabulary import ARTICLES, OWNERS, load_vocabulary

# Bearers in ten million. Beside a commoner name, a noun of the other gender is somebody else.
_NEVER_SHARED = 13_000
_COPULAS = frozenset(["is", "was", "became"])
_MOST_ATTRIBUTES = 4


def is_of_the_other_gender(sentence: Sentence, i: int, name: Name) -> bool:
    if name.gender == "u":
        return False
    if f"{name.key} {name_key(split_clitics(sentence.tokens[i + 1])[0])}" in sentence.cues["bearer"]:
        return True  # Evelyn Waugh, George Eliot
    if name.frequency >= _NEVER_SHARED:
        return False
    return _is_introduced_so(sentence, i, name) or _is_described_so(sentence, i, name)


def _is_described_so(sentence: Sentence, i: int, name: Name) -> bool:
    """Grammar ties a subject to its reflexive and to what it is: "Laurie shook himself", "Deb is a man"."""
    tokens, vocabulary = sentence.tokens, load_vocabulary()
    verb = run_from(sentence, i)[-1] + 1
    if not sentence.is_initial(i) or is_possessive(sentence, verb - 1) or not tokens[verb].islower():
        return False
    if (site := sentence.sites[verb + 1]) and site.pronoun and "reflexive" in site.pronoun.opposites:
        return vocabulary.makes_a_clause(tokens[verb]) and site.pronoun.gender != name.gender
    if tokens[verb] not in _COPULAS or tokens[verb + 1] not in ARTICLES:
        return False
    for j in range(verb + 2, min(verb + 3 + _MOST_ATTRIBUTES, len(tokens) - 2)):
        if (site := sentence.sites[j]) and (noun := site.noun):
            is_head = not site.clitics and tokens[j + 1] in (",", ".", "who", "of", "and")
            is_telling = noun.kind in ("person", "kinship") and not _is_for_either(noun, tokens[j])
            return is_head and is_telling and not noun.is_plural and noun.gender != name.gender
        if not tokens[j].isalpha() or (tokens[j] != "and" and vocabulary.is_function_word(tokens[j])):
            break
    return False


def _is_introduced_so(sentence: Sentence, i: int, name: Name) -> bool:
    """Whether a noun introduces the name's bearer so: "the actress Glenn Close", "her nephew, Stacey,"."""
    tokens, vocabulary = sentence.tokens, load_vocabulary()
    has_comma = tokens[i - 1] == ","
    j = i - 1 - has_comma
    site = sentence.sites[j]
    noun = site.noun if site and not site.clitics and tokens[j].islower() else None
    if not noun or noun.is_plural or noun.kind not in ("kinship", "role") or name.gender == noun.gender:
        return False
    end = run_from(sentence, i)[-1]
    if _is_for_either(noun, tokens[j]) or is_possessive(sentence, end):
        return False
    if _is_fronted(sentence, j) or sentence.starts_line(i):
        return False
    after = tokens[end + 1]
    if has_comma:
        # Not "his wife, Tom, and I" or "my aunt, his wife, Tom, the cook".
        is_set_off = after == "," and tokens[end + 2].islower() and tokens[end + 2] != "and"
        return is_set_off and tokens[j - 1].lower() in OWNERS and tokens[j - 2] != ","
    # Not "told his wife Tom was late" or "the actress Tom married".
    has_a_verb_before = any(vocabulary.makes_a_clause(token) for token in tokens[max(0, j - 3) : j - 1])
    is_a_subject = after.islower() and vocabulary.makes_a_clause(after) and after != "who"
    is_described = tokens[j - 1].lower() in ARTICLES and end == i
    return not (is_a_subject and (has_a_verb_before or is_described))


def is_said_of_a_woman(sentence: Sentence, i: int, noun: Noun) -> bool:
    """A woman is an heir, a host or an actor too, and then the word already suits a man."""
    tokens, vocabulary = sentence.tokens, load_vocabulary()
    if noun.is_plural or not _is_for_either(noun, tokens[i]):
        return False
    if tokens[i + 1].istitle():
        return sentence.gap(i + 1) == " " and _is_a_woman(sentence, i + 1)
    j = i - 1
    while j > max(0, i - _MOST_ATTRIBUTES) and tokens[j].isalpha() and not sentence.sites[j]:
        if vocabulary.is_function_word(tokens[j]) or tokens[j] in _COPULAS:
            break
        j -= 1
    if tokens[j] == "and":  # "his daughter and sole heir", but not "the actress and host Tom Lee"
        j -= 2 * (tokens[j - 2] == "," and not sentence.sites[j - 1])  # "an actress, model and host"
        site = sentence.sites[j - 1]
        is_one = bool(site and site.noun and site.noun.kind == noun.kind)
        return is_one and _is_a_woman(sentence, j - 1)
    j -= tokens[j] in ARTICLES or tokens[j] in OWNERS
    if tokens[j] == "as":  # "she served as host"
        earlier = [entry.gender for site in sentence.sites[:j] if site and (entry := _entry(site))]
        return set(earlier) == {"f"}
    if tokens[j] not in _COPULAS:
        return False
    subject = j - 1 - (tokens[j - 2].istitle() and tokens[j - 1].istitle() and _is_a_woman(sentence, j - 2))
    return _is_a_woman(sentence, subject) and not vocabulary.is_function_word(tokens[subject - 1])


def _is_a_woman(sentence: Sentence, i: int) -> bool:
    site = sentence.sites[i]
    if not site or site.clitics:
        return False
    entry = _entry(site)
    return bool(entry and entry.gender == "f" and site.key != "her")


def _entry(site: Site) -> Pronoun | Noun | Title | Name | None:
    name = site.name if site.name and not (site.name.word or site.name.other) else None
    return site.pronoun or site.noun or site.title or name


def _is_for_either(noun: Noun, word: str) -> bool:
    return noun.gender == "m" and noun.neutral == word


def _is_fronted(sentence: Sentence, i: int) -> bool:
    """Whether the word at `i` ends a phrase that opens the sentence: "Unlike his wife, Glenn ..."."""
    first, vocabulary = sentence.tokens[0], load_vocabulary()
    is_a_subject = sentence.is_cue(0, "determiner") or vocabulary.makes_a_clause(first)
    return vocabulary.is_function_word(first) and not is_a_subject and "," not in sentence.tokens[:i]
