"""A second opinion on a name that is new to the document: is it a surname, or no person at all?

One linear model reads the words around the name, and another weighs its verdict against facts about the name
and the document. See docs/model.md.
"""

import os
from collections.abc import Iterable, Mapping
from functools import cache
from math import exp, log
from operator import mul
from typing import NamedTuple

from flipper._name_context import Context, Feature, context_of
from flipper._sentence import Sentence
from flipper._tables import Memo, SortedTable
from flipper._vocabulary import MODEL_FOLDER, ONE, load_vocabulary

FILE = "name-checker.tsv"
WEIGHT_ONE = 100


class Question(NamedTuple):
    sentence: Sentence
    run: list[int]
    facts: Mapping[str, float]


class Scores(NamedTuple):
    """Log-odds of each against a first name."""

    thing: float
    surname: float

    @property
    def first_name(self) -> float:
        return -log(exp(self.thing) + exp(self.surname))


def scores(question: Question) -> Scores:
    context = _weighed(context_of(question.sentence, question.run))
    return _weighed(evidence(question, context))


def evidence(question: Question, context: Scores) -> Context:
    """What the second model reads. Only a lone name can be a surname."""
    run = question.run
    size = "lone" if len(run) == 1 else "full"
    facts = {**question.facts, "thing": context.thing, "surname": context.surname * (len(run) == 1)}
    name = Feature(f"{size} name", 0.5, question.sentence.tokens[run[0]].capitalize())
    return [name, *(Feature(f"{size} {fact}", value) for fact, value in facts.items() if value)]


def _weighed(features: Iterable[Feature]) -> Scores:
    thing = surname = 0.0
    weights = _weights()
    for key, value, token in features:
        for_thing, for_surname = weights[key, token]
        thing += value * for_thing
        surname += value * for_surname
    return Scores(thing / WEIGHT_ONE, surname / WEIGHT_ONE)


@cache
def _weights() -> Memo[tuple[str, str | None], list[float]]:
    table = SortedTable(os.path.join(MODEL_FOLDER, FILE), block=4000)
    vectors = load_vocabulary().vectors

    def parse(key: str) -> list[list[int]]:
        row = table.get(key)
        return [list(map(int, cell.split())) for cell in row[1:]] if row else [[0], [0]]

    rows = Memo(parse, limit=10_000)

    def weigh(feature: tuple[str, str | None]) -> list[float]:
        key, token = feature
        if token is None:
            return [cell[0] for cell in rows[key]]
        return [sum(map(mul, cell, vectors[token])) / ONE for cell in rows[key]]

    return Memo(weigh, limit=10_000)
