"""The OpenAI-style endpoints."""

import json
from contextlib import aclosing
from functools import partial
from typing import TypeVar
from urllib.parse import quote

import httpx2
from anyio import to_thread
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Send

from flipper.serve._bodies import HttpError, answer_object, request_object
from flipper.serve._choices import Choices
from flipper.serve._disconnects import WhileConnected
from flipper.serve._events import events
from flipper.serve._requests import Translation, Translator
from flipper.serve._upstream import Upstream, headers_of

_Response = TypeVar("_Response", bound=Response)

PATHS = {True: "/chat/completions", False: "/completions"}
"""By whether the request is a chat."""


class Proxy:
    def __init__(self, upstream: Upstream, translator: Translator) -> None:
        self._upstream, self._translator = upstream, translator

    async def models(self, request: Request) -> Response:
        model = request.path_params.get("model")
        if model and ".." in model.split("/"):
            raise HttpError(404, "there is no such model")
        path = f"/models/{quote(model, safe='/:@')}" if model else "/models"

        async def forward(send: Send) -> None:
            async with self._upstream.answer(request, path, None) as answer:
                response = _like(answer, Response(await self._content(answer), answer.status_code))
            await response(request.scope, request.receive, send)

        return WhileConnected(forward)

    async def complete(self, request: Request, *, chat: bool) -> Response:
        body = await request.body()

        def translate() -> tuple[Translation, bytes]:
            translation = self._translator.translate(request_object(body), chat=chat)
            is_same = translation.sent is translation.given
            return translation, body if is_same else json.dumps(translation.sent).encode()

        return WhileConnected(partial(self._forward, request, *await to_thread.run_sync(translate)))

    async def _forward(self, request: Request, translation: Translation, body: bytes, send: Send) -> None:
        choices, headers = Choices(translation), translation.headers
        async with self._upstream.answer(request, PATHS[translation.chat], body) as answer:
            if answer.is_success and "text/event-stream" in answer.headers.get("content-type", "").lower():
                async with aclosing(events(answer, choices, self._upstream.redacted)) as stream:
                    await _like(answer, StreamingResponse(stream, headers=headers)).stream_response(send)
                return
            content = await self._content(answer)
        if answer.is_success and translation.states:
            content = await to_thread.run_sync(_flipped_back, content, choices)
        response = _like(answer, Response(content, answer.status_code, headers))
        await response(request.scope, request.receive, send)

    async def _content(self, answer: httpx2.Response) -> bytes:
        content = await answer.aread()
        return content if answer.is_success else self._upstream.redacted(content)


def _flipped_back(content: bytes, choices: Choices) -> bytes:
    answer = answer_object(content)
    choices.flip_back(answer, whole=True)
    return json.dumps(answer).encode()


def _like(answer: httpx2.Response, response: _Response) -> _Response:
    response.raw_headers += headers_of(answer)
    return response
