"""What survives flipping twice, and whether `restore` is exact."""

import re
from dataclasses import dataclass

from flipper import Flipper, restore

_PRONOUN = re.compile(r"(?i)\b(?:s?he|him|his|hers?|himself|herself)\b")


@dataclass(frozen=True)
class RoundTrip:
    pronouns: int
    unchanged: int
    is_restored: bool


def measure_round_trip(text: str) -> RoundTrip:
    """Pronouns are compared line by line. A line whose count of them changes loses them all."""
    flipper = Flipper()
    once = flipper.explain(text)
    pronouns = unchanged = 0
    for old, new in zip(text.split("\n"), flipper.flip(once.text).split("\n"), strict=True):
        before, after = _PRONOUN.findall(old), _PRONOUN.findall(new)
        pronouns += len(before)
        if len(before) == len(after):
            unchanged += sum(a == b for a, b in zip(before, after, strict=True))
    return RoundTrip(pronouns, unchanged, restore(once.text, once.edits) == text)
