"""The embedded analyzer: answers the questions that rules cannot. See docs/model.md."""

import os
from functools import cache, lru_cache

from flipper import _collocations
from flipper._clauses import joined_evidence
from flipper._entries import Entries, Noun
from flipper._name_table import Name
from flipper._network import LEFT, Network
from flipper._questions import (
    FIRST_EMOJI,
    TWO_FACED,
    is_near_work,
    name_evidence,
    noun_evidence,
    topics,
    window,
)
from flipper._sentence import Sentence
from flipper._vocabulary import MODEL_FOLDER, load_vocabulary

SURE = 9.0
"""The log-odds given to an answer that the gate settles."""
DOUBTFUL = 1.0
"""A best guess with log-odds nearer to zero than this, a chance of under 73%, gets a note."""
CLEARLY_NOT = -2.0
"""A word that stays with log-odds above this gets a note of doubt."""
SEEN_BEFORE = 2.5
"""Once a name has been seen to mean a person it takes less to see them again, by this much."""
_SETTLED = 6.0
_SECOND_OPINION = 0.7


@cache
def _network(question: str) -> Network:
    return Network(os.path.join(MODEL_FOLDER, f"{question}.bin"), load_vocabulary().vectors.__getitem__)


def overruled(sentence: Sentence, kind: str, i: int, subject: int | None = None) -> float | None:
    """Another analyzer's answer as log-odds, unless there is none or it abstained."""
    answer = sentence.answers.get((kind, i, subject))
    return None if answer is None else SURE if answer else -SURE


def is_determiner(sentence: Sentence, i: int, word: str) -> float:
    """Log-odds that "her" or "his" (`word`) has a noun of its own: her book, not saw her or is his."""
    if sentence.answers and (given := overruled(sentence, "determiner", i)) is not None:
        return given
    answer = _gated(_network(word), sentence, i, "her")
    if answer is None:
        tokens = window(sentence, i)
        tokens[LEFT] = "her"
        return _ungated(word, *tokens)
    return answer


@lru_cache(maxsize=512)
def _ungated(question: str, *tokens: str) -> float:
    """Several rules may ask about one word, and boilerplate repeats whole windows."""
    odds = _network(question).log_odds(tokens)
    if question in _collocations.FILES and abs(odds) < _SETTLED:
        odds += _SECOND_OPINION * _collocations.log_odds(question, tokens)
    return odds


def is_person(sentence: Sentence, run: list[int], noun: Noun | None, earlier: list[str]) -> float:
    """Log-odds that the gendered word which starts `run` refers to a person.

    `earlier` holds senses that the previous sentence suggested.
    """
    i = run[0]
    network = _network("noun")
    suggested = topics(sentence, noun) + earlier if noun else earlier
    if not suggested and (answer := _gated(network, sentence, i, sentence.tokens[i])) is not None:
        return answer
    return network.log_odds(window(sentence, i), noun_evidence(sentence, run, noun, suggested))


def is_first_name(sentence: Sentence, run: list[int], name: Name) -> float:
    """Log-odds that the word which starts `run` is a person's first name."""
    i = run[0]
    network = _network("name")
    token = sentence.tokens[i].capitalize() if sentence.tokens[i].isupper() else sentence.tokens[i]
    answer = _gated(network, sentence, i, token)
    if answer is not None and not any(is_near_work(sentence, run)):
        return answer
    tokens = window(sentence, i)
    tokens[LEFT] = token
    return network.log_odds(tokens, name_evidence(sentence, run, name))


def agrees(sentence: Sentence, subject: int, i: int, form: str, entries: Entries) -> float:
    """Log-odds that the word at `i`, spelled `form` in the singular, is a further verb of `subject`."""
    if (given := overruled(sentence, "agrees", i, subject)) is not None:
        return given
    tokens = window(sentence, i)
    tokens[LEFT] = form
    return _network("agrees").log_odds(tokens, joined_evidence(sentence, subject, i, entries))


def is_has(sentence: Sentence, i: int) -> float:
    """Log-odds that the 's of "she's" or "what's" stands for has, not is."""
    given = overruled(sentence, "has", i)
    return _ungated("has", *window(sentence, i)) if given is None else given


def _gated(network: Network, sentence: Sentence, i: int, token: str) -> float | None:
    before, after = sentence.tokens[i - 1], sentence.tokens[i + 1]
    if before in TWO_FACED or after in TWO_FACED or after > FIRST_EMOJI:
        return None
    if "\n" in sentence.parts[2 * i + 2] and sentence.starts_line(i + 1):
        return None
    answer = network.gate(before or "<start>", token, after)
    return None if answer is None else SURE if answer else -SURE
