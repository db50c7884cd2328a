"""He and she said of a ship, an animal or God, which stay.

Leaving a person's pronoun unflipped is the worse fault, so this asks for a subject of that kind, and then
either no person in sight or a word that only fits the thing (her mast, she sank, his paws).
"""

from functools import lru_cache
from itertools import takewhile

from flipper import _embedded
from flipper._document import Document
from flipper._entries import Entries, Site
from flipper._rules.pets import names_a_pet
from flipper._runs import is_capitalised
from flipper._sentence import Sentence
from flipper._vocabulary import load_vocabulary

# The classes of cue words that name such things, with the genders that each may take.
REFERENTS = {"vessel": "f", "female-animal": "f", "male-animal": "m", "deity": "m", "animal": "fm"}
_RECENT = 3
_REACH = 15
_CLAUSE_STARTS = frozenset(["", ".", ";", ":", ",", '"', "“", "‘", "'", "(", "--", "—"])
_CONJUNCTIONS = frozenset(
    ["and", "but", "when", "as", "while", "because", "that", "after", "before", "until", "if", "so"]
)


@lru_cache(maxsize=16)
def _kinds(entries: Entries) -> dict[str, str]:
    kinds = {word: kind for kind in reversed(REFERENTS) for word in entries.cues[kind]}
    capitalised = {word.capitalize(): kind for word, kind in kinds.items()}
    return {word: kind for word, kind in kinds.items() if kind != "deity"} | capitalised


def skip_pronouns_of_things(document: Document, sentence: Sentence) -> None:
    sites, kinds = sentence.sites, _kinds(document.entries)
    if not any(site.pronoun or site.name for site in filter(None, sites)):
        return
    things: dict[str, tuple[str, int]] = {}
    is_thing = {g: document.last_thing[g] == document.number - 1 > document.last_person[g] for g in "fm"}
    is_person_near = {g: document.number - document.last_person[g] <= _RECENT for g in "fm"}
    for i in [i for i, token in enumerate(sentence.tokens) if sites[i] or token in kinds]:
        site, token = sites[i], sentence.tokens[i]
        if site and site.pronoun:
            gender = site.pronoun.gender
            kind, thing = things.get(gender, ("", 0))
            is_thing[gender] = (
                is_thing[gender]
                or _is_called_a_thing(sentence, i, site)
                or (
                    bool(kind)
                    and _refers_back(sentence, i, site, kind, thing, is_person_near=is_person_near[gender])
                )
            )
            if is_thing[gender]:
                document.last_thing[gender] = document.number
            if is_thing[gender] or (kind == "deity" and _is_reverent(sentence, i)):
                sites[i] = None
                sentence.note(i, i, "other-sense", "refers to a ship, an animal or God")
            else:
                is_person_near[gender] = True
        elif token in kinds and not (token.istitle() and is_capitalised(sentence, i + 1) and site):
            things |= dict.fromkeys(REFERENTS[kinds[token]], (kinds[token], i))
        elif site and site.name and names_a_pet(sentence, i, is_new=not document.cast.knows(site.name)):
            # Like a surname, the word then stays when it comes back on its own.
            document.cast.add_surname(site.name.key)
            is_thing |= dict.fromkeys("fm" if site.name.gender == "u" else site.name.gender, True)
            sites[i] = None
            sentence.note(i, i, "other-sense", "is the name of an animal")
        elif site and (entry := site.noun or (site.name if token.istitle() else None) or site.title):
            for gender in "fm" if entry.gender == "u" else entry.gender:
                is_thing[gender], is_person_near[gender] = False, True


def _refers_back(
    sentence: Sentence, i: int, site: Site, kind: str, thing: int, *, is_person_near: bool
) -> bool:
    assert site.pronoun is not None
    roles = site.pronoun.opposites
    is_subject = _opens_a_clause(sentence, thing)
    if kind == "deity":
        # Not "God, he is slow" or "God knows he tried".
        is_subject = (
            is_subject and sentence.tokens[thing + 1].islower() and not sentence.is_cue(thing + 1, "oath")
        )
        is_subject = is_subject and not sentence.sites[thing + 1]
    elif not is_person_near or (is_subject and "determiner" in roles and i - thing <= 3):
        parts = "vessel-part" if kind == "vessel" else "animal-part"
        if _owns_a_part(sentence, i, site.pronoun.gender, parts):
            return True
    if kind == "vessel":
        verbs = sentence.cues["vessel-verb"]
        return (
            "subject" in roles and not is_person_near and not verbs.isdisjoint(sentence.tokens[i + 1 : i + 4])
        )
    if not is_subject or "reflexive" in roles:
        return is_subject and i - thing <= 3
    # An object cannot be its own clause's subject: in "the mare threw her", her is the rider.
    is_object = site.key == "him" or (site.key == "her" and _embedded.is_determiner(sentence, i, "her") < 0)
    return kind != "animal" and not is_person_near and not is_object


def _opens_a_clause(sentence: Sentence, i: int) -> bool:
    """ "The old mare...", but not "fed the mare"."""
    vocabulary, tokens, j = load_vocabulary(), sentence.tokens, i - 1
    while j > i - 4 and tokens[j].isalpha() and not vocabulary.is_function_word(tokens[j]):
        if vocabulary.makes_a_clause(tokens[j]):
            return False
        j -= 1
    j -= sentence.is_cue(j, "determiner") and tokens[j] != "that"
    return j < 0 or tokens[j] in _CLAUSE_STARTS or tokens[j].lower() in _CONJUNCTIONS


def _owns_a_part(sentence: Sentence, i: int, gender: str, kind: str) -> bool:
    """Whether this pronoun, or one like it further on, has a mast or a paw."""
    for j in range(i, min(i + _REACH, len(sentence.sites))):
        site = sentence.sites[j]
        is_possessive = site and site.pronoun and site.pronoun.gender == gender and not site.pronoun.opposite
        if is_possessive and any(sentence.is_cue(k, kind) for k in (j + 1, j + 2)):
            return (
                not load_vocabulary().is_function_word(sentence.tokens[j + 1])
                or sentence.tokens[j + 1] == "own"
            )
    return False


def _is_reverent(sentence: Sentence, i: int) -> bool:
    """Thank God for His mercy."""
    return sentence.tokens[i].istitle() and not sentence.is_initial(i) and not is_capitalised(sentence, i + 1)


def _is_called_a_thing(sentence: Sentence, i: int, site: Site) -> bool:
    """She's a fine ship."""
    j = i + 1 if site.clitics else i + 2
    if site.key != "she" or (j > i + 1 and sentence.tokens[i + 1] not in ("is", "was")):
        return False
    words = list(takewhile(str.isalpha, sentence.tokens[j : j + 5]))
    is_one_phrase = not any(map(load_vocabulary().is_function_word, words[1:]))
    return (
        len(words) > 1
        and words[0] in ("a", "an", "the")
        and is_one_phrase
        and words[-1] in sentence.cues["vessel"]
    )
