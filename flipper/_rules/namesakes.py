"""Signs that a first name names a work, a ship, a quality or God and no person."""

import re

from flipper._name_table import RARE, Name
from flipper._rules.title_case import is_a_name_in_a_title
from flipper._rules.title_spans import is_in_a_named_work
from flipper._rules.works import is_called_a_work, is_in_a_long_title, is_in_a_quoted_title, names_its_subject
from flipper._runs import is_broken, is_capitalised, is_possessive
from flipper._sentence import Sentence
from flipper._spelling import split_clitics
from flipper._vocabulary import load_vocabulary

_ARTICLES = frozenset(["a", "an", "the", "his", "its", "their"])
_UNCOMMON = 10 * RARE
_VERSE = re.compile(r" \d{1,3}:\d{1,3}\b(?! ?[AaPp]\.?[Mm]\b)")


def names_a_thing(sentence: Sentence, run: list[int], name: Name) -> bool:
    i = run[0]
    is_a_thing = len(run) == 1 and (
        split_clitics(sentence.tokens[i])[0].lower() in sentence.cues["sacred"]
        or (name.word >= 50 and _is_called_a_thing(sentence, i))
        or _is_a_setting(sentence, i)
        or _is_a_common_word(sentence, i, name)
    )
    if is_a_thing or _is_a_ship(sentence, run):
        return True
    return not names_its_subject(sentence, run) and (
        is_in_a_quoted_title(sentence, i)
        or is_called_a_work(sentence, run)
        or is_a_name_in_a_title(sentence, run)
        or is_in_a_named_work(sentence, run)
    )


def is_a_thing_here(sentence: Sentence, run: list[int], name: Name) -> bool:
    """Signs that hold even if somebody has the name: "the Gryphon", "in John 3:16"."""
    i, tokens = run[0], sentence.tokens
    # A person's full name follows the person even in a title: "The Laura Okafor Story".
    has_a_surname = len(run) > 1 and not load_vocabulary().is_common(tokens[run[1]])
    if is_broken(sentence, i) or (not has_a_surname and is_in_a_long_title(sentence, i)):
        return True
    if len(run) > 1:
        return _is_a_label(sentence, run, name)
    if name.word >= 30 and sentence.is_hyphen(i + 1) and tokens[i + 2].islower():
        return True  # Rose-bud, Candy-selling
    if sentence.is_cue(i, "sworn") and tokens[i + 1] in (",", "!") and tokens[i - 1].lower() == "by":
        return tokens[i - 1] == "By" or not tokens[i - 2].isalpha()  # By George!
    if tokens[i - 1] in ("the", "The"):
        return name.frequency < RARE
    if not tokens[i + 1].isdigit() or sentence.is_initial(i):  # a chat line starts with a name and a time
        return False
    return bool(_VERSE.match(sentence.source, sentence.end(i)))


def _is_a_label(sentence: Sentence, run: list[int], name: Name) -> bool:
    """A person has no article and a likely surname, unlike "the Lorelei Lee" and "Orlando Pride"."""
    tokens, vocabulary = sentence.tokens, load_vocabulary()
    is_a_word = name.word >= 30 and not sentence.is_initial(run[0])
    if tokens[run[0] - 1] == "the":
        # In "the Mark Twain book" and "the Tom Lee who rang", the name is a person's all the same.
        after = tokens[run[-1] + 1]
        is_a_preposition = vocabulary.is_function_word(after) and not vocabulary.makes_a_clause(after)
        is_whole = not after.isalpha() or (is_a_preposition and after != "that")
        if (is_whole and not is_possessive(sentence, run[-1])) or (is_a_word and name.frequency < _UNCOMMON):
            return True
    second = split_clitics(tokens[run[1]])[0]
    if sentence.is_cue(run[0], "modifier") and second.lower().removesuffix("s") in sentence.cues["modifier"]:
        return not vocabulary.is_surname(second)  # Roman Catholics
    if not (is_a_word or name.other) or not second[1:].islower() or sentence.sites[run[1]]:
        return False
    return vocabulary.is_common(second) and not (
        vocabulary.is_surname(second) or vocabulary.makes_a_clause(second)
    )


def _is_a_common_word(sentence: Sentence, i: int, name: Name) -> bool:
    """Like a noun or an adjective: "a retired Dean", "the Tyler administration", "Roman roads"."""
    tokens, vocabulary = sentence.tokens, load_vocabulary()
    if not tokens[i].isalpha():
        return False
    before, after = tokens[i - 1].lower(), tokens[i + 1]
    is_described = before.isalpha() and not (
        vocabulary.is_function_word(before) or sentence.sites[i - 1] or sentence.is_cue(i - 1, "person")
    )
    has_article = before in _ARTICLES or (is_described and tokens[i - 2].lower() in _ARTICLES)
    if not after.isalpha() or vocabulary.is_function_word(after):
        is_a_kind = before in ("a", "an") and name.frequency < _UNCOMMON
        return is_a_kind or (has_article and (name.word >= 10 or sentence.is_cue(i, "modifier")))
    could_be_a_verb = vocabulary.makes_a_clause(after) or after.endswith(("s", "ed", "ing"))
    if could_be_a_verb or vocabulary.is_adverb(after) or not after.islower():
        return has_article and sentence.is_cue(i, "modifier")
    is_an_adjective = sentence.is_cue(i, "modifier") or tokens[i].isupper()
    return has_article or (is_an_adjective and not vocabulary.makes_a_clause(before))


def _is_a_ship(sentence: Sentence, run: list[int]) -> bool:
    """ "The steamer Gertrude was built", but not "the boat Henry bought" or "On the ferry Julia was sick"."""
    tokens, vocabulary = sentence.tokens, load_vocabulary()
    before, end = tokens[run[0] - 1], run[-1] + 1
    if before == "aboard" or (before == "board" and tokens[run[0] - 2] == "on"):
        return not tokens[end].isalpha() or (tokens[end] in ("in", "at", "on", "for", "to"))
    if before not in sentence.cues["vessel"] or vocabulary.makes_a_clause(before):
        return False
    if tokens[end] in ("is", "was"):
        return sentence.is_cue(0, "determiner")
    return sentence.is_cue(end, "vessel-verb") or not tokens[end].isalpha()


def _is_a_setting(sentence: Sentence, i: int) -> bool:
    """One name "in" another is a part in a work, or a spot in a town: "Micaela in Carmen"."""
    if sentence.tokens[i - 1] != "in" or not sentence.tokens[i].isalpha():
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
