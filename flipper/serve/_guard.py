"""Who may use the server. Every request passes here first."""

import logging
import re
import traceback
from collections.abc import Container
from contextlib import suppress
from hmac import compare_digest
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from flipper import FlipperError
from flipper.serve._bodies import HttpError

_RESPONSE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host.strip("[]").removeprefix("::ffff:")).is_loopback
    return host == "localhost"


class Guard:
    """`open_paths` are the page's own files, which a browser must load before it can ask for the token."""

    def __init__(self, app: ASGIApp, *, token: str | None, max_body: int, open_paths: Container[str]) -> None:
        if token is not None and not re.fullmatch("[!-~]{16,}", token):
            raise FlipperError("give an access token of 16 or more ASCII characters, with no space in it")
        self._app, self._token, self._max_body, self._open_paths = app, token, max_body, open_paths

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        has_started = False

        async def respond(message: Message) -> None:
            nonlocal has_started
            if message["type"] == "http.response.start":
                has_started = True
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        try:
            await self._app(self._admitted(scope), receive, respond)
        except HttpError as error:
            challenge = {"WWW-Authenticate": 'Bearer realm="flipper"'} if error.status == 401 else None
            await error.response(challenge)(scope, receive, respond)
        except ClientDisconnect:
            pass
        except Exception as error:  # noqa: BLE001
            # The server's own log would add the exception's message, which may quote the user's text.
            frames = "".join(traceback.format_tb(error.__traceback__))
            logging.getLogger("flipper.serve").error("%s%s", frames, type(error).__name__)
            if not has_started:
                await HttpError(500, "flipper failed; see the server's log").response()(
                    scope, receive, respond
                )

    def _admitted(self, scope: Scope) -> Scope:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if self._token is None:
            # Any site can point its own name at 127.0.0.1, and is then of the same origin as this server.
            if not is_loopback(re.sub(r":\d+\Z", "", host)):
                raise HttpError(403, "without an access token, call this server localhost or 127.0.0.1")
            if scope.get("client") and not is_loopback(scope["client"][0]):
                raise HttpError(403, "without an access token, this server answers its own machine only")
        if scope["path"].removeprefix(scope.get("root_path", "")) in self._open_paths:
            return scope
        # A browser sends no Origin for an image or a script, but still says whose page wants it.
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if is_foreign or headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            raise HttpError(403, "pages from other sites may not use this server")
        if self._token is not None:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not compare_digest(given.strip().encode(), self._token.encode()):
                raise HttpError(401, "give this server's access token as the API key", "invalid_api_key")
            # The token is not the upstream's business.
            secret = self._token.encode()
            scope = {**scope, "headers": [header for header in headers.raw if secret not in header[1]]}
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > self._max_body:
            raise HttpError(
                413, f"the request is over {self._max_body:,} bytes; send less, or raise --max-body"
            )
        return scope
