"""A client's request, as the model is to see it."""

import re
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from flipper import Flipper, FlipperError
from flipper.debias import Equalizer, State
from flipper.serve._bodies import Json
from flipper.serve._bypass import has_gendered_schema, reason_to_bypass
from flipper.serve._opening import seed_for

ASIDES = ("refusal", "reasoning", "reasoning_content")
"""The fields of an assistant's message that hold text, besides its content."""


@dataclass(frozen=True)
class Translation:
    """`states` has one for each prompt, or none if there is a reason to `bypass` the Equalizer."""

    chat: bool
    given: Json
    sent: Json
    states: tuple[State, ...] = ()
    bypass: str | None = None

    @property
    def headers(self) -> dict[str, str]:
        swapped = {"X-Flipper-Swapped": str(sum(state.swapped for state in self.states))}
        return swapped | ({"X-Flipper-Unflipped": self.bypass} if self.bypass else {})


def listed(value: Any) -> list[Any]:
    """`prompt` and `stop` are each one string or several."""
    return value if isinstance(value, list) else [value]


class Translator:
    def __init__(
        self, policy: str, options: Mapping[str, Any], *, seed: int | None = None, memory: int = 0
    ) -> None:
        self._equalizer = Equalizer(policy=policy, memory=memory, **options)
        self._engine = Flipper(**options)
        self._is_random = policy == "random"
        self._key = secrets.token_bytes() if seed is None else str(seed).encode()

    def translate(self, body: Json, *, chat: bool) -> Translation:
        untouched = partial(Translation, chat, body, body)
        if chat and not (isinstance(body.get("messages"), list) and body["messages"]):
            raise FlipperError('give "messages", such as [{"role": "user", "content": "..."}]')
        if reason := reason_to_bypass(body):
            return untouched(bypass=reason)
        prompts = [body["messages"]] if chat else listed(body.get("prompt", ""))
        if not chat and not all(isinstance(prompt, str) for prompt in prompts):
            return untouched(bypass="tokens")
        states = tuple(map(self._prepared, prompts))
        if not any(state.swapped for state in states):
            return untouched(states)
        flips = [partial(self._beside, state) for state in states]
        if any(has_gendered_schema(body, flip) for flip in flips):
            return untouched(bypass="schema")
        shared, *others = (_flipped_fields(body, ("stop", "suffix"), flip) for flip in flips)
        # All the prompts have one list of stops, which cannot hold "Marcia:" for some only.
        if any(other != shared for other in others):
            return untouched(bypass="stop")
        sent: list[Any] = [state.prompt for state in states]
        if chat:
            changed: Json = {"messages": [_flipped_message(message, flips[0]) for message in sent[0]]}
        else:
            changed = {"prompt": sent if isinstance(body["prompt"], list) else sent[0]}
        return Translation(chat, body, body | shared | changed, states)

    def _prepared(self, prompt: Any) -> State:
        seed = seed_for(prompt, self._key, self._engine) if self._is_random else None
        return self._equalizer.prepare(prompt, seed=seed)

    def _beside(self, state: State, text: str) -> str:
        """Text that goes with a prompt, and must have the same names."""
        if not state.swapped:
            return text
        stream = self._engine.stream(people=state.people)
        return stream.feed(text) + stream.close()


def _flipped_message(message: Json, flip: Callable[[str], str]) -> Json:
    def flip_name(name: str) -> str:
        """A speaker's name may hold no space, so it is written Marcia_Lee."""
        return re.sub(r"\s", "_", flip(name.replace("_", " "))) if " " not in name else flip(name)

    return message | _flipped_fields(message, ASIDES, flip) | _flipped_fields(message, ("name",), flip_name)


def _flipped_fields(holder: Json, fields: tuple[str, ...], flip: Callable[[str], str]) -> Json:
    def flipped(value: object) -> object:
        return flip(value) if isinstance(value, str) else value

    values = {field: holder[field] for field in fields if field in holder}
    return {f: [*map(flipped, v)] if isinstance(v, list) else flipped(v) for f, v in values.items()}
