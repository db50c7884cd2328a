"""Chooses the stand-ins for names from outside the table."""

from collections.abc import Sequence

from .entries import Entry
from .packages import Bearers

_EACH_GENDER = 150
_FAMILIAR_ORIGINS = ("english", "french", "german", "irish", "italian", "welsh")
_COMMON = 1500  # US births


def choose_reserves(entries: Sequence[Entry], bearers: dict[str, Bearers]) -> list[Entry]:
    """Real and plainly gendered names, known in many sources, but too rare to be in a text already."""
    common = {form for key, counts in bearers.items() if counts.us >= _COMMON for form in _near_forms(key)}
    fit = [
        entry
        for entry in entries
        if 10 <= bearers[entry.key].us < 100
        and bearers[entry.key].abroad < 500
        and entry.origin in _FAMILIAR_ORIGINS
        and entry.word == entry.surname == 0
        and not entry.other
        and entry.mentions < 10
        and entry.name.isascii()
        and 6 <= len(entry.key) <= 9
        and abs(bearers[entry.key].female - 0.5) > 0.48
        and common.isdisjoint(_near_forms(entry.key))  # "Gregorey" reads as a typing error
    ]
    fit.sort(key=lambda entry: (-bearers[entry.key].sources, entry.key))
    return [entry for gender in "fm" for entry in [e for e in fit if e.gender == gender][:_EACH_GENDER]]


def _near_forms(key: str) -> set[str]:
    """Two keys that are one edit apart share one of these."""
    return {key, *(key[:index] + key[index + 1 :] for index in range(len(key)))}
