"""Strategies by name, as the commands and the study take them."""

from typing import Any

from flipper import Flipper, FlipperError
from flipper.debias._decoding import Counterfactual, SelfDebias
from flipper.debias._equalizer import Equalizer
from flipper.debias._function import Writer, as_generator
from flipper.debias._generator import Generator
from flipper.debias._neutralize import Neutralize
from flipper.debias._policies import checked_policy
from flipper.debias._prompting import Explanation, Reprompting

# From the model outwards. A stage takes one strategy, so the order in which they are named never matters.
_STAGES = (("self-debias", "counterfactual"), ("explanation", "reprompting"), ("neutralize",), ("equalizer",))


def with_strategy(
    name: str,
    generator: Generator | Writer,
    *,
    policy: str = "random",
    seed: int | None = None,
    **options: Any,
) -> Generator:
    """`generator` inside the strategies that `name` lists, such as "equalizer:swap+self-debias".

    The names are none, equalizer, neutralize, explanation, reprompting, self-debias and counterfactual.
    `policy` and `seed` are the Equalizer's. `name_map`, `keep` and `lexicon` go to whatever flips text.
    """
    chosen = _parsed(name)
    wrapped: Any = generator
    if "self-debias" in chosen:
        wrapped = SelfDebias(wrapped)
    if "counterfactual" in chosen:
        wrapped = Counterfactual(wrapped, flipper=Flipper(**options))
    if "explanation" in chosen:
        wrapped = Explanation(wrapped)
    if "reprompting" in chosen:
        wrapped = Reprompting(wrapped)
    if "neutralize" in chosen:
        wrapped = Neutralize(wrapped, **options)
    if "equalizer" in chosen:
        wrapped = Equalizer(wrapped, policy=chosen["equalizer"] or policy, seed=seed, **options)
    return as_generator(wrapped)


def check_strategy(name: str) -> None:
    """Raises if `with_strategy` would refuse the name, for use before a model is loaded."""
    _parsed(name)


def _parsed(name: str) -> dict[str, str]:
    """Each strategy that is named, with its policy if it has one."""
    known = [strategy for stage in reversed(_STAGES) for strategy in stage]
    chosen: dict[str, str] = {}
    for part in name.lower().split("+"):
        strategy, _, policy = (word.strip() for word in part.partition(":"))
        if strategy not in (*known, "none") or (policy and strategy != "equalizer"):
            raise FlipperError(f"there is no strategy {part.strip()!r}; choose from none, {', '.join(known)}")
        if policy and (chosen.get(strategy) or policy) != checked_policy(policy):
            raise FlipperError(f"{name!r} gives the Equalizer two policies; choose one")
        chosen[strategy] = policy or chosen.get(strategy, "")
    for stage in _STAGES:
        if sum(strategy in chosen for strategy in stage) > 1:
            raise FlipperError(f"{' and '.join(stage)} cannot be combined; choose one")
    return chosen
