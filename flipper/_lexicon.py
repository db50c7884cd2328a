"""The public handle on a lexicon release."""

import os
from dataclasses import dataclass

import flipper_lexicons
from flipper._errors import FlipperError
from flipper._tables import content_hash

_ENGLISH = os.path.join(os.path.dirname(flipper_lexicons.__file__), "en")


@dataclass(frozen=True)
class Lexicon:
    """A release of the word, title, phrase and name tables, by name. The default is the newest."""

    release: str = "2026.1"

    def __post_init__(self) -> None:
        if self.release not in self.releases():
            raise FlipperError(
                f"there is no lexicon release {self.release!r}; choose from {', '.join(self.releases())}"
            )

    @staticmethod
    def releases() -> tuple[str, ...]:
        """The names of the installed releases, oldest first."""
        return tuple(sorted(name for name in os.listdir(_ENGLISH) if name[0].isdigit()))

    @property
    def hash(self) -> str:
        """The SHA-256 of the release's tables, in hexadecimal."""
        return content_hash(release_folder(self.release))


LexiconChoice = Lexicon | str | None


def as_lexicon(choice: LexiconChoice) -> Lexicon:
    if isinstance(choice, Lexicon):
        return choice
    return Lexicon() if choice is None else Lexicon(choice)


def release_folder(release: str) -> str:
    return os.path.join(_ENGLISH, release)
