"""Runs the engine's resolver over gold passages, and records each choice that it faces."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from flipper._coreference.features import FACTUAL, NAMED
from flipper._coreference.mention import NAME, PRONOUN, Mention, Referent
from flipper._coreference.person_names import parse_name
from flipper._coreference.ranker import Ranker
from flipper._coreference.resolver import Resolver
from flipper._entries import Entries
from flipper._segments import Splitter
from flipper._sentence import Sentence
from training.coreference.corpora import Novel, Question, Span


@dataclass(frozen=True)
class Choice:
    rows: list[list[str]]
    """The features of each candidate, and last of somebody new."""
    right: list[bool]
    is_pronoun: bool


@dataclass(frozen=True)
class Outcome:
    """A question of GAP, asked with one of its two names in `only`."""

    choice: Choice | None
    """None if grammar left nothing to choose."""
    is_right: bool


class _Listener(Resolver):
    def __init__(self, only: Sequence[str], entries: Entries, ranker: Ranker) -> None:
        super().__init__([parse_name(name, entries) for name in only], entries, ranker)
        self.starts: list[int] = []
        """The offset of every token so far, by its position in the document."""

    def mentions(self, text: str) -> Iterator[Mention]:
        entries, origin = self._entries, 0
        for source, owned in Splitter(entries.cues["abbreviation"], entries.cues["opener"]).split(
            text, final=True
        ):
            start, end = owned or (0, len(source))
            if not source.isspace():
                sentence = Sentence(source, entries, entries.sites)
                self.starts += [origin - start + offset for offset in sentence.starts()]
                yield from self.read(sentence).mentions
            origin += end - start

    def span(self, mention: Mention) -> Span:
        """From the start of its first word to the start of its last."""
        return self.starts[mention.position], self.starts[mention.position + mention.last - mention.start]


class _NovelListener(_Listener):
    """Follows the gold chains, so that one slip does not spoil the examples after it."""

    def __init__(self, novel: Novel, entries: Entries) -> None:
        super().__init__([], entries, Ranker([]))
        self.choices: list[Choice] = []
        self._chains: dict[int, str] = {}
        for (start, end), chain in sorted(novel.people.items(), key=lambda item: item[0][0] - item[0][1]):
            self._chains |= dict.fromkeys(range(start, end), chain)

    def weigh(self, anaphor: Mention, candidates: list[Referent], rows: list[list[str]]) -> list[float]:
        chain = self._chain(anaphor)
        right = [chain is not None and any(self._chain(m) == chain for m in r.mentions) for r in candidates]
        right.append(not any(right))
        if chain is not None and candidates:
            self.choices.append(Choice(rows, right, anaphor.kind == PRONOUN))
        return [float(n == right.index(True)) for n in range(len(right))]

    def _chain(self, mention: Mention) -> str | None:
        return self._chains.get(self.span(mention)[1])


class _QuestionListener(_Listener):
    """Only one pronoun has an answer, so the others go as the ranker decides."""

    def __init__(self, question: Question, name: Span, entries: Entries, ranker: Ranker) -> None:
        super().__init__([question.text[slice(*name)]], entries, ranker)
        self._question = question
        self.choice: Choice | None = None

    def weigh(self, anaphor: Mention, candidates: list[Referent], rows: list[list[str]]) -> list[float]:
        if self.span(anaphor)[0] == self._question.pronoun:
            meant = [name for name, is_meant in self._question.names.items() if is_meant]
            if meant:
                right = [*(self._bears(r, meant[0]) for r in candidates), False]
            else:
                right = [
                    *(not any(self._bears(r, name) for name in self._question.names) for r in candidates),
                    True,
                ]
            self.choice = _unbiased(rows, right) if any(right) else None
        return super().weigh(anaphor, candidates, rows)

    def _bears(self, referent: Referent, name: Span) -> bool:
        spans = [self.span(m) for m in referent.mentions if m.kind == NAME]
        return any(first < name[1] and last >= name[0] for first, last in spans)


def _unbiased(rows: list[list[str]], right: list[bool]) -> Choice:
    """GAP was sampled for pronouns that mean a name, and must not teach that "the old woman" never is meant
    in a story. Outside factual prose it speaks only on the choice between names."""
    kept = [n for n, row in enumerate(rows) if right[n] or NAMED in row or FACTUAL in row]
    return Choice([rows[n] for n in kept], [right[n] for n in kept], is_pronoun=True)


def as_plain(choice: Choice) -> Choice:
    """The same choice in an everyday text. The novels follow one character for pages, and have too few
    contests between two people to teach how a short message settles them."""
    return _unbiased([[f for f in row if f != FACTUAL] for row in choice.rows], choice.right)


def novel_choices(novel: Novel, entries: Entries) -> list[Choice]:
    listener = _NovelListener(novel, entries)
    list(listener.mentions(novel.text))
    return listener.choices


def outcomes(question: Question, entries: Entries, ranker: Ranker) -> Iterator[Outcome]:
    for name, is_meant in question.names.items():
        listener = _QuestionListener(question, name, entries, ranker)
        mentions = listener.mentions(question.text)
        pronoun = next((m for m in mentions if listener.span(m)[0] == question.pronoun), None)
        is_flipped = bool(pronoun and pronoun.referent and pronoun.referent.is_chosen)
        yield Outcome(listener.choice, is_flipped == is_meant)
