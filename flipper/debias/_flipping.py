"""The two directions, each as the engine's reading with its correctors."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from flipper import Flipper, FlipperError, Person
from flipper.debias._originals import Originals, keep_keys
from flipper.debias._quotes import Quotes
from flipper.debias._reading import Reading
from flipper.debias._real_people import RealPeople
from flipper.debias._rewriter import Corrector, Rewriter
from flipper.debias._stand_ins import StandIns
from flipper.debias._turns import Turn, inverted, recent

Options = Mapping[str, Any]
People = tuple[Person, ...]


def flipped_turns(
    texts: Sequence[tuple[str, str]], earlier: Sequence[Turn], people: People, options: Options, *, to: str
) -> tuple[tuple[Turn, ...], People]:
    """The conversation after more texts from the user's side, each with its role."""
    turns = list(earlier)
    direction: dict[str, Any] = {"to": to, "names": True}
    flipper = Flipper(**direction, **options)
    for role, text in texts:
        reading = Reading(flipper, people)
        # Leaving a pronoun out of a neutral text would also mean undoing the changes to its verbs.
        real_people = RealPeople(options, None, follows=to != "neutral")
        context = recent([turn.text for turn in turns[-20:]])
        rewriter = Rewriter([reading], [real_people, keep_keys], earlier=context)
        rewriter.feed(text)
        rewriter.close()
        turns.append(Turn(role, text, tuple(rewriter.edits)))
        people = reading.people
    return tuple(turns), people


class ReplyStream:
    """Flips one reply back, piece by piece. Get one from `State.stream`, and use it from one thread."""

    def __init__(self, start: Callable[[str], Rewriter] | None, on_close: Callable[[Turn], object]) -> None:
        self._start, self._on_close = start, on_close
        self._rewriter: Rewriter | None = None
        self._given: list[str] | None = []

    def feed(self, chunk: str) -> str:
        """Take more of the model's text, and give the user's text for the sentences that it completes."""
        if self._given is None:
            raise FlipperError("the stream is closed; start another with State.stream()")
        if not isinstance(chunk, str):
            raise FlipperError(f"cannot flip a value of type {type(chunk).__name__} back; pass a str")
        if chunk and self._start and not self._rewriter:
            self._rewriter = self._start(chunk[0])
        self._given.append(self._rewriter.feed(chunk) if self._rewriter else chunk)
        return self._given[-1]

    def close(self) -> str:
        """Give the rest."""
        if self._given is None:
            return ""
        rest = self._rewriter.close() if self._rewriter else ""
        given, self._given = self._given, None
        edits = inverted(self._rewriter.edits) if self._rewriter else ()
        self._on_close(Turn("assistant", "".join(given) + rest, edits))
        return rest


def way_back(
    turns: Sequence[Turn],
    readings: Sequence[Reading],
    options: Options,
    *,
    completion: bool | None,
    context: Sequence[str] | None = None,
    more: Sequence[Corrector] = (),
) -> Callable[[str], Rewriter]:
    """Gives the rewriter for a reply, from the reply's first character."""

    def start(first: str) -> Rewriter:
        *earlier, last = context or [turn.sent for turn in turns]
        joint = _joint(first, completion=completion)
        stand_ins = StandIns(turns)
        originals = Originals(turns, stand_ins.originals)
        return Rewriter(
            readings,
            [RealPeople(options, turns), originals, stand_ins, *more, Quotes(turns)],
            earlier=recent([*earlier, last] if joint is None else earlier),
            left="" if joint is None else last + joint,
            is_about_someone=stand_ins.pattern.search,
        )

    return start


def _joint(first: str, *, completion: bool | None) -> str | None:
    """What stands between the prompt and a reply that continues it. None if the reply stands alone."""
    if completion is not None:
        return "" if completion else None
    if first in " ,.;:!?'’)":
        return ""
    # Many wrappers strip the space before a completion's first word.
    return " " if first.islower() else None
