"""A chat that keeps its own history."""

from collections.abc import AsyncIterator, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from flipper.debias._outputs import is_async
from flipper.debias._prompts import Message, Prompt, as_messages, checked_prompt

if TYPE_CHECKING:
    from flipper.debias._generator import Generator


class Conversation:
    """One chat, from `Generator.conversation`. `messages` is its history as the user saw it.

    A turn that fails, or whose stream is not read to its end, leaves no trace.
    """

    def __init__(self, generator: "Generator", messages: Iterable[Message]) -> None:
        self._generator = generator._for_one_conversation()
        self.messages = list(messages)

    def __call__(self, prompt: Prompt, *, seed: int | None = None) -> Any:
        """The reply to one more message, to be awaited if the generator's would be."""
        asked = self._with(prompt)
        reply = self._generator(asked, seed=seed)

        async def later() -> str:
            return self._record(asked, await reply)

        return later() if is_async(reply) else self._record(asked, reply)

    async def acall(self, prompt: Prompt, *, seed: int | None = None) -> str:
        asked = self._with(prompt)
        return self._record(asked, await self._generator.acall(asked, seed=seed))

    def stream(self, prompt: Prompt, *, seed: int | None = None) -> Iterator[str]:
        asked, pieces = self._with(prompt), []
        for piece in self._generator.stream(asked, seed=seed):
            pieces.append(piece)
            yield piece
        self._record(asked, "".join(pieces))

    async def astream(self, prompt: Prompt, *, seed: int | None = None) -> AsyncIterator[str]:
        asked, pieces = self._with(prompt), []
        async for piece in self._generator.astream(asked, seed=seed):
            pieces.append(piece)
            yield piece
        self._record(asked, "".join(pieces))

    def _with(self, prompt: Prompt) -> list[Message]:
        return [*self.messages, *as_messages(checked_prompt(prompt))]

    def _record(self, asked: list[Message], reply: str) -> str:
        self.messages = [*asked, {"role": "assistant", "content": reply}]
        return reply
