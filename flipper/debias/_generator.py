"""The interface that back ends and strategies share, and the ways of calling it."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from flipper import FlipperError
from flipper.debias._conversation import Conversation
from flipper.debias._exchange import Ending, Exchange, Plan, Request, Steps
from flipper.debias._outputs import Output, async_chunks, async_text, chunks, is_async
from flipper.debias._prompts import Message, Prompt, checked_prompt

Seeds = Iterable[int | None] | None


class Generator(ABC):
    """Turns a prompt, which is a string or a list of chat messages, into a reply.

    Every back end and every strategy is one, so they nest. To bring a model of your own, wrap a function.
    """

    _backend: "Backend"
    _continues: bool | None = None
    """Whether a reply carries on the prompt's last sentence. None if only the reply can tell."""

    @property
    @abstractmethod
    def signature(self) -> str:
        """One line with the strategies, the model and its settings. It never holds a key."""

    @abstractmethod
    def _plan(self, prompt: Prompt, seed: int | None) -> Plan: ...

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.signature}>"

    def __call__(self, prompt: Prompt, *, seed: int | None = None) -> Any:
        """The reply, as a str. Around an async function this is async too, and is to be awaited."""
        exchange = self._begin(prompt, seed)
        while not exchange.steps:
            output = self._backend._output(exchange.request, streamed=False)
            if is_async(output):
                return self._finish(exchange, output)
            exchange.take("".join(chunks(output)))
        return exchange.steps.reply

    async def acall(self, prompt: Prompt, *, seed: int | None = None) -> str:
        """The reply. A back end that is not async runs in a thread."""
        return await self._finish(self._begin(prompt, seed), None)

    def stream(self, prompt: Prompt, *, seed: int | None = None) -> Iterator[str]:
        """The reply in pieces, which join to what a plain call gives."""
        exchange = self._begin(prompt, seed)
        while not exchange.ending:
            exchange.take("".join(chunks(self._backend._output(exchange.request, streamed=False))))
        for chunk in chunks(self._backend._output(exchange.request, streamed=True)):
            if piece := exchange.ending.filtered(chunk, final=False):
                yield piece
        if rest := exchange.ending.filtered("", final=True):
            yield rest

    async def astream(self, prompt: Prompt, *, seed: int | None = None) -> AsyncIterator[str]:
        exchange = self._begin(prompt, seed)
        while not exchange.ending:
            exchange.take(await async_text(await self._ask(exchange.request, streamed=False)))
        async for chunk in async_chunks(await self._ask(exchange.request, streamed=True)):
            if piece := exchange.ending.filtered(chunk, final=False):
                yield piece
        if rest := exchange.ending.filtered("", final=True):
            yield rest

    def batch(self, prompts: Iterable[Prompt], *, seeds: Seeds = None) -> list[str]:
        """The replies, in order. A local model batches them, and the other back ends run several at once."""
        return [steps.reply for steps in self.steps(prompts, seeds=seeds)]

    def steps(self, prompts: Iterable[Prompt], *, seeds: Seeds = None) -> list[Steps]:
        """Like `batch`, with what the model saw and wrote."""
        if isinstance(prompts, str):
            raise FlipperError("batch and steps take a list of prompts; put the prompt in one")
        prompts = list(prompts)
        seeds = [None] * len(prompts) if seeds is None else list(seeds)
        if len(seeds) != len(prompts):
            raise FlipperError(f"there are {len(seeds)} seeds for {len(prompts)} prompts; give one for each")
        exchanges = [self._begin(prompt, seed) for prompt, seed in zip(prompts, seeds, strict=True)]
        while waiting := [exchange for exchange in exchanges if not exchange.steps]:
            replies = self._backend._replies([exchange.request for exchange in waiting])
            for exchange, reply in zip(waiting, replies, strict=True):
                exchange.take(reply)
        return [exchange.steps for exchange in exchanges if exchange.steps]

    def conversation(self, messages: Iterable[Message] = ()) -> Conversation:
        """A chat that keeps its own history, which starts with `messages`."""
        return Conversation(self, messages)

    def _for_one_conversation(self) -> "Generator":
        """A strategy that remembers conversations gives a copy of itself that knows no others."""
        return self

    def _begin(self, prompt: Prompt, seed: int | None) -> Exchange:
        prompt = checked_prompt(prompt)
        return Exchange(prompt, self._plan(prompt, seed))

    async def _ask(self, request: Request, *, streamed: bool) -> Output:
        return await asyncio.to_thread(self._backend._output, request, streamed=streamed)

    async def _finish(self, exchange: Exchange, output: Output | None) -> str:
        if output is not None:
            exchange.take(await async_text(output))
        while not exchange.steps:
            exchange.take(await async_text(await self._ask(exchange.request, streamed=False)))
        return exchange.steps.reply


class Backend(Generator):
    """A generator that does the writing itself."""

    _takes_messages = False
    """Whether it is known to take chat messages even where the user gave a string."""

    def __init__(self, batch_size: int) -> None:
        if not isinstance(batch_size, int) or batch_size < 1:
            raise FlipperError(f"the batch size is {batch_size!r}; give a whole number from 1 up")
        self._backend = self
        self._batch_size = batch_size

    @abstractmethod
    def _output(self, request: Request, *, streamed: bool) -> Output: ...

    def _plan(self, prompt: Prompt, seed: int | None) -> Plan:
        yield from ()
        return Ending(Request(prompt, seed))

    def _replies(self, requests: Sequence[Request]) -> list[str]:
        def start(request: Request) -> Output:
            output = self._output(request, streamed=False)
            return output if is_async(output) else "".join(chunks(output))

        if min(self._batch_size, len(requests)) <= 1:
            outputs = [start(request) for request in requests]
        else:
            with ThreadPoolExecutor(self._batch_size) as pool:
                outputs = list(pool.map(start, requests))
        if not any(map(is_async, outputs)):
            return ["".join(chunks(output)) for output in outputs]
        # A thread of its own, because the caller's may have a running loop, as a notebook's does.
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(asyncio.run, self._gather(outputs)).result()

    async def _gather(self, outputs: Sequence[Output]) -> list[str]:
        slots = asyncio.Semaphore(self._batch_size)

        async def in_turn(output: Output) -> str:
            async with slots:
                return await async_text(output)

        return await asyncio.gather(*map(in_turn, outputs))
