"""What the model sees when it is asked about a token. Training builds its examples with the same code."""

from math import log10

from flipper._entries import Noun
from flipper._name_table import Name
from flipper._network import LEFT, RIGHT
from flipper._runs import head_of, previous_in_run
from flipper._sentence import Sentence
from flipper._vocabulary import load_vocabulary

TWO_FACED = frozenset("\"'’-")
"""Marks whose meaning depends on the spaces around them: opening or closing quote, hyphen or dash."""
FIRST_EMOJI = "\u2100"

# For each mark in the `senses` column of words.tsv, the class of cue words that suggests that sense.
_TOPICS = {"chess": "chess", "cards": "cards", "insect": "insect", "animal": "animal", "plant": "plant"}
_TOPICS |= {"device": "device", "deity": "worship"}


def window(sentence: Sentence, i: int) -> list[str]:
    first = max(0, i - LEFT)
    tokens = sentence.tokens[first : i + RIGHT + 1]
    if not TWO_FACED.isdisjoint(tokens) or max(tokens) > FIRST_EMOJI:
        tokens = [
            resolved(sentence, j) if t in TWO_FACED or t > FIRST_EMOJI else t
            for j, t in enumerate(tokens, first)
        ]
    left, right = tokens[: i - first], tokens[i - first :]
    if "\n" in "".join(sentence.parts[2 * first + 2 : 2 * (i + RIGHT) + 1 : 2]):
        breaks = [j for j in range(first + 1, first + len(tokens)) if sentence.starts_line(j)]
        left = left[max((j for j in breaks if j <= i), default=first) - first :]
        right = right[: min((j for j in breaks if j > i), default=i + len(right)) - i]
    return ["<start>"] * (LEFT - len(left)) + left + right + [""] * (RIGHT + 1 - len(right))


def topics(sentence: Sentence, noun: Noun) -> list[str]:
    """The noun's other senses that some word in the sentence suggests."""
    senses = noun.senses & _TOPICS.keys()
    return [sense for sense in senses if not sentence.cues[_TOPICS[sense]].isdisjoint(sentence.tokens)]


def noun_evidence(sentence: Sentence, run: list[int], noun: Noun | None, suggested: list[str]) -> list[float]:
    senses = noun.senses if noun else {"verb"}
    kind = noun.kind if noun else ""
    return [
        *_run_evidence(sentence, run),
        *(sense in suggested for sense in _TOPICS),
        *(sense in senses for sense in ("verb", "surname")),
        *(kind == wanted for wanted in ("rank", "kinship")),
    ]


def name_evidence(sentence: Sentence, run: list[int], name: Name) -> list[float]:
    before = sentence.sites[run[0] - 1]
    after = sentence.sites[run[1]] if len(run) > 1 else None
    later = [site.pronoun.gender for site in sentence.sites[run[-1] : run[-1] + 12] if site and site.pronoun]
    return [
        *_run_evidence(sentence, run),
        name.word / 100,
        name.word > 0,
        name.surname / 100,
        min(log10(1 + name.frequency) / 5, 1),
        *(use in name.other for use in ("place", "month", "firm")),
        before is not None and before.name is not None and sentence.tokens[run[0] - 1][0].isupper(),
        after is not None and after.name is not None,
        after.name.surname / 100 if after and after.name else 0,
        # "Joy lost her keys" has a woman in it, and "Joy lit his face" has not.
        later[:1] == [name.gender],
        bool(later) and name.gender not in (later[0], "u"),
    ]


def is_near_work(sentence: Sentence, run: list[int]) -> tuple[bool, bool]:
    """Whether a word like "novel" stands just before the run, and just after it."""
    works, tokens = sentence.cues["work"], sentence.tokens
    before = tokens[max(0, run[0] - 3) : run[0]]
    return not works.isdisjoint(before), not works.isdisjoint(tokens[run[-1] + 1 : run[-1] + 5])


def _run_evidence(sentence: Sentence, run: list[int]) -> list[float]:
    i = run[0]
    previous = previous_in_run(sentence, i)
    return [
        sentence.is_initial(i),
        len(run) > 1,
        bool(head_of(sentence, run, "weak-head")),
        *is_near_work(sentence, run),
        previous is not None and not sentence.is_initial(previous),
        previous is not None
        and (sentence.is_cue(previous, "modifier") or sentence.is_cue(previous, "honorific")),
        sentence.tokens[i - 1] in ('"', "“", "‘", "'")
        and sentence.tokens[run[-1] + 1] in ('"', "”", "’", "'"),
    ]


def resolved(sentence: Sentence, i: int) -> str:
    if sentence.tokens[i] > FIRST_EMOJI:
        # An emoji ends a sentence, unless a verb follows that needs it as a noun: her 🐕 is outside.
        after = sentence.tokens[i + 1]
        is_noun = sentence.gap(i) and after.islower() and load_vocabulary().can_be_verb(after)
        return "thing" if is_noun and load_vocabulary().makes_a_clause(after) else "."
    if sentence.tokens[i] == "-":
        return "-" if sentence.is_hyphen(i) else "--"
    touches_left = not sentence.gap(i) and sentence.tokens[i - 1] not in ("", "(", "[", "--", "—")
    return "”" if touches_left else "“"
