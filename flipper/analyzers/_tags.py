"""What part-of-speech tags show. Each function answers one kind of question about word `i`, or abstains."""

from flipper.analyzers._words import Words

NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS"})
VERBS = frozenset({"MD", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ"})
_ADVERBS = frozenset({"RB", "RBR", "RBS"})
_MODIFIERS = _ADVERBS | {"JJ", "JJR", "JJS", "VBG", "VBN", "HYPH", "``", "$", "(", ")", "-LRB-", "-RRB-"}
_FINITE = frozenset({"MD", "VBD", "VBP", "VBZ"})
OBJECT_OPENERS = frozenset({"DT", "PRP", "PRP$"})


def is_determiner(words: Words, i: int) -> bool | None:
    """What follows counts for more than the word's own tag.

    Taggers give "his" one tag for both roles, and one that goes from left to right has tagged "her" before
    it finds that "book" is a noun.
    """
    if not words[i].tag:
        return None
    # In "his or her book" and "her/his book" the two share a role, which shows on the second.
    if words[i + 1].key in ("or", "/") and {words[i].key, words[i + 2].key} == {"his", "her"}:
        i += 2
    after = words[i + 1]
    if after.key == "own" or (after.tag in ("JJS", "RBS") and words[i].tag == "PRP$"):  # she did her best
        return True
    # An adjective can follow the object in "keep her safe", but after "his" it is a mistagged noun.
    if words[i].key == "his" and after.tag == "JJ":
        return after.key != "alone"
    if after.key == "every" or after.tag in ("VBG", "VBN", "CD"):  # "her smiling face" or "saw her smiling"
        return words[i].tag == "PRP$" or words[i + 2].tag == "NNS"
    return words[_past(words, i + 1, _MODIFIERS)].tag in NOUNS | {"CD", "FW"}


def is_person(words: Words, i: int) -> bool | None:
    """A verb is no person: "man the pumps". A noun may or may not be."""
    # Taggers also take "King" for a participle, and the "miss" of "Thank you, miss." for a verb.
    has_company = words[i - 1].tag in ("TO", "MD", "PRP", "RB") or words[i + 1].key[:1].isalnum()
    return False if words[i].tag in ("VB", "VBP", "VBZ") and has_company else None


def is_first_name(words: Words, i: int) -> bool | None:
    """A verb is no name: "Will you come?". A proper noun may as well be a surname or a town."""
    # NLTK tags every "Will" as a modal, so the tag counts only before the verb's subject or object.
    return False if words[i].tag in VERBS and words[i + 1].tag in OBJECT_OPENERS else None


def agrees(words: Words, i: int, subject: int) -> bool | None:
    """Tags tie a verb to a subject only where no other clause could have begun: "she sings and dances"."""
    between = [words[j].tag for j in range(subject + 1, i) if words[j].tag not in _ADVERBS]
    if i < subject or words[i].tag not in _FINITE:
        return None
    if not between:
        return True
    is_one_clause = between[0] in _FINITE and _FINITE.isdisjoint(between[1:])
    return True if is_one_clause and between[-1] == "CC" else None


def is_has(words: Words, i: int) -> bool | None:
    """Word `i` is the 's."""
    j = complement_of(words, i)
    if words[j].key in ("been", "got", "had"):
        return True
    if words[j].tag in ("VBN", "VBD"):
        # A passive has no object: "he's taken the bus", but "he's taken by surprise".
        return True if words[j + 1].tag in OBJECT_OPENERS else None
    # Participles are often tagged as adjectives or adverbs: "he's tired", but "he's taught chemistry".
    has_object = words[j].tag == "JJ" and words[j + 1].tag in NOUNS | OBJECT_OPENERS
    if has_object or any(words[k].key.endswith(("ed", "wn")) for k in range(i + 1, j + 1)):
        return None
    return False if words[j].tag in {"VBG", "JJ", "JJR", "JJS", "DT", "PRP$", "IN"} else None


def complement_of(words: Words, i: int) -> int:
    """The word that the 's at `i` leads up to, past the subject of "what's he done"."""
    return _past(words, i + 1 + (words[i + 1].key in ("he", "she")), _ADVERBS)


def _past(words: Words, i: int, tags: frozenset[str]) -> int:
    while words[i].tag in tags:
        i += 1
    return i
