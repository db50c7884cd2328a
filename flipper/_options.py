"""A Flipper's options, checked once and then immutable."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from flipper._entries import LONGEST_WORD
from flipper._errors import FlipperError
from flipper._lexicon import Lexicon
from flipper._spelling import name_key

# For each value of `to`, the genders that change.
CHANGED = {"opposite": "fm", "male": "f", "female": "m"}
LONGEST_KEPT = 200


@dataclass(frozen=True)
class Options:
    to: str
    names: bool
    nouns: bool
    titles: bool
    name_map: tuple[tuple[str, str], ...]
    keep: tuple[str, ...]
    lexicon: Lexicon
    seed: int | None

    def __post_init__(self) -> None:
        if not isinstance(self.to, str) or self.to not in CHANGED:
            raise FlipperError(f"cannot flip to {self.to!r}; choose from {', '.join(CHANGED)}")
        for option in ("names", "nouns", "titles"):
            if getattr(self, option) not in (True, False):
                raise FlipperError(f"{option} is {getattr(self, option)!r}; give True or False")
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
        if not new or len(new) > LONGEST_KEPT or len(new.splitlines()) > 1:
            raise FlipperError(f"cannot pin {old} to {given[1]!r}; give a name, on one line")
        earlier = pins.setdefault(name_key(old), (old, new))[1]
        if name_key(earlier) != name_key(new):
            raise FlipperError(f"{old} is pinned to both {earlier} and {new}; choose one")
    return tuple(pins[key] for key in sorted(pins))


def checked_keep(keep: Iterable[str] | None) -> tuple[str, ...]:
    """A lone string is one phrase, not its letters."""
    phrases = list(keep) if isinstance(keep, Iterable) and not isinstance(keep, str) else [keep]
    checked = set()
    for phrase in () if keep is None else phrases:
        if not isinstance(phrase, str) or not 0 < len(phrase.strip()) <= LONGEST_KEPT:
            raise FlipperError(f"cannot keep {phrase!r:.60}; give phrases of 1 to {LONGEST_KEPT} characters")
        checked.add(" ".join(phrase.split()))
    return tuple(sorted(checked))
