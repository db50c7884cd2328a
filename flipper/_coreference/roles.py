"""Approximate syntax: each mention's role, and the subject of the clause that it is in."""

import re

from flipper._coreference import word_classes as wc
from flipper._coreference.mention import NOUN, PRONOUN, Mention
from flipper._sentence import Sentence

# What may come between a subject and its verb: the rest of a list, "of York", brackets, an aside, adverbs.
_VERB_NEXT = re.compile(r"(?:\([^()]{0,25}\))?A{0,2}[BXV]")
_VERB_LATER = re.compile(
    r"(?:(?:,[U-]{1,4}){0,4},?C[DR]?[NUI-]{1,4})?(?:PD?[NU-]{1,4}){0,2}(?:\([^()]{0,25}\))?"
    r"(?:,[^;]{1,30}?,|;[^;]{1,20};)?A{0,2}[BXV]"
)
_ALSO_CONJUNCTIONS = ("as", "after", "before", "since", "until", "than", "for")
_SUBORDINATING = re.compile(r"[SW]A?\Z")


def assign_roles(sentence: Sentence, classes: str, mentions: list[Mention]) -> None:
    phrases = [m for m in mentions if not m.describes]
    before = None
    for mention in phrases:
        j = mention.first - 1
        is_lexical = classes[j] in "PTCSW" or sentence.tokens[j] == ":"
        mention.link = sentence.tokens[j].lower() if is_lexical else classes[j]
        mention.role = _role(sentence, classes, mention)
        if before and _is_in_a_list(sentence, classes, before, mention):
            before.is_listed = mention.is_listed = True
            mention.role = before.role
        before = mention
    _follow_clauses(sentence, classes, mentions)


def _role(sentence: Sentence, classes: str, mention: Mention) -> str:
    tokens, j, k = sentence.tokens, mention.first - 1, mention.last + 1
    if mention.is_possessive:
        return "possessor"
    if mention.form == "subject":
        return "subject"
    if tokens[k] == ":" and (j < 0 or tokens[j] == "]" or tokens[j][:1].isdigit()):
        return "label"
    if tokens[k] == ":" and j == 0 and classes[0] in ";?":
        return "subject"  # - Ann: she owns hiring
    has_verb = mention.kind != PRONOUN and (_VERB_NEXT.match(classes, k) or "'" in tokens[k - 1][1:][-3:])
    if classes[j] in (wc.PREPOSITION, wc.TO):
        return "subject" if has_verb and tokens[j].lower() in _ALSO_CONJUNCTIONS else "oblique"
    if classes[j] in (wc.VERB, wc.GERUND) or mention.kind == PRONOUN:
        is_inverted = classes[j - 1] in '",?' and sentence.is_cue(j, "speech") and mention.kind != PRONOUN
        is_inverted = is_inverted and (j == 0 or classes[j - 1] != "," or '"' in classes[:j])
        is_inverted = is_inverted or (j == 0 and tokens[0].islower() and sentence.is_cue(0, "speech"))
        return "subject" if has_verb or is_inverted else "object"
    if has_verb:
        return "subject"
    if classes[j] in (wc.BE, wc.AUXILIARY):
        return "subject" if j == 0 or classes[j - 1] in '"S' else "predicate"  # Is Emma here?
    is_first = not re.search("[BXV][^;]*\\Z", classes[max(0, j - 40) : j + 1])
    if classes[j] == ";" and is_first and re.match("[PWD(][^;I]*[BXV]|,[BXV]", classes[k : k + 40]):
        return "subject"  # Emma Lee in her latest book writes
    is_addressed = re.match(r",A?I|,[^,]*[^,]\Z", classes[k:])  # Emma, you said so
    if (classes[j] in ',;"(SCA?' or is_first) and _VERB_LATER.match(classes, k) and not is_addressed:
        return "subject"
    if classes[j] in ',;"' and classes[k] in ",;" and mention.kind != NOUN:
        return "apart"  # someone spoken to, or one of a list
    return "other"


def _is_in_a_list(sentence: Sentence, classes: str, before: Mention, mention: Mention) -> bool:
    between = re.sub(r"\([^()]*\)", "", classes[before.last + 1 : mention.first])
    if before.is_possessive or mention.is_possessive or sentence.tokens[mention.first - 1] == "but":
        return False
    if mention.role == "subject" and before.role != "subject":
        return False  # I saw Emma and Ann laughed
    if between == ",":
        return classes[mention.last + 1] in ",C(" and mention.kind == before.kind != PRONOUN
    return between in ("C", ",C")


def _follow_clauses(sentence: Sentence, classes: str, mentions: list[Mention]) -> None:
    tokens = sentence.tokens
    starts = {m.start: m for m in mentions}
    subject = controller = latest = None
    suspended: list[tuple[str, Mention | None, str]] = []
    """Clauses that an aside broke into, each with the mark that resumes it."""
    level, verb, has_main, awaits_verb, opening = "main", "", False, False, 0
    for i, letter in enumerate(classes):
        if tokens[i] == ";" or wc.starts_sentence(sentence, classes, i):
            subject, controller, level, has_main, awaits_verb, opening = None, None, "main", False, False, i
            suspended.clear()
        if mention := starts.get(i):
            if mention.role == "subject":
                level = _level(classes, opening, mention, has_main=has_main, is_aside=bool(suspended))
                has_main = has_main or level == "main"
                subject, controller, awaits_verb = mention, None, True
            mention.subject = None if subject is mention else subject
            mention.controller, mention.verb = controller, verb
            mention.level = level if subject or has_main else "fronted"
            mention.after = tokens[mention.last + 1].lower()
            mention.in_brackets = any(mark == ")" for mark, *_ in suspended)
            latest = mention.describes or mention
        elif letter == "(" or (letter == wc.RELATIVE and classes[i - 1] == ","):
            suspended.append((")" if letter == "(" else ",", subject, level))
        elif suspended and letter == suspended[-1][0]:
            _, subject, level = suspended.pop()
            controller = None
        elif letter == wc.SUBJECT:
            subject, controller, awaits_verb = None, None, True
            has_main = has_main or not _SUBORDINATING.search(classes, max(0, i - 2), i)
        elif letter in wc.FINITE or letter == wc.GERUND:
            verb = tokens[i].lower()
            if awaits_verb and subject:
                subject.verb = verb
            if _is_controlled(classes, i, latest):
                controller = latest
            elif classes[i - 1] == wc.AND and letter != wc.GERUND:
                controller = None
            elif not awaits_verb and _has_a_thing_as_subject(classes, i):
                subject = controller = None
                has_main = has_main or not re.search("[SW]", classes[opening:i])
            awaits_verb = False
        if letter == wc.RELATIVE:
            is_of_person = latest and tokens[i] in ("who", "whom") and i - latest.last <= 8
            subject, controller, level, awaits_verb = (
                latest if is_of_person else None,
                None,
                "subordinate",
                False,
            )


def _level(classes: str, opening: int, subject: Mention, *, has_main: bool, is_aside: bool) -> str:
    j = subject.first - 1
    if is_aside or classes[j] in "SWPVGN" + wc.PRONOUN:
        is_inverted = classes[j] == wc.VERB and classes[subject.last + 1] not in wc.FINITE
        is_after_opening = classes[j] == wc.NOUN and not re.search(
            "[BXV]", classes[opening:j]
        )  # In 1977 Colin left
        if is_aside or not (is_inverted or is_after_opening):
            return "subordinate" if has_main else "fronted"
    return "joined" if has_main else "main"


def _is_controlled(classes: str, i: int, latest: Mention | None) -> bool:
    """ "asked Ann to help", "saw Ann washing", "thanked Ann for helping"."""
    if not latest or latest.role not in ("object", "oblique"):
        return False
    between = classes[latest.last + 1 : i + 1]
    return between in ("TV", "TB", "TX", "ATV", "G") or (between == "PG" and latest.role == "object")


def _has_a_thing_as_subject(classes: str, i: int) -> bool:
    """ "the news upset her", but not "a film directed by her"."""
    before = classes[max(0, i - 3) : i].rstrip(wc.ADVERB)[-1:]
    is_finite = classes[i] in "BX" or (classes[i] == wc.VERB and classes[i + 1] not in "PT")
    return before in ("N", "U", "R") and is_finite
