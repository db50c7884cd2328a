"""What a back end gives for a request: a string or its chunks, at once or to be awaited."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Iterable, Iterator
from inspect import isawaitable, iscoroutine

from flipper import FlipperError

Output = str | Iterable[str] | Awaitable[str] | AsyncIterable[str]


class GeneratorError(FlipperError):
    """The model, server or command failed. `status` is the HTTP status, if there was one."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


def is_async(output: object) -> bool:
    return isawaitable(output) or isinstance(output, AsyncIterable)


def chunks(output: Output) -> Iterator[str]:
    if is_async(output):
        if iscoroutine(output):
            output.close()
        raise FlipperError("the generator is async; use astream")
    # A dict or a client's response object can be iterated too, but not into the reply.
    for chunk in output if isinstance(output, Iterator) else [output]:
        yield _text(chunk)


async def async_chunks(output: Output) -> AsyncIterator[str]:
    if isawaitable(output):
        output = await output
    if isinstance(output, AsyncIterable):
        async for chunk in output:
            yield _text(chunk)
    else:
        pieces = chunks(output)
        while (piece := await asyncio.to_thread(next, pieces, None)) is not None:
            yield piece


async def async_text(output: Output) -> str:
    return "".join([chunk async for chunk in async_chunks(output)])


def _text(chunk: object) -> str:
    if not isinstance(chunk, str):
        raise GeneratorError(f"the generator gave {type(chunk).__name__}, not str; return the reply's text")
    return chunk
