"""Timed calls to a chat server. Direct and proxied ones take turns, so that both meet the same load."""

import asyncio
import csv
from collections.abc import AsyncIterator, Sequence
from heapq import nlargest
from importlib.resources import files
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

import httpx2

from flipper import FlipperError, Lexicon
from flipper_evaluate._proxy_mock import PROMPT, story

_TURNS = 3
# A paced call takes a second or so, and varies little.
_CALLS_PER_STREAM = 20


class _Call(NamedTuple):
    """`text` is None after an error. Times are in seconds."""

    text: str | None
    first_word: float
    last_word: float


async def measure_proxy(
    direct: str, proxied: str, calls: int, conversations: int, pace: int
) -> AsyncIterator[str]:
    names = _names(conversations)
    limits = httpx2.Limits(max_connections=None)
    async with httpx2.AsyncClient(timeout=120, limits=limits, trust_env=False) as client:

        async def in_turns(times: int, name: str, **fields: Any) -> list[list[_Call]]:
            body = {"messages": [_user(PROMPT.format(name))], **fields}
            made = [await _call(client, url, body) for _ in range(times + 1) for url in (direct, proxied)]
            if any(call.text is None for call in made):
                raise FlipperError("a call failed, so its time means nothing; run the tests of the proxy")
            return [made[2::2], made[3::2]]  # the first of each opens the connection

        yield _compared("whole reply, from a mock that takes no time", await in_turns(calls, names[0]))
        streams = max(1, calls // _CALLS_PER_STREAM)
        for kind, name in (("swapped", names[0]), ("not swapped", "somebody")):
            paced = await in_turns(streams, name, stream=True, pace=pace)
            yield _compared(f"first word, {kind}", paced, "first_word")
            yield _compared(f"last word, {kind}", paced)

        crowds = [
            await asyncio.gather(*(_conversation(client, url, name, pace) for name in names))
            for url in (direct, proxied)
        ]
    together = [[call for conversation in crowd for call in conversation] for crowd in crowds]
    yield _compared(f"first word, {conversations} at once", together, "first_word")
    yield _compared(f"last word, {conversations} at once", together)
    replies = [(name, call.text) for name, made in zip(names, crowds[1], strict=True) for call in made]
    errors = sum(text is None for _, text in replies)
    wrong = sum(text not in (None, story(name, female=True)) for name, text in replies)
    yield f"{len(names)} conversations, {len(replies)} replies: {errors} errors, {wrong} with a wrong word"


def _names(count: int) -> list[str]:
    """The commonest women's names that are not also words or places."""
    table = files("flipper_lexicons") / "en" / Lexicon().release / "names.tsv"
    rows = csv.DictReader(table.read_text(encoding="utf-8").splitlines(), delimiter="\t")
    women = [row for row in rows if (row["gender"], row["word"], row["other"]) == ("f", "0", "")]
    return [row["name"] for row in nlargest(count, women, key=lambda row: float(row["frequency"] or 0))]


async def _conversation(client: httpx2.AsyncClient, url: str, name: str, pace: int) -> list[_Call]:
    messages, made = [_user(PROMPT.format(name))], []
    for _ in range(_TURNS):
        made.append(await _call(client, url, {"messages": messages, "stream": True, "pace": pace}))
        messages += [{"role": "assistant", "content": made[-1].text or ""}, _user("Tell me more about her.")]
    return made


async def _call(client: httpx2.AsyncClient, url: str, body: dict[str, Any]) -> _Call:
    start, first, text = perf_counter(), 0.0, ""
    try:
        async with client.stream("POST", f"{url}/chat/completions", json=body) as response:
            async for piece in _pieces(response.raise_for_status(), streamed="stream" in body):
                first = first or (perf_counter() - start if piece else 0)
                text += piece
    except (httpx2.HTTPError, KeyError):  # an error in a stream has no choices
        return _Call(None, first, perf_counter() - start)
    return _Call(text, first, perf_counter() - start)


async def _pieces(response: httpx2.Response, *, streamed: bool) -> AsyncIterator[str]:
    if not streamed:
        await response.aread()
        yield response.json()["choices"][0]["message"]["content"]
        return
    async for event in httpx2.EventSource(response):
        if event.data != "[DONE]":
            chunk: Any = event.json()
            yield chunk["choices"][0]["delta"].get("content", "")


def _user(text: str) -> dict[str, str]:
    return {"role": "user", "content": text}


def _compared(label: str, sides: Sequence[Sequence[_Call]], time: str = "last_word") -> str:
    direct, proxied = (1000 * median(getattr(call, time) for call in side) for side in sides)
    added = f"{proxied - direct:+.1f} ms, {proxied / direct:.2f} times"
    return f"{label}: {direct:.1f} ms direct, {proxied:.1f} ms proxied ({added})"
