"""JSON bodies, and errors in the shape that OpenAI's clients expect."""

import json
from collections.abc import Mapping
from typing import Any

from starlette.responses import Response

from flipper import FlipperError

Json = dict[str, Any]


class HttpError(FlipperError):
    def __init__(self, status: int, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.status = status
        kind = "invalid_request_error" if status < 500 else "server_error"
        self.body: Json = {"error": {"message": message, "type": kind, "param": None, "code": code}}

    def response(self, headers: Mapping[str, str] | None = None) -> Response:
        return json_response(self.body, self.status, headers)


def json_response(body: Json, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    # JSONResponse writes UTF-8, which cannot hold the half of an emoji that JSON can.
    return Response(json.dumps(body), status, headers, "application/json")


def request_object(body: bytes) -> Json:
    if (found := json_object(body)) is None:
        raise HttpError(400, "the request's body is not a JSON object in UTF-8")
    return found


def answer_object(body: bytes | str) -> Json:
    if (found := json_object(body)) is None:
        raise HttpError(502, "the upstream's answer is not a JSON object; check its URL", "upstream_invalid")
    return found


def json_object(body: bytes | str) -> Json | None:
    try:
        value = json.loads(body)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def objects(value: object) -> list[Json]:
    """The objects in what should be a list of them."""
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
