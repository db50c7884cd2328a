"""Puts Title Case and CAPITALS back into ordinary case, since rules take a capital as a sign of a name."""

import re

from flipper._entries import Entries
from flipper._spelling import split_clitics
from flipper._vocabulary import load_vocabulary

# A lower-case word that no headline style leaves in lower case.
RUNNING_TEXT = re.compile(
    r" (?!(?:an?|and|as|at|but|by|for|from|in|into|n?or|of|on|over|the|to|vs?|with)\b)[a-z]"
)


def is_headline(text: str, tokens: list[str]) -> bool:
    """A line of capitalised words with a verb or pronoun in it. Without one it is a name: Duke Energy."""
    if RUNNING_TEXT.search(text):
        return False
    words = [token for token in tokens if token[:1].isalpha()]
    if len(words) > 1 and text.isupper():
        return True
    capitalised = [word for word in words if word[0].isupper() and word != "I"]
    if len(capitalised) < 3 or words[0].islower():
        return False
    vocabulary = load_vocabulary()
    has_verb_second = len(capitalised) > 3 and words[1].endswith("s") and vocabulary.can_be_verb(words[1])
    has_owner = words[0].lower() in ("her", "his", "my")
    return has_verb_second or has_owner or any(map(vocabulary.makes_a_clause, capitalised[1:]))


def recased(tokens: list[str], entries: Entries) -> list[str]:
    result = list(tokens)
    for i, token in enumerate(tokens[:-2]):
        spelling = token.capitalize() if token.isupper() else token
        if _is_ordinary(tokens, i, entries):
            spelling = token.lower()
        if len(spelling) == len(token):
            result[i] = spelling
    for i, token in enumerate(result[:-2]):
        site = entries.sites[token]
        if site and not site.pronoun and _goes_with_a_name(result, i, entries):
            result[i] = token.capitalize()
            if result[i + 1].lower() in entries.cues["head"]:
                result[i + 1] = result[i + 1].capitalize()
    return result


def _is_ordinary(tokens: list[str], i: int, entries: Entries) -> bool:
    """Whether the word would be in lower case in running text."""
    stem = split_clitics(tokens[i])[0]
    site = entries.sites[stem.capitalize()]
    if site and site.pronoun:
        return True
    before = tokens[i - 2 if tokens[i - 1] == "." else i - 1].lower()
    title = entries.titles.get(before)
    if (title and title.is_abbreviation) or before in entries.cues["abbreviation"]:
        return load_vocabulary().is_function_word(stem)
    if site and site.title and site.title.is_abbreviation:
        return False
    if title and "name" in title.opposites and tokens[i - 2].lower() not in entries.cues["determiner"]:
        # LADY GREY ARRIVES has a name in it; LADY WINS PRIZE and MISS THE BUS do not.
        is_name = not load_vocabulary().is_function_word(stem) and not load_vocabulary().makes_a_clause(stem)
        if is_name and (before not in ("miss", "master") or site):
            return False
    if site and site.name and not site.noun:
        return site.name.word >= 90 or (site.name.word > 10 and before in entries.cues["determiner"])
    return bool(site) or load_vocabulary().is_common(stem)


def _goes_with_a_name(tokens: list[str], i: int, entries: Entries) -> bool:
    """KING HENRY, MISS HALE, DUKE UNIVERSITY and STEPHEN KING get their capitals back."""
    site, before, after = entries.sites[tokens[i]], entries.sites[tokens[i - 1]], tokens[i + 1]
    if (
        not site
        or not (site.noun or site.title)
        or (site.clitics and after.lower() not in entries.cues["head"])
    ):
        return False
    if site.noun and "surname" in site.noun.senses and before and before.name and tokens[i - 1][0].isupper():
        return True
    is_rank = bool(site.title) or (
        site.noun is not None and site.noun.kind in ("rank", "kinship", "religious")
    )
    names_a_place = (
        site.noun is not None and site.noun.kind == "rank" and after.lower() in entries.cues["head"]
    )
    return names_a_place or (is_rank and after[:1].isupper() and after != "I")
