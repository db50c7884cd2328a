"""The one server that requests are forwarded to."""

import re
import secrets
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

import httpx2
from starlette.requests import Request

from flipper import FlipperError
from flipper.serve._bodies import HttpError
from flipper.serve._guard import is_loopback

# These describe one connection or one encoding of the body, or are between a browser and one site.
_NOT_PASSED_ON = re.compile(
    rb"connection|keep-alive|te|trailer|transfer-encoding|upgrade|expect|proxy-.*|host|date|server|alt-svc"
    rb"|accept-encoding|content-(?:length|encoding|md5|digest)|etag"
    rb"|(?:set-)?cookie|origin|referer|sec-.*|access-control-.*|strict-transport-security",
    re.IGNORECASE,
)
_LONGEST_CONNECT = 10


class Upstream:
    def __init__(self, base_url: str, api_key: str | None, timeout: float) -> None:
        self._base_url = _checked_url(base_url)
        self._key = (api_key or "").strip()
        if not re.fullmatch("[!-~]*", self._key):
            raise FlipperError("the API key has a space or a character outside ASCII; copy it again")
        if not 0 < timeout < 1e6:
            raise FlipperError("give a time-out of between 0 and a million seconds")
        self._via = f"1.1 flipper-{secrets.token_hex(4)}"
        self.client = httpx2.AsyncClient(
            timeout=httpx2.Timeout(timeout, connect=min(timeout, _LONGEST_CONNECT)),
            # Many servers hang up after 5 idle seconds, and a request that is sent just then is lost.
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=100, keepalive_expiry=4),
            # Text for a model on this machine must not leave it by way of HTTP_PROXY.
            trust_env=not is_loopback(httpx2.URL(base_url).host),
        )

    @asynccontextmanager
    async def answer(self, asked: Request, path: str, body: bytes | None) -> AsyncIterator[httpx2.Response]:
        """The answer, still unread. Leaving early closes the connection, which tells the model to stop."""
        if any(self._via in via for via in asked.headers.getlist("via")):
            raise HttpError(508, "the upstream is this proxy itself; give one of them another port")
        headers = httpx2.Headers([*_passed_on(asked.headers.raw), (b"via", self._via.encode())])
        if body is not None:
            headers["content-type"] = "application/json"
        if self._key:
            headers["authorization"] = f"Bearer {self._key}"
        url = httpx2.URL(self._base_url + path, query=asked.scope["query_string"] or None)
        # Not client.stream, which would give one client the cookies that were set for another.
        request = httpx2.Request("GET" if body is None else "POST", url, headers=headers, content=body)
        with explained():
            response = await self.client.send(request, stream=True)
            try:
                if response.has_redirect_location:
                    raise HttpError(502, "the upstream redirects; give its final URL", "upstream_invalid")
                yield response
            finally:
                await response.aclose()

    def redacted(self, error: bytes) -> bytes:
        """Some servers quote the key that they refuse. A short one, such as "none", is only a placeholder."""
        return error.replace(self._key.encode(), b"***") if len(self._key) >= 8 else error


def headers_of(response: httpx2.Response) -> list[tuple[bytes, bytes]]:
    """Those that the client gets, such as Retry-After."""
    return _passed_on(response.headers.raw)


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except httpx2.TimeoutException:
        message = "the upstream was silent for too long; try again, or raise --timeout"
        raise HttpError(504, message, "upstream_timeout") from None
    except (httpx2.ConnectError, httpx2.ProxyError):
        message = "no connection to the upstream; check that it is running, its URL and its certificate"
        raise HttpError(502, message, "upstream_unreachable") from None
    except httpx2.RequestError:
        raise broken_off() from None


def broken_off() -> HttpError:
    return HttpError(502, "the upstream broke off before the reply ended; try again", "upstream_broken")


def _passed_on(headers: list[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    return [(name.lower(), value) for name, value in headers if not _NOT_PASSED_ON.fullmatch(name)]


def _checked_url(base_url: str) -> str:
    with suppress(httpx2.InvalidURL, TypeError):
        url = httpx2.URL(base_url)
        is_address = url.scheme in ("http", "https") and url.host and 0 < (url.port or 80) < 1 << 16
        if is_address and not url.userinfo and not re.search("[?#]", base_url):
            return base_url.rstrip("/")
    # It is not quoted, since it may hold a secret.
    raise FlipperError("write the upstream as http://127.0.0.1:11434/v1, with no password or query in it")
