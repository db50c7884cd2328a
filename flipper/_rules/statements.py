"""Statements that are true of one sex only. They are flipped like any other, with a note."""

from itertools import pairwise

from flipper._sentence import Sentence


def note_sex_specific(sentence: Sentence) -> None:
    cues = sentence.cues["sex-specific"]
    words = list(map(str.lower, sentence.tokens))
    if cues.isdisjoint(words) and cues.isdisjoint(map(" ".join, pairwise(words))):
        return
    for i, word in enumerate(words):
        first = i - 1 if f"{words[i - 1]} {word}" in cues else i
        if first < i or word in cues:
            sentence.note(
                first, i, "sex-specific", "is tied to one sex, so the flipped sentence may not hold"
            )
