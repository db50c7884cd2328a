"""Decides which strings count as first names, and describes each."""

from .entries import Entry, key_of
from .lists import Lists
from .origins import guess_origins
from .packages import US_BIRTHS, Bearers, faker_names, read_nicknames, read_surnames
from .spellings import choose_spellings
from .usage import Usage
from .vectors import Vectors

_ONE_GENDER = 0.87
_POPULATION = 600e6  # about the sum of all weighted counts
_OTHER_SENSES = ("place", "month", "firm")


def attested(bearers: dict[str, Bearers], lists: Lists) -> dict[str, Bearers]:
    """Names with enough bearers, in enough sources, not to be slips of the pen."""
    return {
        key: counts
        for key, counts in bearers.items()
        if (key in lists.pinned and counts.sources >= 4)
        or counts.us >= 10
        or (counts.sources >= 4 and counts.world >= 30)
        or (counts.sources >= 6 and counts.world >= 12)
    }


def select(bearers: dict[str, Bearers], usage: Usage, vectors: Vectors, lists: Lists) -> list[Entry]:
    origins = guess_origins(bearers, vectors, lists)
    spellings = choose_spellings(origins, bearers, usage, lists)
    surnames, nicknames = read_surnames(), read_nicknames(bearers)
    locales = (locale for origin in lists.origins.values() for locale in origin.locales)
    foreign_surnames = {key_of(name) for locale in locales for name in faker_names(locale, "last_names")}
    vouched = lists.pinned.keys() | lists.labelled["keep"] | lists.labelled["unisex"]
    entries = []
    for key, counts in bearers.items():
        weight = lists.origins[origins[key]].weight if origins[key] else 1
        frequency = _frequency(counts, weight)
        as_surname = max(surnames.get(key, 0), 3 * (key in foreign_surnames))
        # The Census undercounts foreign surnames too, so the origin's weight applies only in part.
        as_first_name = max(counts.us / US_BIRTHS * 1e7, _frequency(counts, weight**0.5))
        if key in nicknames:  # birth records miss most of those who go by Walt or Zach
            as_first_name *= 3
        sources = {"s": counts.us, "q": counts.sources, "n": key in nicknames, "c": key in surnames}
        entry = Entry(
            key=key,
            name=spellings[key],
            gender=_gender(key, counts, lists),
            origin=origins[key],
            year=counts.year if counts.us >= 30 else None,
            frequency=frequency,
            mentions=usage.web.get(key.title(), 0),
            surname=round(100 * as_surname / (as_surname + as_first_name)),
            word=usage.word_share(key),
            other=tuple(sense for sense in _OTHER_SENSES if key in lists.labelled[sense]),
            source="".join(code for code, attests in sources.items() if attests),
            nickname=key in nicknames,
            essential=key in vouched or _is_essential(counts, frequency),
        )
        if key in vouched or not (key in lists.labelled["omit"] or _is_junk(entry, counts, usage)):
            entries.append(entry)
    return entries


def _frequency(counts: Bearers, weight: float) -> float:
    # A name that few sources know is local to one of them, and says little about a whole region.
    breadth = min(counts.sources / 16, 1) ** 2
    abroad = counts.abroad * float(weight**breadth) * max(breadth, 0.1)
    return (counts.us + abroad) / _POPULATION * 1e7


def _gender(key: str, counts: Bearers, lists: Lists) -> str:
    if key in lists.pinned:
        return lists.pinned[key].gender
    if key in lists.labelled["unisex"]:
        return "u"
    gender = "f" if counts.female >= _ONE_GENDER else "m" if counts.female <= 1 - _ONE_GENDER else "u"
    contradicted = counts.us >= 20 and (counts.us_female < 0.5) == (gender == "f")
    return "u" if contradicted else gender


def _is_essential(counts: Bearers, frequency: float) -> bool:
    return counts.us >= 100 or (counts.sources >= 8 and frequency >= 4) or counts.sources >= 14


def _is_junk(entry: Entry, counts: Bearers, usage: Usage) -> bool:
    """Whether a reader who meets the string is too unlikely to be meeting a first name."""
    key = entry.key
    if len(key) == 2 or not set(key) & set("aeiouy"):
        return True
    established = counts.us + counts.abroad / 10
    if entry.surname >= 97 or (entry.surname >= 85 and established < 1000):
        return True
    if entry.surname >= 60 and established < 60:
        return True
    lower = usage.web.get(key, 0)
    if entry.word >= 25 and (established < 300 or lower > established * (2 if established > 5000 else 0.7)):
        return True
    # Mostly lower case, yet not English: foreign or misspelt, like "chez" and "wana".
    if not entry.word and lower > max(2 * entry.mentions, established / 2, 20):
        return True
    if (entry.other or key in usage.proper) and established < 2000 and entry.mentions > established / 5:
        return True
    # Written far more often than its bearers explain: a brand, slang, an acronym or one famous surname.
    written = entry.mentions + usage.web.get(key.upper(), 0) + (0 if entry.word else lower)
    allowance = 150 if entry.essential else 40
    return written > allowance + 3 * max(established, 30 * entry.frequency)
