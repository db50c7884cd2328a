"""Groups pairs into bands, inside which any female name would suit any male one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from .entries import Pair

_BAND = 10
_BANDS_IN_A_TIER = 5


def form_bands(pairs: Iterable[Pair]) -> list[list[Pair]]:
    groups = defaultdict(list)
    for female, male in pairs:
        groups[female.ambiguous, female.origin, male.origin].append((female, male))
    # A band of one could not be paired another way, so pairs of a rare mix of origins share bands.
    for ambiguous, female_origin, male_origin in list(groups):
        group = ambiguous, female_origin, male_origin
        if len(groups[group]) < (2 if female_origin == male_origin else 6):
            groups[ambiguous, "mixed", "mixed"].extend(groups.pop(group))
    bands: list[list[Pair]] = []
    for _, members in sorted(groups.items()):
        members.sort(key=lambda pair: (-pair[0].familiarity * pair[1].familiarity, pair[0].key))
        # Only a large group has enough names of one frequency to split them by era too.
        tier_size = _BAND * min(1 + len(members) // 300, _BANDS_IN_A_TIER)
        for tier in _split(members, tier_size):
            bands.extend(_split(sorted(tier, key=_style), _BAND))
    return bands


def _style(pair: Pair) -> tuple[bool, int]:
    years = [entry.year for entry in pair if entry.year]
    return all(entry.nickname for entry in pair), sum(years) // len(years) if years else 0


def _split(pairs: Sequence[Pair], size: int) -> Iterator[list[Pair]]:
    """Even runs of about `size`."""
    count = max(round(len(pairs) / size), 1)
    for index in range(count):
        yield list(pairs[index * len(pairs) // count : (index + 1) * len(pairs) // count])
