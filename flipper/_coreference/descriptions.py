"""Links a noun to the person whom it is said of, by apposition or through "be" and "as"."""

import re
from itertools import pairwise

from flipper._coreference import word_classes as wc
from flipper._coreference.mention import NAME, NOUN, Mention
from flipper._coreference.name_mentions import UNLIKELY
from flipper._sentence import Sentence

_NAMING = ("named", "called")


def link_appositions(sentence: Sentence, classes: str, mentions: list[Mention]) -> None:
    """Runs before roles are found, since the two halves share one."""
    owners = {mention.owner for mention in mentions}
    heads = [mention for mention in mentions if mention not in owners or mention.kind == NAME]
    for left, right in pairwise(heads):
        if left.kind == NOUN and right.kind == NAME and _names(sentence, classes, left, right):
            left.describes, right.first = right, left.first
    heads = [mention for mention in mentions if mention not in owners]
    for left, right in pairwise(heads):
        if left.kind == NAME and right.kind == NOUN and not right.describes:
            right.describes = left if _is_apposed(sentence, classes, left, right) else None
    for left, right in reversed(list(pairwise(heads))):
        # "actress and singer Emma Lee"
        is_joined = left.kind == NOUN and right.kind == NOUN and not right.form and not left.describes
        person = right.describes
        is_joined = is_joined and _are_joined(sentence, left, right)
        if is_joined and person and person.start > right.start and _agree(left, person):
            left.describes, person.first = person, left.first


def link_predicates(sentence: Sentence, classes: str, mentions: list[Mention]) -> None:
    owners = {mention.owner for mention in mentions}
    heads = [mention for mention in mentions if mention not in owners and not mention.is_possessive]
    for n, mention in enumerate(heads):
        before, subject = heads[n - 1] if n else None, mention.subject
        if mention.kind == NAME and subject and subject.kind == NOUN and not subject.describes:
            # "My sister is Emma", "my sister is called Emma"
            between = classes[subject.last + 1 : mention.first]
            is_named = between == "BV" and sentence.tokens[mention.first - 1] in _NAMING
            if (between == wc.BE or is_named) and _agree(subject, mention):
                subject.describes = mention
        elif mention.kind == NOUN and not mention.describes and mention.form != "any":
            person = _said_of(sentence, classes, mention, before, heads[n + 1 : n + 4])
            if person and person is not mention and _agree(mention, person):
                mention.describes = person.describes or person


def _said_of(
    sentence: Sentence, classes: str, noun: Mention, before: Mention | None, after: list[Mention]
) -> Mention | None:
    tokens, j, subject = sentence.tokens, noun.first - 1, noun.subject
    if before and before.describes and _are_joined(sentence, before, noun) and noun.role != "subject":
        is_predicate = before.describes.start < before.start
        if is_predicate and noun.form in ("", "a", before.form):
            return before.describes  # a wife and a mother
    opens = j < 0 or (j == 0 and tokens[0].lower() in ("as", "being"))
    if opens and noun.form in ("", "a", "the", "owned") and (j == 0 or noun.form == "a"):
        # "As a girl, Emma", "A mother of two, she"
        main = next((m for m in after if m.role == "subject" and tokens[m.first - 1] == ","), None)
        if main and not re.search("[BXV]", classes[noun.last + 1 : main.first]) and main.kind != NOUN:
            return main
    if tokens[j] == "as" and "as" not in tokens[max(0, j - 3) : j] and tokens[j - 1] != "such":
        is_object = before and before.last == j - 1 and (before.role == "object" or before.link == "with")
        return None if noun.role == "subject" else before if is_object else subject
    if tokens[j] == "," and noun.after == "of" and "born" in tokens[max(0, j - 25) : j]:
        return subject  # Emma was born in Kent, the daughter of a miller
    while classes[j] == wc.ADVERB:
        j -= 1
    if before and before.last == j and tokens[j].lower().endswith(("'s", "’s", "'m", "’m", "'re", "’re")):
        return before  # she's a queen
    if classes[j] == wc.BE and classes[j - 1] != wc.PRONOUN and tokens[j - 1].lower() not in ("that", "this"):
        if subject and classes[j - 1] == wc.NOUN and subject.last != j - 1:
            return None  # Emma thinks the cause is a woman
        return noun.controller or subject
    if tokens[j - 1 : j + 1] in (
        ["was", "crowned"],
        ["was", "elected"],
        ["was", "appointed"],
        ["was", "named"],
    ):
        return subject
    return None


def _agree(noun: Mention, person: Mention) -> bool:
    return {noun.gender, person.gender} != {"f", "m"}


def _are_joined(sentence: Sentence, left: Mention, right: Mention) -> bool:
    return sentence.tokens[left.last + 1 : right.first] in (["and"], [","], [",", "and"], ["/"])


def _names(sentence: Sentence, classes: str, noun: Mention, name: Mention) -> bool:
    """ "my sister Emma", "my sister, Emma,", "a girl named Emma"."""
    between = sentence.tokens[noun.last + 1 : name.first]
    if noun.is_possessive or not _agree(noun, name):
        return False
    if not between or (between[-1] in _NAMING and len(between) <= 2 and noun.form != "the"):
        # Not "the girl Emma met", nor "my sister called Emma yesterday".
        if between == ["called"]:
            return noun.form == "a"
        return not (noun.form == "the" and classes[noun.first - 1] in "BP" and classes[name.last + 1] == "V")
    # Not "When I saw my sister, Emma laughed" or "my sister, Emma and Tom".
    is_closed = classes[name.last + 1] in ",;()" and not name.is_possessive
    return between in ([","], ["("], [":"], ["--"], ["—"]) and is_closed


def _is_apposed(sentence: Sentence, classes: str, name: Mention, noun: Mention) -> bool:
    """ "Emma, my sister,", "Emma (an actress)", "Emma the waitress"."""
    between = sentence.tokens[name.last + 1 : noun.first]
    if name.is_possessive or noun.is_possessive or not _agree(noun, name) or noun.form == "any":
        return False
    before = sentence.tokens[max(0, name.first - 5) : name.first]
    if (
        name.form == UNLIKELY
        or before[-1:] == ["in"]
        or ("in" in before and classes[name.first - 2 : name.first] == "U,")
    ):
        return False  # born in Kent, England, the daughter of
    if not between:
        return noun.form == "the" and classes[name.first - 1] != wc.VERB
    if between[0] not in (",", "(", "--", "—", "–") or classes[name.last + 2 : noun.first].strip(wc.ADVERB):
        return False
    after = classes[noun.last + 1 : noun.last + 4]
    # Not "When I saw Emma, my sister laughed" or "Emma, my sister and I".
    is_subject = re.match("A?[BX]|A?V[^P]", after) or (after[0] == wc.VERB and noun.form not in ("a", ""))
    return not is_subject and not re.match("C[UIR]", after) and not (after[:2] == "CD" and noun.form != "a")
