"""The Brilliance Equalizer (Troske, Gonzalez and Lawson 2022): flip the prompt, and flip the reply back."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, NoReturn

from flipper import Flipper, FlipperError
from flipper.debias._exchange import Plan
from flipper.debias._flipping import flipped_turns
from flipper.debias._function import Writer
from flipper.debias._generator import Generator
from flipper.debias._memory import Memory
from flipper.debias._policies import checked_policy, is_female, lead
from flipper.debias._prompts import Prompt, checked_prompt, texts, with_texts
from flipper.debias._state import State, checked_options
from flipper.debias._strategy import Strategy
from flipper.debias._turns import Turn


def _no_generator(_prompt: Prompt) -> NoReturn:
    raise FlipperError("this Equalizer has no generator; give it one, or use prepare and flip_back")


class Equalizer(Strategy):
    """Lets `generator` write about people of the other gender, and returns the reply about the user's.

    policy:  "random" swaps half of the conversations, "masculine" those whose lead is female, and "swap"
             all, which mirrors a bias and does not remove it.
    seed:    makes the series of random choices repeatable. A call's own seed fixes that call's choice.
    name_map, keep, lexicon:  as for Flipper.
    memory:  about how many characters of chats to remember. Messages that carry on a remembered chat get
             its choice and its names, and the model sees its own earlier replies word for word.
    """

    def __init__(
        self,
        generator: Generator | Writer = _no_generator,
        policy: str = "random",
        *,
        seed: int | None = None,
        name_map: Mapping[str, str] | None = None,
        keep: Iterable[str] | None = None,
        lexicon: Any = None,
        memory: int = 20_000_000,
    ) -> None:
        super().__init__(generator)
        self._policy = checked_policy(policy)
        self._seed, self._random = seed, Random(seed)
        self._options = checked_options(name_map, keep, lexicon)
        self._engine = Flipper(**self._options)
        self._memory = Memory(memory)

    @property
    def signature(self) -> str:
        seed = "" if self._seed is None else f" seed={self._seed}"
        return f"equalizer({self._policy}{seed} {self._engine.signature}) > {self._inner.signature}"

    def prepare(self, prompt: Prompt, *, seed: int | None = None) -> State:
        """The first half alone, for when you call the model yourself."""
        prompt = checked_prompt(prompt)
        said = texts(prompt)
        memory = None if isinstance(prompt, str) else self._memory
        known = memory.find(said) if memory else None
        turns, people, swapped = known or ((), (), True)
        if swapped:
            turns, people = flipped_turns(said[len(turns) :], turns, people, self._options, to="opposite")
        if not known:
            found = lead(turns)
            # Until somebody is named there is nothing to choose, and so nothing to remember.
            memory = memory if found else None
            swapped = found is not None and (
                self._policy == "swap"
                or (is_female(*found, self._options) if self._policy == "masculine" else self._toss(seed))
            )
        if not swapped:
            turns, people = tuple(Turn(role, text) for role, text in said), ()
        sent = with_texts(prompt, (turn.sent for turn in turns))
        return State(sent, swapped, people, self._engine.signature, turns, self._options, memory)

    def _plan(self, prompt: Prompt, seed: int | None) -> Plan:
        state = self.prepare(prompt, seed=seed)
        ending = yield from self._inner._plan(state.prompt, seed)
        back = state.stream(completion=self._continues if isinstance(prompt, str) else False)
        return ending._replace(filters=(*ending.filters, back), swapped=ending.swapped != state.swapped)

    def _toss(self, seed: int | None) -> bool:
        # The model gets the same seed, and its sampling must not be tied to this choice.
        random = self._random if seed is None else Random(f"equalizer {self._seed} {seed}")
        return random.random() < 0.5

    def _for_one_conversation(self) -> "Equalizer":
        own = super()._for_one_conversation()
        assert isinstance(own, Equalizer)
        own._memory = Memory(None)
        return own
