"""POST /flip: `Flipper.explain` over HTTP."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import Response

from flipper import Flipper, FlipperError
from flipper.serve._bodies import HttpError, Json, json_response, request_object

_LONGEST_TEXT = 100_000
_MOST_ITEMS = 1000
# Not lexicon, analyzer or name_sources, by which a client could make the server read files or call others.
_OPTIONS = (
    "to",
    "names",
    "nouns",
    "titles",
    "neutral_roles",
    "reflexive",
    "name_map",
    "keep",
    "only",
    "seed",
)


async def flip(defaults: Mapping[str, Any], request: Request) -> Response:
    return await to_thread.run_sync(_explained, await request.body(), defaults)


def checked_text(body: Json, field: str) -> str:
    text = body.get(field)
    if not isinstance(text, str):
        raise FlipperError(f'give "{field}" as a string')
    if len(text) > _LONGEST_TEXT:
        raise HttpError(413, f"the {field} is over {_LONGEST_TEXT:,} characters; use the flipper command")
    return text


def _explained(content: bytes, defaults: Mapping[str, Any]) -> Response:
    body = request_object(content)
    text = checked_text(body, "text")
    given = {field: value for field, value in body.items() if field != "text" and value is not None}
    for field, value in given.items():
        if field not in _OPTIONS:
            raise FlipperError(f"there is no field {field!r:.40}; choose from text, {', '.join(_OPTIONS)}")
        if isinstance(value, list | dict) and len(value) > _MOST_ITEMS:
            raise HttpError(413, f"{field} has over {_MOST_ITEMS:,} items; use the flipper command")
    options = {**defaults, **given}
    if isinstance(pins := given.get("name_map"), dict):
        # A pin that the server was started with holds unless the request pins that name anew.
        again = {name.casefold() for name in pins}
        options["name_map"] = {
            k: v for k, v in defaults["name_map"].items() if k.casefold() not in again
        } | pins
    return json_response(asdict(Flipper(**options).explain(text)))
