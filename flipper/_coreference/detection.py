"""Finds a sentence's mentions of single people: names, nouns and pronouns."""

import re
from collections.abc import Container

from flipper import _embedded
from flipper._coreference import word_classes as wc
from flipper._coreference.mention import HEARER, NOUN, PRONOUN, SPEAKER, Mention
from flipper._coreference.name_mentions import NameFinder
from flipper._entries import Entries, Site
from flipper._rules.pairs import generic_pair
from flipper._sentence import Sentence
from flipper._spelling import split_clitics, word_key

_DETERMINERS = {"a": "a", "an": "a", "another": "a", "the": "the", "this": "the", "that": "the"}
_OWNERS = ("my", "your", "our", "their", "his", "her", "whose", "its")
_MOST_MODIFIERS = 6
# After a name, 's is "is" or "has" before these: "Emma's a nurse", "Emma's not here".
_AFTER_IS = re.compile(r"[DPBSR;]|A[ADGVP]")


def find_mentions(
    sentence: Sentence, classes: str, entries: Entries, expected: Container[str]
) -> list[Mention]:
    names = NameFinder(sentence, classes, entries, expected)
    tokens, people = sentence.tokens, sentence.cues["person"]
    mentions: list[Mention] = []
    i = 0
    while i < len(tokens) - 2:
        token, site, mention, following = tokens[i], sentence.sites[i], None, i + 1
        if site and (end := _fixed_until(sentence, i, site)) is not None:
            following = max(end, i) + 1
        elif site and site.pronoun:
            mention = _pronoun(sentence, i, site)
        elif word_key(token) in ("i", "i'm"):
            mention = Mention(SPEAKER, i, i, i, "u", "i", "subject")
        elif word_key(token) in ("you", "you're") and classes[i - 1] not in "VGPT":
            mention = Mention(HEARER, i, i, i, "u", "you", "subject")
        else:
            if classes[i] == wc.CAPITAL or (token[0].isupper() and (site or token.lower() in expected)):
                mention, following = names.at(i)
            elif site or token in expected:
                mention = names.without_capital(i)
            if not mention and following == i + 1 and (site or split_clitics(token)[0].lower() in people):
                mention = _noun(sentence, classes, i, site)
        if mention:
            if mention.kind not in (PRONOUN, SPEAKER, HEARER):
                mention.is_possessive = _is_possessive(sentence, classes, mention.last)
            if mention.kind == NOUN:
                _extend_left(sentence, classes, mention, mentions)
            mentions.append(mention)
            following = mention.last + 1
        i = following
    return mentions


def _fixed_until(sentence: Sentence, i: int, site: Site) -> int | None:
    """The end of a phrase that speaks of nobody in particular: "he or she", "mother tongue"."""
    match = site.phrases.match(sentence.tokens, i) if site.phrases else None
    if match and match.phrase.kind not in ("noun", "title"):
        return match.positions[-1]
    return generic_pair(sentence, i, site.pronoun) if site.pronoun else None


def _pronoun(sentence: Sentence, i: int, site: Site) -> Mention:
    assert site.pronoun is not None
    roles = site.pronoun.opposites
    if len(roles) > 1 and _embedded.is_determiner(sentence, i, site.key) > 0:
        form = "determiner"
    else:
        form = next(role for role in roles if role != "determiner")
    is_possessive = form in ("determiner", "standalone")
    form = "possessive" if is_possessive else form
    return Mention(PRONOUN, i, i, i, site.pronoun.gender, site.key, form, is_possessive=is_possessive)


def _noun(sentence: Sentence, classes: str, i: int, site: Site | None) -> Mention | None:
    tokens = sentence.tokens
    word = split_clitics(tokens[i])[0].lower()
    noun = site.noun if site else None
    if noun:
        if noun.is_plural or (noun.senses and _embedded.is_person(sentence, [i], noun, []) <= 0):
            return None
    elif word not in sentence.cues["person"] or classes[i] in wc.FINITE:
        return None
    match = site.phrases.match(tokens, i) if site and site.phrases else None
    last = max(i, match.positions[-1]) if match else i
    word = match.phrase.text if match else word
    kind = "role" if match else noun.kind if noun else "ungendered"
    return Mention(NOUN, i, i, last, noun.gender if noun else "u", word, noun_kind=kind)


def _is_possessive(sentence: Sentence, classes: str, i: int) -> bool:
    token = sentence.tokens[i]
    if token.endswith(("'s", "’s", "'S", "’S")):
        return classes[i + 1] == ";" or not _AFTER_IS.match(classes, i + 1)
    return token.endswith("s") and sentence.tokens[i + 1] in ("'", "’") and classes[i + 2] in "NUV"


def _extend_left(sentence: Sentence, classes: str, noun: Mention, earlier: list[Mention]) -> None:
    """Take in the modifiers and the determiner or owner: "Tom's much younger sister"."""
    tokens, j = sentence.tokens, noun.first - 1
    while j >= max(0, noun.start - _MOST_MODIFIERS):
        word = tokens[j].lower()
        while earlier and earlier[-1].first > j:
            earlier.pop()
        other = earlier[-1] if earlier else None
        if other and other.is_possessive and other.last == j - (word in ("'", "’")):
            noun.owner, noun.form, noun.first = other, "owned", other.first
            return
        if classes[j] == wc.DETERMINER or word in _OWNERS or (word == "that" and classes[j - 1] not in "VN"):
            noun.form, noun.first = word if word in _OWNERS else _DETERMINERS.get(word, "any"), j
            return
        if other and other.last == j and other.kind == NOUN:
            # In "police officer girlfriend" and "female doctor" the last noun is the person.
            noun.first, noun.form, noun.owner, noun.start = other.first, other.form, other.owner, other.start
            noun.gender = other.gender if noun.gender == "u" else noun.gender
            earlier.pop()
            return
        is_between = classes[j] in ",CAVG" and classes[j - 1] in "ND" and _has_article(classes, j)
        is_between = is_between and (classes[j] not in "VG" or classes[j - 1] == "D") and tokens[j] != "but"
        if (other and other.last >= j) or not (classes[j] in "NU-" or is_between):
            return
        noun.first = j
        j -= 1


def _has_article(classes: str, j: int) -> bool:
    """Whether token `j` lies among adjectives: "a kind and gentle man", "a very old woman"."""
    return classes[j - 1] == "D" or (classes[j - 2] == "D" and classes[j + 1 : j + 3] == "NN")
