"""Posting JSON to a model server. No message or exception from here holds the key."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

import requests
import sseclient
import tenacity
import urllib3

from flipper import FlipperError
from flipper.debias._outputs import GeneratorError

_LONGEST_WAIT = 60
_BACKOFF = tenacity.wait_exponential(multiplier=0.5, max=8) + tenacity.wait_random(0, 0.25)
_REMEDIES = {401: "check the API key", 403: "check the API key", 404: "check the base URL and the model"}


class _PassingError(GeneratorError):
    """May be over by the next try."""

    wait: float | None = None


class Server:
    def __init__(self, base_url: str, api_key: str | None, timeout: float, retries: int) -> None:
        self.base_url = _checked_url(base_url)
        self._key = (api_key or "").strip()
        if not re.fullmatch("[!-~]*", self._key):
            raise FlipperError("the API key has a space or a character outside ASCII; copy it again")
        if not 0 < timeout < 1e6 or retries < 0:
            raise FlipperError("give a time-out of between 0 and a million seconds, and 0 or more retries")
        self._timeout, self._retries = timeout, retries

    def answer(self, path: str, body: Mapping[str, Any]) -> Any:
        with self._post(path, body) as response, self._explained():
            return self._parsed(response.content)

    def events(self, path: str, body: Mapping[str, Any]) -> Iterator[Any]:
        """The objects of an event stream, and None for its closing [DONE]."""
        with self._post(path, body) as response, self._explained():
            # read1 gives what has arrived, however the server frames it.
            blocks: Any = iter(lambda: response.raw.read1(1 << 16, decode_content=True), b"")
            for event in sseclient.SSEClient(blocks).events():
                yield None if event.data.strip() == "[DONE]" else self._parsed(event.data)

    def error(self, problem: str, status: int | None = None) -> GeneratorError:
        return GeneratorError(f"{self.base_url}: {problem}", status)

    def _post(self, path: str, body: Mapping[str, Any]) -> requests.Response:
        return tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(_PassingError),
            stop=tenacity.stop_after_attempt(self._retries + 1),
            wait=_wait,
            reraise=True,
        )(self._try, path, body)

    def _try(self, path: str, body: Mapping[str, Any]) -> requests.Response:
        with self._explained():
            response = requests.post(
                self.base_url + path,
                json=body,
                auth=self._authorised,
                timeout=self._timeout,
                stream=True,
                allow_redirects=False,
            )
            if response.status_code == 200:
                return response
            with response:
                raise self._refusal(response)

    def _authorised(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"
        return request

    def _refusal(self, response: requests.Response) -> GeneratorError:
        status, wait = response.status_code, _asked_wait(response.headers)
        problem = f"HTTP {status}{self._reason(response.text)}"
        # A spent quota is a matter of billing, which waiting does not mend.
        if (status not in (408, 409, 429) and status < 500) or "insufficient_quota" in response.text:
            remedy = "redirects are not followed" if 300 <= status < 400 else _REMEDIES.get(status)
            return self.error(f"{problem}; {remedy}" if remedy else problem, status)
        if wait is not None and wait > _LONGEST_WAIT:
            return self.error(f"{problem}; try again in {wait:.0f} seconds", status)
        error = _PassingError(f"{self.base_url}: {problem}; try again later", status)
        error.wait = wait
        return error

    def _parsed(self, text: str | bytes) -> Any:
        try:
            value = json.loads(text)
        except (ValueError, RecursionError):
            value = None
        if not isinstance(value, dict):
            raise self.error("the answer is not a JSON object; check the base URL")
        if value.get("error"):
            raise self.error(f"the server failed{self._reason(json.dumps(value))}")
        return value

    def _reason(self, text: str) -> str:
        """The server's own words, which may quote the key. Servers differ in where they put them."""
        try:
            reason = json.loads(text)
        except (ValueError, RecursionError):
            reason = text
        for field in ("error", "detail", "message"):
            reason = reason.get(field, reason) if isinstance(reason, dict) else reason
        words = str(reason).replace(self._key, "***") if self._key else str(reason)
        words = " ".join(words.split())[:300]
        return f": {words}" if words else ""

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            causes = (error, *error.args)
            # The server may still be working on a request that timed out, so it is not sent again.
            if any(isinstance(c, requests.Timeout | urllib3.exceptions.ReadTimeoutError) for c in causes):
                raise self.error(f"no answer for {self._timeout:g} seconds; raise the time-out") from None
            if isinstance(error, requests.exceptions.SSLError):
                raise self.error("no secure connection; check the base URL and the certificates") from None
            raise _PassingError(
                f"{self.base_url}: no connection, or it broke; check that the server is running"
            ) from None


def _checked_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except (ValueError, AttributeError):
        is_address = False
    # The URL is quoted in messages and signatures, so it may hold no secret, and is not quoted here.
    if not is_address or parts.username or parts.password or parts.query or parts.fragment:
        raise FlipperError("write the base URL as http://127.0.0.1:8080/v1, with no password or query in it")
    return url.rstrip("/")


def _asked_wait(headers: Mapping[str, str]) -> float | None:
    for header, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"[0-9]{1,12}(\.[0-9]+)?", value := headers.get(header, "").strip()):
            return float(value) * unit
    try:
        return urllib3.Retry().parse_retry_after(headers.get("retry-after", ""))
    except urllib3.exceptions.InvalidHeader:
        return None


def _wait(state: tenacity.RetryCallState) -> float:
    asked: float | None = getattr(state.outcome and state.outcome.exception(), "wait", None)
    return _BACKOFF(state) if asked is None else asked
