"""A Flipper's options, checked once and then immutable."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from flipper._entries import LONGEST_WORD
from flipper._errors import FlipperError
from flipper._lexicon import Lexicon
from flipper._spelling import name_key

if TYPE_CHECKING:
    from flipper._analysis import Analyzer
    from flipper._outside_names import NameSource

# For each value of `to`, the genders that change.
CHANGED = {"opposite": "fm", "male": "f", "female": "m", "neutral": "fm"}
NAME_SOURCES = ("gender-guesser", "genderize")
LONGEST_PHRASE = 200


@dataclass(frozen=True)
class Options:
    to: str
    names: bool
    nouns: bool
    titles: bool
    neutral_roles: bool
    reflexive: str
    name_map: tuple[tuple[str, str], ...]
    keep: tuple[str, ...]
    only: tuple[str, ...]
    lexicon: Lexicon
    analyzer: "str | Analyzer"
    name_sources: "tuple[str | NameSource, ...]"
    seed: int | None

    def __post_init__(self) -> None:
        if not isinstance(self.to, str) or self.to not in CHANGED:
            raise FlipperError(f"cannot flip to {self.to!r}; choose from {', '.join(CHANGED)}")
        for option in ("names", "nouns", "titles", "neutral_roles"):
            if getattr(self, option) not in (True, False):
                raise FlipperError(f"{option} is {getattr(self, option)!r}; give True or False")
        if self.reflexive not in ("themself", "themselves"):
            raise FlipperError(f"reflexive is {self.reflexive!r}; choose from themself, themselves")
        if self.seed is not None and not isinstance(self.seed, int):
            raise FlipperError(f"the seed is {self.seed!r}; give a whole number or None")


def checked_name_map(name_map: Mapping[str, str] | None) -> tuple[tuple[str, str], ...]:
    if not isinstance(name_map, Mapping | None):
        raise FlipperError(f"name_map is {name_map!r}; give a mapping such as {{'Emma': 'Noah'}}")
    pins: dict[str, tuple[str, str]] = {}
    for given in (name_map or {}).items():
        old, new = (name.strip() if isinstance(name, str) else "" for name in given)
        if len(old) > LONGEST_WORD or not re.fullmatch(r"[^\W\d_]+(?:'[^\W\d_]+)?", name_key(old)):
            raise FlipperError(f"cannot pin {given[0]!r}; pin one first name at a time, such as Emma")
        if not new or len(new) > LONGEST_PHRASE or len(new.splitlines()) > 1:
            raise FlipperError(f"cannot pin {old} to {given[1]!r}; give a name, on one line")
        earlier = pins.setdefault(name_key(old), (old, new))[1]
        if name_key(earlier) != name_key(new):
            raise FlipperError(f"{old} is pinned to both {earlier} and {new}; choose one")
    return tuple(pins[key] for key in sorted(pins))


def checked_phrases(option: str, given: Iterable[str] | None) -> tuple[str, ...]:
    checked = set()
    for phrase in _listed(given):
        if not isinstance(phrase, str) or not 0 < len(phrase.strip()) <= LONGEST_PHRASE:
            raise FlipperError(
                f"{option} has {phrase!r:.60}; give phrases of 1 to {LONGEST_PHRASE} characters"
            )
        checked.add(" ".join(phrase.split()))
    return tuple(sorted(checked))


def checked_only(only: Iterable[str] | None) -> tuple[str, ...]:
    names = checked_phrases("only", only)
    if only is not None and not names:
        raise FlipperError("only is empty, so nobody would flip; name someone, or pass None for everyone")
    for name in names:
        if not any(map(str.isalpha, name)):
            raise FlipperError(f"only has {name!r}; give a first name, a surname or a full name")
    return names


def checked_analyzer(analyzer: "str | Analyzer") -> "str | Analyzer":
    is_named = isinstance(analyzer, str) and re.fullmatch(r"embedded|nltk|spacy(:.+)?", analyzer)
    if not is_named and not callable(getattr(analyzer, "answer", None)):
        raise FlipperError(
            f"there is no analyzer {analyzer!r:.60}; choose from embedded, nltk, spacy, spacy:PIPELINE"
            + ("" if isinstance(analyzer, str) else ", or give the object an answer method")
        )
    return analyzer


def checked_name_sources(sources: "Iterable[str | NameSource] | None") -> "tuple[str | NameSource, ...]":
    listed = _listed(sources)
    for source in listed:
        if source not in NAME_SOURCES and not callable(getattr(source, "genders", None)):
            raise FlipperError(
                f"there is no name source {source!r:.60}; choose from {', '.join(NAME_SOURCES)}, "
                "or give an object with a genders method"
            )
    return tuple(listed)


def _listed(given: Any) -> list[Any]:
    """A lone string or object is one item, not its letters."""
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
