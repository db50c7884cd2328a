"""What a dependency parse and named entities add to tags. Without them, each function abstains."""

from flipper.analyzers._tags import NOUNS, OBJECT_OPENERS, VERBS, complement_of
from flipper.analyzers._words import Words

_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
_AUXILIARIES = ("aux", "auxpass")
_OBJECTS = ("dobj", "dative", "pobj", "attr", "nsubj", "nsubjpass")
_PLACES_AND_TIMES = frozenset({"DATE", "GPE", "LOC"})
_NOT_OF_PEOPLE = ("in", "during", "throughout", "until")
_THINGS = _PLACES_AND_TIMES | {"EVENT", "FAC", "LAW", "ORG", "PRODUCT", "WORK_OF_ART"}


def is_determiner(words: Words, i: int) -> bool | None:
    word = words[i]
    if word.relation == "poss" and word.head > i:
        return True
    # "Every" is the one determiner that follows a possessive, and parsers miss it: "follow her every move".
    return False if word.relation in _OBJECTS and word.tag == "PRP" and words[i + 1].key != "every" else None


def is_person(words: Words, i: int) -> bool | None:
    if _is_inside_a_thing(words, i):
        return False
    # A noun that describes a named person: "host Emma Lee", "Emma Lee, the host".
    word = words[i]
    named = words[word.head].entity
    if word.relation in ("appos", "compound") and named and named.label == "PERSON":
        # With a capital it may belong to the title of a work: "Driving Miss Daisy".
        return True if word.tag in ("NN", "NNS") else None
    return None


def is_first_name(words: Words, i: int) -> bool | None:
    word, entity = words[i], words[i].entity
    if entity is None:
        return None
    if entity.label == "PERSON":
        # One name may be a surname ("Kennedy died"), and two before a noun a brand ("Jimmy Choo heels").
        last = words[entity.last]
        is_full_name = (
            entity.first == i < entity.last and word.tag == last.tag == "NNP" and last.relation != "compound"
        )
        return True if is_full_name else None
    # Pipelines give June and Florence these labels wherever they stand, so the preposition must agree.
    if entity.label in _PLACES_AND_TIMES and words[word.head].key in _NOT_OF_PEOPLE:
        return False
    return False if _is_inside_a_thing(words, i) else None


def _is_inside_a_thing(words: Words, i: int) -> bool:
    """Whether the word only modifies another in the name of a thing: "the Queen Mary Hotel".

    Pipelines often take an unfamiliar person for a firm or a work, as with "Alison Krauss" or "the Duke of
    Brittany". So the label counts only with an article before the modifier, which people do not take.
    """
    word, entity = words[i], words[i].entity
    if not entity or entity.label not in _THINGS or word.relation not in ("compound", "nmod"):
        return False
    head = word.head
    while words[head].relation == "compound" and head < words[head].head <= entity.last:
        head = words[head].head
    return i < head <= entity.last and bool(words.children(head, "det"))


def agrees(words: Words, i: int, subject: int) -> bool | None:
    if words[subject].relation not in _SUBJECTS and words[subject].relation != "conj":
        return None
    if words[i].tag in NOUNS:
        # A joined verb is often tagged as a noun ("he hires and fires"), but seldom in a list of plurals.
        is_listed = words[i].relation == "conj" and words[words[i].head].tag == "NNS"
        return False if is_listed and words[i + 1].tag not in OBJECT_OPENERS else None
    if words[i].tag not in VERBS:
        return None
    verb = words[i].head if words[i].relation in _AUXILIARIES else i
    # A joined verb shares the subject of the one before: "she sings and dances".
    while not (subjects := words.children(verb, *_SUBJECTS)) and words[verb].relation == "conj":
        verb = words[verb].head
    if not subjects:
        return None
    if words[verb].relation == "relcl" and words[subjects[0]].tag in ("WP", "WDT"):  # "he who waits"
        return words[verb].head == subject
    # In "he or she is" the first pronoun stands for the pair.
    return subject in subjects or (words[subject].relation == "conj" and words[subject].head in subjects)


def is_has(words: Words, i: int) -> bool | None:
    """Word `i` is the 's."""
    word, verb = words[i], words[i].head
    if word.relation not in _AUXILIARIES or words[verb].tag not in ("VBN", "VBD"):
        return None
    if words[complement_of(words, i)].key in ("been", "got", "had"):
        return True
    if word.relation == "aux" or words.children(verb, "dobj"):
        return True
    # Parsers read 's as passive by default ("she's agreed to it"), so it takes a "by" to be sure.
    return False if words.children(verb, "agent") else None
