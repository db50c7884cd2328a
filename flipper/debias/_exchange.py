"""One prompt's way to its reply. Strategies plan it and do no I/O, so each is written once for every way of
calling: plain, async, streamed or batched."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from flipper.debias._prompts import Prompt


class Request(NamedTuple):
    prompt: Prompt
    seed: int | None


class Filter(Protocol):
    def feed(self, chunk: str) -> str: ...

    def close(self) -> str: ...


class Ending(NamedTuple):
    """The request whose reply is the answer, and what that reply goes through, innermost first."""

    request: Request
    filters: tuple[Filter, ...] = ()
    swapped: bool = False

    def filtered(self, chunk: str, *, final: bool) -> str:
        for stage in self.filters:
            chunk = stage.feed(chunk) + (stage.close() if final else "")
        return chunk


# Yields the requests that come before the last, and is sent their replies.
Plan = Generator[Request, str, Ending]


@dataclass(frozen=True)
class Steps:
    """What the user gave, what the model saw and wrote, and what the user gets."""

    prompt: Prompt
    sent: Prompt
    received: str
    reply: str
    swapped: bool


class Exchange:
    """Give `take` the reply to `request` until `steps` is set."""

    request: Request

    def __init__(self, prompt: Prompt, plan: Plan) -> None:
        self._prompt, self._plan = prompt, plan
        self.ending: Ending | None = None
        self.steps: Steps | None = None
        self._advance(None)

    def take(self, received: str) -> None:
        if self.ending:
            reply = self.ending.filtered(received, final=True)
            self.steps = Steps(self._prompt, self.request.prompt, received, reply, self.ending.swapped)
        else:
            self._advance(received)

    def _advance(self, received: str | None) -> None:
        try:
            self.request = next(self._plan) if received is None else self._plan.send(received)
        except StopIteration as stop:
            self.ending = stop.value
            self.request = stop.value.request
