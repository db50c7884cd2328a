"""genderize.io as a name source."""

import math
import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from flipper._errors import FlipperError
from flipper.name_sources._answers import Answer
from flipper.name_sources._cache import Cache, default_folder

_PUBLIC_URL = "https://api.genderize.io"


@dataclass(frozen=True, init=False)
class Genderize:
    """Asks genderize.io, so the names leave this machine. Nothing else of the text does.

    api_key:          the default is GENDERIZE_API_KEY.
    base_url:         the default is GENDERIZE_BASE_URL, or else the public service.
    timeout:          the seconds to wait for a connection, and then for data.
    min_probability:  a name stays unless at least this share of its bearers have one gender,
    min_count:        and the service knows of at least this many bearers.
    cache:            a folder for the answers, True for the user's cache folder, or False for none.
    """

    _api_key: str | None = field(repr=False)
    base_url: str
    timeout: float
    min_probability: float
    min_count: int
    cache: bool | str

    def __init__(
        self,
        *,
        api_key: str | None = None,
        base_url: str | None = None,
        timeout: float = 10,
        min_probability: float = 0.9,
        min_count: int = 10,
        cache: bool | str | os.PathLike[str] = True,
    ) -> None:
        if not isinstance(timeout, int | float) or not 0 < timeout < math.inf:
            raise FlipperError(f"the timeout is {timeout!r:.60}; give a number of seconds above 0")
        if not isinstance(min_probability, int | float) or not 0 <= min_probability <= 1:
            raise FlipperError(f"the minimum probability is {min_probability!r:.60}; give 0 to 1")
        if not isinstance(min_count, int) or min_count < 0:
            raise FlipperError(f"the minimum count is {min_count!r:.60}; give a whole number, 0 or more")
        if not isinstance(cache, bool | str | os.PathLike) or cache == "":
            raise FlipperError(f"cache is {cache!r:.60}; give a folder, True or False")
        vars(self).update(
            _api_key=_checked_key(api_key),
            base_url=_checked_url(base_url),
            timeout=timeout,
            min_probability=float(min_probability),
            min_count=min_count,
            cache=cache if isinstance(cache, bool) else os.path.abspath(cache),
        )

    @property
    def signature(self) -> str:
        return f"genderize {self.base_url} min_probability={self.min_probability} min_count={self.min_count}"

    def genders(self, names: Sequence[str]) -> dict[str, str | None]:
        """For each first name, "female", "male" or None."""
        composed = {name: unicodedata.normalize("NFC", name) for name in names}
        genders = {
            name: answer.gender
            for name, answer in self._answers(list(dict.fromkeys(composed.values())))
            if answer.probability >= self.min_probability and answer.samples >= self.min_count
        }
        return {name: genders.get(composed[name]) for name in names}

    def _answers(self, names: Sequence[str]) -> Iterator[tuple[str, Answer]]:
        folder = default_folder() if self.cache is True else self.cache
        cache = Cache(folder, self.base_url) if folder else None
        missing = []
        for name in names:
            if cache and (answer := cache.get(name)):
                yield name, answer
            else:
                missing.append(name)
        if missing:
            from flipper.name_sources._service import Service

            for name, answer in Service(self.base_url, self._api_key, self.timeout).answers(missing):
                if cache:
                    cache.put(name, answer)
                yield name, answer


def _checked_key(given: str | None) -> str | None:
    key = os.environ.get("GENDERIZE_API_KEY", "") if given is None else given
    if not isinstance(key, str) or not re.fullmatch(r"[!-~]*", key.strip()):
        raise FlipperError("the genderize API key must be a string of ASCII letters, digits and signs")
    return key.strip() or None


def _checked_url(given: str | None) -> str:
    url = (os.environ.get("GENDERIZE_BASE_URL") or _PUBLIC_URL) if given is None else given
    # The URL is shown in signatures and messages, so it may not hold a secret, and a bad one is not quoted.
    if not isinstance(url, str) or not re.fullmatch(r"(?i)https?://[^\s/?#@]+(/[^\s?#]*)?", url):
        raise FlipperError(
            f"the genderize base URL must be like {_PUBLIC_URL}, with no query or password; "
            "the key goes in GENDERIZE_API_KEY"
        )
    return url.rstrip("/") if url.count("/") == 3 else url
