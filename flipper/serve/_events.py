"""A streamed answer. For the client it always ends in [DONE] or in an error, whatever the upstream does."""

import json
from collections.abc import AsyncGenerator, Callable
from functools import partial

import httpx2
from anyio import to_thread

from flipper.serve._bodies import HttpError, Json, answer_object, json_object, objects
from flipper.serve._choices import Choices
from flipper.serve._upstream import broken_off, explained

_DONE = "[DONE]"
_LONG_EVENT = 2000
_ENVELOPE = ("id", "object", "created", "model", "system_fingerprint")


async def events(
    response: httpx2.Response, choices: Choices, redacted: Callable[[bytes], bytes]
) -> AsyncGenerator[bytes]:
    envelope: Json = {}
    failure: Json | None = None
    try:
        with explained():
            async for event in httpx2.EventSource(response, max_event_size=None):
                if event.data.strip() == _DONE:
                    break
                if failure := _reported_error(event):
                    break
                if event.data.strip():
                    chunk = answer_object(event.data)
                    envelope |= {field: chunk[field] for field in _ENVELOPE if field in chunk}
                    for flipped in await _flipped_back(chunk, len(event.data), choices, envelope):
                        yield _event(flipped, event.event)
            else:
                # Some servers send no [DONE], but all say why a reply ended.
                failure = None if choices.are_finished else broken_off().body
    except HttpError as error:
        failure = error.body
    if rest := list(choices.held_back(is_cut=failure is not None)):
        yield _event({**envelope, "choices": rest})
    yield redacted(_event(failure)) if failure else f"data: {_DONE}\n\n".encode()


async def _flipped_back(chunk: Json, size: int, choices: Choices, envelope: Json) -> list[Json]:
    was_empty, flip_back = _is_empty(chunk), partial(choices.flip_back, chunk, whole=False)
    # For an ordinary token, the way to a thread would cost three times as much as the work.
    is_slow = size > _LONG_EVENT or choices.starts_or_ends(chunk)
    if first := await to_thread.run_sync(flip_back) if is_slow else flip_back():
        return [{**envelope, "choices": first}, chunk]
    # Most tokens are held back, and sending their husks would take longer than flipping them.
    return [] if _is_empty(chunk) and not was_empty else [chunk]


def _is_empty(chunk: Json) -> bool:
    values = [value for field, value in chunk.items() if field not in (*_ENVELOPE, "choices")]
    for choice in objects(chunk.get("choices")):
        for holder in objects([choice, choice.get("delta")]):
            values += [value for field, value in holder.items() if field not in ("index", "delta")]
    return all(value in (None, "") for value in values)


def _reported_error(event: httpx2.ServerSentEvent) -> Json | None:
    """Clients raise only for an object under "error", which is not where every server puts it."""
    data = json_object(event.data) or {}
    if data.get("error") and isinstance(data["error"], dict):
        return data
    if data.get("error") or "error" in (event.event, data.get("object")):
        return HttpError(502, str(data.get("error") or data.get("message") or event.data)).body
    return None


def _event(data: Json, name: str = "message") -> bytes:
    label = "" if name in ("message", "") else f"event: {name}\n"
    return f"{label}data: {json.dumps(data)}\n\n".encode()
