"""How an analyzer other than the embedded one is consulted: one call for a batch of sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from flipper._entries import Entries
from flipper._errors import FlipperError
from flipper._rules.agreement import agreement_questions
from flipper._sentence import Sentence

Kind = Literal["determiner", "person", "first-name", "agrees", "has"]


@dataclass(frozen=True, slots=True)
class Question:
    """A yes-or-no question about the word `sentence[start:end]`.

    determiner:  does this "her" or "his" have a noun of its own?
    person:      does this gendered noun refer to a person?
    first-name:  is this a person's first name?
    agrees:      is this a verb whose subject is the pronoun that starts at `subject`?
    has:         is the 's of this word short for "has"?
    """

    kind: Kind
    sentence: str
    start: int
    end: int
    subject: int | None = None


class Analyzer(Protocol):
    def answer(self, questions: Sequence[Question]) -> Sequence[bool | None]:
        """One answer for each question, in order. None abstains, and the embedded model's answer stands."""


def consult(
    analyzer: Analyzer, sentences: Sequence[Sentence], entries: Entries, *, about_verbs: bool
) -> None:
    """Fill in each sentence's `answers`."""
    asked = [
        (sentence, key)
        for sentence in sentences
        for key in _open_questions(sentence, entries, about_verbs=about_verbs)
    ]
    if not asked:
        return
    answers = list(analyzer.answer([_question(sentence, *key) for sentence, key in asked]))
    if len(answers) != len(asked):
        raise FlipperError(
            f"the analyzer gave {len(answers)} answers to {len(asked)} questions; return None to abstain"
        )
    for (sentence, key), answer in zip(asked, answers, strict=True):
        if answer is not None:
            sentence.answers = {**sentence.answers, key: bool(answer)}


def _open_questions(
    sentence: Sentence, entries: Entries, *, about_verbs: bool
) -> Iterator[tuple[Kind, int, int | None]]:
    for i, site in enumerate(sentence.sites):
        if site is None:
            continue
        is_capitalised = sentence.tokens[i][0].isupper()
        if site.pronoun and not site.pronoun.opposite:
            yield "determiner", i, None
        if (site.noun and (site.noun.senses or is_capitalised)) or site.key == "miss":
            yield "person", i, None
        if site.name and is_capitalised:
            yield "first-name", i, None
    if about_verbs:
        yield from agreement_questions(sentence, entries)


def _question(sentence: Sentence, kind: Kind, i: int, subject: int | None) -> Question:
    site = sentence.sites[i]
    start = sentence.start(i)
    length = site.length if site and kind != "has" else len(sentence.written[i])
    text = "".join(sentence.parts)  # with code and URLs masked, which would only confuse a tagger
    return Question(kind, text, start, start + length, None if subject is None else sentence.start(subject))
