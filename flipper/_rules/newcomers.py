"""Puts a name that the other rules have passed to the name checker, if the document has not had it yet."""

from flipper import _embedded, _name_checker
from flipper._document import Document
from flipper._name_table import RARE, Name
from flipper._rules.name_facts import facts_of
from flipper._rules.persons import acts, is_introduced
from flipper._rules.registers import A_BOOK, is_factual, is_thick_with_names
from flipper._rules.surnames import OFTEN_A_SURNAME
from flipper._rules.works import names_its_subject
from flipper._runs import head_of, is_capitalised, next_in_run
from flipper._sentence import Sentence
from flipper._spelling import name_key, split_clitics
from flipper._vocabulary import load_vocabulary

A_PASSAGE = 5
_QUOTES = frozenset("\"“”‘’'`()")


def passes_check(document: Document, sentence: Sentence, run: list[int], name: Name, odds: float) -> bool:
    """`odds` are the other rules'. The checker knows books and factual prose, and is not asked elsewhere."""
    i, cast = run[0], document.cast
    if name.gender == "u" or (name.key in cast.renamed and name.key not in cast.known):
        return True
    if not (
        _is_new(document, sentence, i, name) if len(run) == 1 else _is_new_in_full(document, sentence, run)
    ):
        return True
    is_an_article = is_factual(document, sentence) and is_thick_with_names(document, sentence)
    if not (is_an_article or _is_open_in_a_book(document, sentence, run, odds)):
        return True
    if _embedded.overruled(sentence, "first-name", i) is not None:
        return True
    facts = facts_of(document, sentence, run, name)
    scores = _name_checker.scores(_name_checker.Question(sentence, run, facts))
    if scores.first_name > _needed(sentence, run, name):
        return True
    if len(run) > 1:
        cast.things[name.key] = sentence.tokens[run[1]]
    elif scores.surname > scores.thing:
        document.guessed_until[name.key] = document.number + A_PASSAGE
    return False


def _needed(sentence: Sentence, run: list[int], name: Name) -> float:
    """Full names and common ones have the benefit of the doubt: the checker saw few everyday uses."""
    if len(run) > 1:
        return 0 if head_of(sentence, run, "weak-head") else -_embedded.DOUBTFUL / 2
    return _embedded.CLEARLY_NOT if _is_common(name) else 0


def _is_seldom_a_surname(name: Name) -> bool:
    return name.frequency >= 3 * RARE and name.surname < 10


def _is_common(name: Name) -> bool:
    return name.frequency >= 10 * RARE and name.surname < OFTEN_A_SURNAME


def _is_open_in_a_book(document: Document, sentence: Sentence, run: list[int], odds: float) -> bool:
    """In a story nearly all who act are people, and so are clear first names before an uncommon word."""
    if document.number <= A_BOOK or sentence.tokens[-3].isalnum() or acts(sentence, run[-1]):
        return False
    return len(run) == 1 or odds < _embedded.SURE or load_vocabulary().is_common(_last_word(sentence, run))


def _is_new_in_full(document: Document, sentence: Sentence, run: list[int]) -> bool:
    is_shown = _last_word(sentence, run) in document.cast.surnames or sentence.is_cue(run[-1], "suffix")
    return not (is_shown or names_its_subject(sentence, run))


def _last_word(sentence: Sentence, run: list[int]) -> str:
    return name_key(split_clitics(sentence.tokens[run[-1]])[0])


def _is_new(document: Document, sentence: Sentence, i: int, name: Name) -> bool:
    """Whether neither the document nor the words beside it show that a lone name is a first name."""
    if name.key in document.cast.known or is_introduced(sentence, i):
        return False
    return not (_stands_as_a_first_name(sentence, i) or (_is_seldom_a_surname(name) and acts(sentence, i)))


def _stands_as_a_first_name(sentence: Sentence, i: int) -> bool:
    """Otto I, Mary of York, William "Bill" Ballard, Ben and Margaret Belnap."""
    tokens = sentence.tokens
    after = tokens[i + 1]
    if after == "I":
        return sentence.gap(i + 1) == " "
    j = i + 2 + (after in _QUOTES and tokens[i + 2] in _QUOTES)
    if not is_capitalised(sentence, j):
        return False
    if after == "and":
        return bool((site := sentence.sites[j]) and site.name and next_in_run(sentence, j))
    if after == ",":
        return bool(
            (site := sentence.sites[j]) and site.noun and tokens[j + 1] == "of"
        )  # James, Duke of York
    return after == "of" or (after in _QUOTES and tokens[i - 1] in _QUOTES)
