"""He and she said of a ship, an animal or God, which stay.

Leaving a person's pronoun unflipped is the worse fault, so this asks for a subject of that kind, and then
either no person in sight or a word that only fits the thing (her mast, she sank, his paws).
"""

from flipper import _embedded
from flipper._document import Document
from flipper._entries import Site
from flipper._sentence import Sentence
from flipper._vocabulary import load_vocabulary

# The classes of cue words that name such things, with the genders that each may take.
REFERENTS = {"vessel": "f", "female-animal": "f", "male-animal": "m", "deity": "m", "animal": "fm"}
_RECENT = 3
_CLAUSE_STARTS = frozenset(["", ".", ";", ":", ",", '"', "“", "‘", "'", "(", "--", "—"])
_CONJUNCTIONS = frozenset(["and", "but", "when", "as", "while", "because", "that", "after", "before", "until", "if", "so"])


def skip_pronouns_of_things(document: Document, sentence: Sentence) -> None:
    subjects: dict[str, tuple[str, int]] = {}
    is_thing = {g: document.last_thing[g] == document.number - 1 >= document.last_person[g] + 1 for g in "fm"}
    is_person_near = {g: document.number - document.last_person[g] <= _RECENT for g in "fm"}
    for i, site in enumerate(sentence.sites[:-2]):
        if site and site.pronoun:
            gender = site.pronoun.gender
            kind, subject = subjects.get(gender, ("", 0))
            if is_thing[gender] or _refers_back(sentence, i, site, kind, subject, is_person_near=is_person_near[gender]):
                is_thing[gender] = True
                document.last_thing[gender] = document.number
                sentence.sites[i] = None
                sentence.note(i, i, "other-sense", "refers to a ship, an animal or God")
            else:
                is_person_near[gender] = True
        elif kind := _kind_of_subject(sentence, i):
            subjects |= dict.fromkeys(REFERENTS[kind], (kind, i))
        elif site and (entry := site.noun or (site.name if sentence.tokens[i].istitle() else None) or site.title):
            for gender in "fm" if entry.gender == "u" else entry.gender:
                is_thing[gender], is_person_near[gender] = False, True


def _kind_of_subject(sentence: Sentence, i: int) -> str:
    """The class of the word at `i` if it opens a clause: "The old mare...", but not "fed the mare"."""
    word = sentence.tokens[i].lower()
    kind = next((kind for kind in REFERENTS if word in sentence.cues[kind]), "")
    if not kind or (kind == "deity" and (word == sentence.tokens[i] or sentence.is_cue(i + 1, "oath"))):
        return ""
    if kind == "deity" and (not sentence.tokens[i + 1].islower() or sentence.sites[i + 1]):
        return ""  # "God, he is slow"; "Lord Grey"
    vocabulary, j = load_vocabulary(), i - 1
    while j > i - 4 and sentence.tokens[j].isalpha() and not vocabulary.is_function_word(sentence.tokens[j]):
        if vocabulary.makes_a_clause(sentence.tokens[j]):
            return ""
        j -= 1
    j -= sentence.is_cue(j, "determiner") and sentence.tokens[j] != "that"
    return kind if j < 0 or sentence.tokens[j] in _CLAUSE_STARTS or sentence.tokens[j].lower() in _CONJUNCTIONS else ""


def _refers_back(sentence: Sentence, i: int, site: Site, kind: str, subject: int, *, is_person_near: bool) -> bool:
    assert site.pronoun is not None
    roles = site.pronoun.opposites
    following = [token.lower() for token in sentence.tokens[i + 1 : i + 5]]
    if "subject" in roles and _is_called_a_thing(sentence, site, following):
        return True
    if not kind:
        is_reverent = sentence.tokens[i].istitle() and not sentence.is_initial(i) and not sentence.tokens[i + 1].istitle()
        return is_reverent and any(t.istitle() and t.lower() in sentence.cues["deity"] for t in sentence.tokens)
    if kind != "deity":
        parts = sentence.cues["vessel-part" if kind == "vessel" else "animal-part"]
        if "determiner" in roles and not parts.isdisjoint(following[:2]):
            return kind != "animal" or not is_person_near or i - subject <= 4
        if kind == "vessel":
            return "subject" in roles and not is_person_near and not sentence.cues["vessel-verb"].isdisjoint(following)
    if kind == "deity" and sentence.tokens[i].istitle() and not sentence.is_initial(i):
        return True
    if "reflexive" in roles and i - subject <= 3:
        return True
    # An object cannot be its own clause's subject: in "the mare threw her", her is the rider.
    is_object = site.key == "him" or (site.key == "her" and not _has_a_noun(sentence, i))
    return kind != "animal" and not is_person_near and not is_object


def _is_called_a_thing(sentence: Sentence, site: Site, following: list[str]) -> bool:
    """She's a fine ship."""
    words = following if site.clitics else following[1:] if following[0] in ("is", "was") else []
    if not words or words[0] not in ("a", "an", "the"):
        return False
    last = next((n for n, word in enumerate(words) if n and not word.isalpha()), len(words)) - 1
    return site.key == "she" and words[last] in sentence.cues["vessel"]


def _has_a_noun(sentence: Sentence, i: int) -> bool:
    return _embedded.is_determiner(sentence, i, "her") > 0
