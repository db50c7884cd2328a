"""Finds the labelled names in a passage: all of them, or those that the engine asks the checker about."""

import re
from collections.abc import Iterator
from unittest.mock import patch

from flipper import Flipper, Lexicon, _name_checker
from flipper._lexicon import load_entries
from flipper._name_checker import Question, Scores
from flipper._name_context import Context, context_of
from flipper._runs import is_capitalised, run_from
from flipper._segments import Splitter
from flipper._sentence import Sentence
from flipper._vocabulary import load_vocabulary
from training.name_checker.passages import Passage

_CALENDAR = re.compile(r"(Jan|Febr)uary|March|April|May|June|July|August|\w+[mt]o?ber|\w+day")
_NO_OBJECTION = Scores(-9, -9)


def contexts(passage: Passage) -> Iterator[tuple[Context, bool, str]]:
    """For each name, its context, whether it is one word, and its kind."""
    entries, origin = load_entries(Lexicon()), 0
    splitter = Splitter(entries.cues["abbreviation"], entries.cues["opener"])
    for source, _ in splitter.split(passage.text, final=True):
        sentence, done = Sentence(source, entries, entries.sites), 0
        for i, start in enumerate(sentence.starts()):
            kind = _kind(passage, origin + start)
            if (
                kind
                and i >= done
                and is_capitalised(sentence, i)
                and _starts_a_name(passage, sentence, i, kind)
            ):
                run = run_from(sentence, i)
                done = run[-1] + 1
                yield context_of(sentence, run), len(run) == 1, kind
        origin += len(source)


def questions(passage: Passage) -> Iterator[tuple[Question, str]]:
    with patch.object(_name_checker, "scores", return_value=_NO_OBJECTION) as checker:
        Flipper().explain(passage.text)
    origin = 0
    for (question,), _ in checker.call_args_list:
        origin = passage.text.index(question.sentence.source, origin)
        if kind := _kind(passage, origin + question.sentence.start(question.run[0])):
            yield question, kind


def _kind(passage: Passage, offset: int) -> str | None:
    return passage.kinds.get(offset, "first" if passage.corpus == "written" else None)


def _starts_a_name(passage: Passage, sentence: Sentence, i: int, kind: str) -> bool:
    """Titles, months and nationalities have a capital and no mark, and yet are no first names."""
    token, site = sentence.tokens[i], sentence.sites[i]
    if kind != "first" or passage.corpus != "written":
        return not load_vocabulary().is_function_word(token)
    if _CALENDAR.fullmatch(token) or sentence.is_cue(i, "modifier") or sentence.is_cue(i, "honorific"):
        return False
    return bool(site and site.name and not site.title)
