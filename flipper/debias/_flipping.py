"""The two directions, each as the engine's reading with its correctors."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from flipper import Flipper, Person
from flipper.debias._originals import Originals, keep_keys
from flipper.debias._quotes import Quotes
from flipper.debias._reading import Reading
from flipper.debias._real_people import RealPeople
from flipper.debias._rewriter import Corrector, Rewriter
from flipper.debias._stand_ins import StandIns
from flipper.debias._turns import Turn, recent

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
