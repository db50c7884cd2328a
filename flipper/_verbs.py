"""Present-tense verb forms: walks and walk, tries and try, is and are."""

import re

from flipper._entries import Entries
from flipper._spelling import word_key
from flipper._vocabulary import load_vocabulary

_TAKES_ES = re.compile(r"(?:s|sh|ch|x|z|[^aeiou]o)\Z")


def plural_of(word: str, entries: Entries) -> str | None:
    """The form that goes with "they", in lower case, or None if the word cannot be a singular verb."""
    key = word_key(word)
    if key in entries.plural_verbs:
        return entries.plural_verbs[key]
    vocabulary = load_vocabulary()
    if len(key) < 3 or key[-1] != "s" or key[-2] == "s" or not key.isalpha() or key in entries.cues["adverb"]:
        return None
    stems = [key[:-1]]
    if key.endswith("ies"):
        stems.append(key[:-3] + "y")
    elif key.endswith("es") and _TAKES_ES.search(key[:-2]):
        stems += [key[:-2], key[:-3]] if key[-4:-2] in ("zz", "ss") else [key[:-2]]  # quizzes, gasses
    known = next(filter(vocabulary.is_base_verb, stems), None)
    if known or vocabulary.is_function_word(key) or vocabulary.is_adverb(key) or key.endswith(("us", "is")):
        return known
    # A verb too new for the dictionary (vlogs, photoshops, unfriends) is regular.
    return stems[1] if len(stems) > 1 and re.search(r"(?:[^aeiou]i|ss|sh|ch|x|zz)es\Z", key) else stems[0]


def singular_of(word: str, entries: Entries) -> str | None:
    """The form that goes with "he" and "she", or None if the word is no plural verb."""
    key = word_key(word)
    irregular = next((one for one, many in entries.plural_verbs.items() if many == key), None)
    vocabulary = load_vocabulary()
    if (
        irregular
        or not vocabulary.is_base_verb(key)
        or key in entries.cues["modal"]
        or vocabulary.is_past(key)
    ):
        return irregular
    if re.search(r"[^aeiou]y\Z", key):
        return key[:-1] + "ies"
    return key + ("es" if _TAKES_ES.search(key) else "s")
