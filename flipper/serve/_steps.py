"""The Equalizer's four steps for the page, made by the same code as the proxy's."""

import json
import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from functools import partial
from typing import Any

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Send

from flipper.serve._bodies import HttpError, Json, answer_object, json_response, objects, request_object
from flipper.serve._choices import Choices
from flipper.serve._disconnects import WhileConnected
from flipper.serve._flip import checked_text
from flipper.serve._proxy import PATHS
from flipper.serve._requests import Translation, Translator
from flipper.serve._upstream import Upstream

# A text, in stretches that each say whether the other side has something else there.
_Marked = list[tuple[str, bool]]


async def steps(upstream: Upstream, options: Mapping[str, Any], request: Request) -> Response:
    given = request_object(await request.body())
    prompt, chat = checked_text(given, "prompt"), bool(given.get("chat"))
    body = {field: given[field] for field in ("model", "max_tokens") if given.get(field)}
    body |= {"messages": [{"role": "user", "content": prompt}]} if chat else {"prompt": prompt}
    translator = Translator(given.get("policy", "swap"), options)
    translation = await to_thread.run_sync(partial(translator.translate, body, chat=chat))

    async def forward(send: Send) -> None:
        async with upstream.answer(request, PATHS[chat], json.dumps(translation.sent).encode()) as answer:
            content = await answer.aread()
        if answer.is_success:
            response = json_response(await to_thread.run_sync(_steps, prompt, translation, content))
        else:
            response = Response(upstream.redacted(content), answer.status_code, media_type="text/plain")
        await response(request.scope, request.receive, send)

    return WhileConnected(forward)


def _steps(prompt: str, translation: Translation, content: bytes) -> Json:
    answer = answer_object(content)
    received = _reply(answer)
    Choices(translation).flip_back(answer, whole=True)
    (state,) = translation.states
    sent = state.prompt if isinstance(state.prompt, str) else state.prompt[0]["content"]
    return {"swapped": state.swapped, "steps": [*_marked(prompt, sent), *_marked(received, _reply(answer))]}


def _reply(answer: Json) -> str:
    for choice in objects(answer.get("choices")):
        for holder in objects([choice.get("message"), choice]):
            for field in ("refusal", "content", "text"):
                if isinstance(holder.get(field), str):
                    return str(holder[field])
    raise HttpError(502, "the model wrote no text; allow it more tokens", "upstream_invalid")


def _marked(old: str, new: str) -> tuple[_Marked, _Marked]:
    before, after = (re.findall(r"\w+|\W+", text) for text in (old, new))
    blocks = SequenceMatcher(None, before, after).get_opcodes()
    return (
        [("".join(before[start:end]), kind != "equal") for kind, start, end, _, _ in blocks],
        [("".join(after[start:end]), kind != "equal") for kind, _, _, start, end in blocks],
    )
