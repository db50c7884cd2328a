"""Signs that a first name, new to the document, names a work, a place, a quality or God and no person."""

import re

from flipper._name_table import Name
from flipper._rules.works import is_called_a_work, is_in_a_quoted_title
from flipper._runs import is_capitalised
from flipper._sentence import Sentence
from flipper._spelling import split_clitics
from flipper._vocabulary import load_vocabulary

# Bearers per ten million.
_RARE = 100
_VERSE = re.compile(r" \d{1,3}:\d{1,3}\b(?! ?[AaPp]\.?[Mm]\b)")


def names_a_thing(sentence: Sentence, run: list[int], name: Name) -> bool:
    i = run[0]
    if len(run) == 1 and split_clitics(sentence.tokens[i])[0].lower() in sentence.cues["sacred"]:
        return True
    if len(run) == 1 and _is_a_domain(sentence, i):
        return True
    if name.word >= 50 and _is_called_a_thing(sentence, i):
        return True
    return (
        is_in_a_quoted_title(sentence, i) or _is_a_setting(sentence, run) or is_called_a_work(sentence, run)
    )


def is_a_thing_here(sentence: Sentence, run: list[int], name: Name) -> bool:
    """Signs that hold even if somebody has the name: "the Gryphon", "in John 3:16"."""
    i, tokens = run[0], sentence.tokens
    if len(run) > 1:
        return False
    if tokens[i - 1] in ("the", "The"):
        return name.frequency < _RARE
    if not tokens[i + 1].isdigit() or sentence.is_initial(i):  # a chat line starts with a name and a time
        return False
    return bool(_VERSE.match(sentence.source, sentence.end(i)))


def _is_a_domain(sentence: Sentence, i: int) -> bool:
    """Nobles and saints are named for places: "the Queen of Sheba", "Muzaka of Angelina"."""
    tokens = sentence.tokens
    if tokens[i - 1] != "of" or not tokens[i].isalpha() or not is_capitalised(sentence, i - 2):
        return False
    site = sentence.sites[i - 2]
    if site and site.noun:
        return site.noun.kind in ("rank", "religious")
    return not sentence.is_initial(i - 2) and not load_vocabulary().is_common(tokens[i - 2])


def _is_a_setting(sentence: Sentence, run: list[int]) -> bool:
    """One name "in" another is a part in a work, or a spot in a town: "Micaela in Carmen"."""
    i = run[0]
    if sentence.tokens[i - 1] != "in" or len(run) > 1 or not sentence.tokens[i].isalpha():
        return False
    return is_capitalised(sentence, i - 2) and not sentence.is_initial(i - 2)


def _is_called_a_thing(sentence: Sentence, i: int) -> bool:
    """In "Hope is all she has" and "Joy was the only thing she felt", the pronoun is somebody else."""
    tokens = sentence.tokens
    if not sentence.is_initial(i) or tokens[i + 1] not in ("is", "was", "isn't", "wasn't", "isn’t", "wasn’t"):
        return False
    for j in range(i + 2, min(i + 6, len(tokens) - 2)):
        if tokens[j] in sentence.cues["thing"]:
            subject = sentence.sites[j + 1 + (tokens[j + 1] == "that")]
            return bool(subject and subject.pronoun and "subject" in subject.pronoun.opposites)
        if tokens[j].endswith("ing") or load_vocabulary().is_past(tokens[j]):
            break  # "Hope was doing all she could"
    return False
