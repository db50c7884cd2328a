"""Talking to genderize.io. The key travels in the URL, so nothing that quotes a URL may get out of here."""

import logging
import re
from collections.abc import Iterator, Sequence
from datetime import timedelta
from urllib.parse import quote_plus

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from flipper._errors import FlipperError
from flipper._spelling import name_key
from flipper.name_sources._answers import Answer, answer_from

_BATCH = 10
# A request that timed out may have been charged to the quota, and a spent quota takes hours to come back,
# so neither is tried again.
_RETRY = Retry(
    total=2,
    read=False,
    status_forcelist=(500, 502, 503, 504),
    backoff_factor=0.5,
    raise_on_status=False,
    respect_retry_after_header=False,
)


def _hide_key(record: logging.LogRecord) -> bool:
    message = record.getMessage()
    if "apikey=" in message:
        record.msg, record.args = re.sub(r"apikey=[\w%+.~-]+", "apikey=***", message), ()
    return True


for _logger in ("urllib3.connection", "urllib3.connectionpool", "urllib3.util.retry"):
    logging.getLogger(_logger).addFilter(_hide_key)


class Service:
    def __init__(self, base_url: str, api_key: str | None, timeout: float) -> None:
        self._base_url = base_url
        self._api_key = api_key
        self._timeout = timeout

    def answers(self, names: Sequence[str]) -> Iterator[tuple[str, Answer]]:
        """Yields each batch before asking for the next, so that a failure loses no answer."""
        with requests.Session() as session:
            for scheme in ("http://", "https://"):
                session.mount(scheme, HTTPAdapter(max_retries=_RETRY))
            for start in range(0, len(names), _BATCH):
                batch = names[start : start + _BATCH]
                yield from zip(batch, self._read(self._get(session, batch), batch), strict=True)

    def _get(self, session: requests.Session, names: Sequence[str]) -> requests.Response:
        query = {"name[]": names, "apikey": self._api_key}
        try:
            return session.get(self._base_url, params=query, timeout=self._timeout, allow_redirects=False)
        except requests.Timeout:
            problem = f"no answer within {self._timeout:g} seconds; try again later"
        except requests.exceptions.SSLError:
            problem = "no secure connection; check the base URL and this machine's certificates"
        except (requests.exceptions.ChunkedEncodingError, requests.exceptions.ContentDecodingError):
            problem = "the answer was cut short or garbled; try again later"
        except (OSError, ValueError):
            problem = "no connection, or it broke; check the network and the base URL"
        # Raised in the handler, even "from None", this would hold the library's error as its context.
        raise self._error(problem)

    def _read(self, response: requests.Response, names: Sequence[str]) -> list[Answer]:
        try:
            body = response.json()
        except ValueError:
            body = None
        if response.status_code != 200:
            cause, remedy = self._refusal(response)
            raise self._error(f"{cause} (HTTP {response.status_code}{self._reason(body)}); {remedy}")
        rows = body if isinstance(body, list) else [body]
        answers = [
            answer
            for name, row in zip(names, rows, strict=False)
            if (answer := answer_from(row)) and name_key(str(row.get("name"))) == name_key(name)
        ]
        if not len(names) == len(rows) == len(answers):
            raise self._error("the answer is not a list of the names' genders; check the base URL")
        return answers

    def _refusal(self, response: requests.Response) -> tuple[str, str]:
        match response.status_code:
            case 401 if self._api_key:
                return "the API key was refused", "check GENDERIZE_API_KEY or api_key"
            case 401:
                return "an API key is needed", "set GENDERIZE_API_KEY"
            case 402:
                return "the subscription is not active", "renew it, or use another key"
            case 422:
                return "the request was rejected", "if a name is the cause, pin it or keep it"
            case 429:
                return "the quota of names is used up", f"try again {_reset_time(response)}"
            case status if status >= 500:
                return "the service is failing", "try again later"
            case status if 300 <= status < 400:
                return "redirects are not followed", "set the base URL to the final address"
        return "unexpected answer", "check the base URL"

    def _reason(self, body: object) -> str:
        """The service's own words, which may quote the request."""
        reason = body.get("error") if isinstance(body, dict) else None
        if not isinstance(reason, str):
            return ""
        if self._api_key:
            reason = reason.replace(quote_plus(self._api_key), "***").replace(self._api_key, "***")
        return f": {reason[:200]!r}"

    def _error(self, problem: str) -> FlipperError:
        return FlipperError(f"genderize at {self._base_url}: {problem}")


def _reset_time(response: requests.Response) -> str:
    # Clients of the service disagree on the header's name.
    for header in ("X-Rate-Limit-Reset", "X-Rate-Reset", "Retry-After"):
        if re.fullmatch(r"[0-9]{1,9}", seconds := response.headers.get(header, "")):
            return f"when it resets, in {int(seconds)} seconds ({timedelta(seconds=int(seconds))})"
    return "later"
