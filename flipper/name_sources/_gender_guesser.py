"""The gender-guesser package as a name source. It is under the GPL, so it is an extra that users install."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from flipper._errors import FlipperError


@dataclass(frozen=True, kw_only=True)
class GenderGuesser:
    """Looks names up offline, in gender-guesser's list.

    mostly:  also flip the names that it calls mostly female or mostly male.
    """

    mostly: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.mostly, bool):
            raise FlipperError(f"mostly is {self.mostly!r:.60}; give True or False")
        _library()

    @property
    def signature(self) -> str:
        from importlib.metadata import version

        return f"gender-guesser {version('gender-guesser')}" + " mostly" * self.mostly

    def genders(self, names: Sequence[str]) -> dict[str, str | None]:
        """For each first name, "female", "male" or None."""
        return {name: self._gender(name) for name in names}

    def _gender(self, name: str) -> str | None:
        answer: str = _detector().get_gender(unicodedata.normalize("NFC", name))
        gender = answer.removeprefix("mostly_") if self.mostly else answer
        return gender if gender in ("female", "male") else None


def _library() -> ModuleType:
    try:
        return import_module("gender_guesser.detector")
    except ImportError as error:
        raise FlipperError(
            "gender-guesser is not installed; run: pip install 'gender-flipper[guesser]'"
        ) from error


@cache
def _detector() -> Any:
    return _library().Detector(case_sensitive=False)
