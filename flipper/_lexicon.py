"""The public handle on a lexicon: a release, and the user's overlays on it."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

import flipper_lexicons
from flipper._entries import Entries
from flipper._errors import FlipperError
from flipper._tables import content_hash

if TYPE_CHECKING:
    from flipper._dictionary import Entry
    from flipper._overlay import Overlay

_ENGLISH = os.path.join(os.path.dirname(flipper_lexicons.__file__), "en")
_NEWEST = "2026.1"

Path = str | os.PathLike[str]


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Lexicon:
    """A release of the word, title, phrase and name tables, with overlay files applied in order.

    The files are read once, here. A pickled Lexicon carries what they said, and needs them no more.
    Two are equal if they say the same, wherever their files are.
    """

    release: str
    _overlays: "tuple[Overlay, ...]"

    def __init__(self, release: str = _NEWEST, *, overlays: Path | Iterable[Path] = ()) -> None:
        if release not in self.releases():
            raise FlipperError(
                f"there is no lexicon release {release!r}; choose from {', '.join(self.releases())}"
            )
        read: tuple[Overlay, ...] = ()
        if paths := _paths_in(overlays):
            from flipper._overlay import read_overlay

            pronouns = load_entries(Lexicon(release)).pronouns
            read = tuple(read_overlay(path, pronouns) for path in paths)
        object.__setattr__(self, "release", release)
        object.__setattr__(self, "_overlays", read)

    @staticmethod
    def of(choice: "LexiconChoice") -> "Lexicon":
        """What `Flipper(lexicon=choice)` uses. `choice` is a release's name, an overlay's path, or a list."""
        return as_lexicon(choice)

    @staticmethod
    def releases() -> tuple[str, ...]:
        """The names of the installed releases, oldest first."""
        return tuple(sorted(name for name in os.listdir(_ENGLISH) if name[0].isdigit()))

    @property
    def overlays(self) -> tuple[str, ...]:
        """The overlays' paths, as they were given."""
        return tuple(overlay.path for overlay in self._overlays)

    @property
    def hash(self) -> str:
        """The SHA-256 of the release's tables, or with overlays of that hash and theirs, in hexadecimal."""
        if not self._overlays:
            return _release_hash(self.release)
        import hashlib

        return hashlib.sha256(" ".join([_release_hash(self.release), *self._key[1:]]).encode()).hexdigest()

    @property
    def signature(self) -> str:
        """The release, the start of its hash and the start of each overlay's, as in Flipper.signature."""
        hashes = (_release_hash(self.release), *self._key[1:])
        return "+".join([self.release, *(digest[:12] for digest in hashes)])

    def entries(self, type: str = "word") -> "Iterator[Entry]":  # noqa: A002
        """Every entry of one type, in order: "word", "title", "pronoun", "name" or "phrase"."""
        from flipper._dictionary import listed

        return listed(load_entries(self), type)

    def look_up(self, word: str) -> "tuple[Entry, ...]":
        """The entries for a word in any letter case: as a word, a pronoun, a title and a first name."""
        from flipper._dictionary import looked_up

        return tuple(looked_up(load_entries(self), word))

    @property
    def _key(self) -> tuple[str, ...]:
        return (self.release, *(overlay.hash for overlay in self._overlays))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lexicon) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        overlays = f", overlays={list(self.overlays)!r}" if self._overlays else ""
        return f"Lexicon(release={self.release!r}{overlays})"


LexiconChoice = Lexicon | Path | Iterable[Path] | None


def as_lexicon(choice: LexiconChoice) -> Lexicon:
    if isinstance(choice, Lexicon):
        return choice
    if choice is None:
        return Lexicon()
    release, paths = release_and_paths(choice)
    return Lexicon(release, overlays=paths)


def release_and_paths(choice: Path | Iterable[Path]) -> tuple[str, list[str]]:
    given, known = _paths_in(choice), Lexicon.releases()
    releases = {name for name in given if name in known}
    paths = [name for name in given if name not in known]
    if len(releases) > 1:
        raise FlipperError(f"a lexicon has one release; choose between {' and '.join(sorted(releases))}")
    for path in paths:
        if not os.path.exists(path):
            raise FlipperError(
                f"there is no lexicon release or overlay file {path!r}; check the path, or choose from "
                + ", ".join(known)
            )
    return releases.pop() if releases else _NEWEST, paths


def _paths_in(given: Any) -> list[str]:
    items: list[Any] = (
        list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]
    )
    for item in items:
        if not isinstance(item, str | os.PathLike):
            raise FlipperError(f"{item!r:.60} is no lexicon; give a release's name or an overlay's path")
    return [os.fsdecode(item) for item in items]


def with_overlays(release: str, overlays: "Iterable[Overlay]") -> Lexicon:
    """A lexicon from overlays that have been read already."""
    lexicon = Lexicon(release)
    object.__setattr__(lexicon, "_overlays", tuple(overlays))
    return lexicon


def overlays_of(lexicon: Lexicon) -> "tuple[Overlay, ...]":
    return lexicon._overlays


@lru_cache(maxsize=16)
def load_entries(lexicon: Lexicon) -> Entries:
    folder = os.path.join(_ENGLISH, lexicon.release)
    if not lexicon._overlays:
        return Entries(folder)
    from flipper._overlaid import OverlaidEntries

    return OverlaidEntries(folder, (row for overlay in lexicon._overlays for row in overlay.rows))


@cache
def _release_hash(release: str) -> str:
    return content_hash(os.path.join(_ENGLISH, release))
