"""Runs of capitalised words, the shape of most proper names: "Anne van der Berg-Lowe", "King's College"."""

from flipper._sentence import Sentence
from flipper._spelling import split_clitics
from flipper._vocabulary import load_vocabulary

_POSSESSIVE = ("'s", "’s", "'S", "’S")


def is_capitalised(sentence: Sentence, i: int) -> bool:
    token = sentence.tokens[i]
    return token[:1].isupper() and token[:2] not in ("I", "I'", "I’")


def next_in_run(sentence: Sentence, i: int) -> int:
    """The capitalised word that carries on the name at token `i`, or 0."""
    tokens = sentence.tokens
    j = i + 1
    after = tokens[j]
    if after[:1].islower():
        particles = sentence.cues["particle"]
        if after not in particles:
            return j if after[1:2] in ("'", "’") and after[2:3].isupper() else 0  # d'Arcy
        while tokens[j] in particles or sentence.is_hyphen(j):
            j += 1
    elif after == ".":
        j += sentence.word_before(j + 1) == i and not sentence.is_cue(j + 1, "opener")
    elif after == "&" or sentence.is_hyphen(j):
        j += 1
    if not is_capitalised(sentence, j) or tokens[i].endswith(_POSSESSIVE):
        return 0
    gap = sentence.gap(j)
    is_apart = sentence.starts_line(j) if "\n" in gap else "\t" in gap or "   " in gap or ">" in gap
    return 0 if is_apart else j


def run_from(sentence: Sentence, i: int) -> list[int]:
    """Token `i` and the capitalised words that follow it in one name."""
    run = [i]
    while len(run) < 8 and (i := next_in_run(sentence, i)):
        run.append(i)
    return run


def previous_in_run(sentence: Sentence, i: int) -> int | None:
    """The capitalised word whose name carries on at token `i`."""
    before = sentence.tokens[i - 1]
    if before in ("", ",") or (before.islower() and before not in sentence.cues["particle"]):
        return None
    if _only_opens_the_sentence(sentence, i - 1):
        return None
    j = sentence.word_before(i)
    while j > 0 and (sentence.tokens[j] in sentence.cues["particle"] or sentence.is_hyphen(j)):
        j -= 1
    return j if is_capitalised(sentence, j) and next_in_run(sentence, j) == i else None


def _only_opens_the_sentence(sentence: Sentence, i: int) -> bool:
    """The capital of "When" or "Ask" belongs to the sentence, not to the name after it."""
    if sentence.sites[i] or not load_vocabulary().is_common(sentence.tokens[i]) or not sentence.is_initial(i):
        return False
    return not any(sentence.is_cue(i, kind) for kind in ("determiner", "honorific", "saint", "modifier"))


def is_possessive(sentence: Sentence, i: int) -> bool:
    """Emma's, or James'."""
    token = sentence.tokens[i]
    return token.endswith(_POSSESSIVE) or (token.endswith("s") and sentence.tokens[i + 1] in ("'", "’"))


def is_broken(sentence: Sentence, i: int) -> bool:
    """Whether a star stands for a letter of the word that was lost or hidden: Fran*ois, S*bastien."""
    tokens = sentence.tokens
    if sentence.gap(i + 1) == "*":
        return tokens[i + 1].islower()
    return sentence.gap(i) == "*" and tokens[i].islower() and tokens[i - 1].isalpha()


def head_of(sentence: Sentence, run: list[int], kind: str = "head") -> int:
    """Where the run gets a word like Street or University that makes it no person's name, or 0."""
    if len(run) == 1 and sentence.tokens[run[0] + 1].islower():
        return 0
    words = run[1:]
    end = run[-1] + (sentence.tokens[run[-1] + 1] in ("'", "’"))
    if (end > run[-1] or sentence.tokens[end].endswith(_POSSESSIVE)) and is_capitalised(sentence, end + 1):
        words += run_from(sentence, end + 1)[:2]
    heads = sentence.cues[kind]
    return next((j for j in reversed(words) if split_clitics(sentence.tokens[j])[0].lower() in heads), 0)
