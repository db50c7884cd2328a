"""Chooses how to write a name: José, DeAndre, but plain Maria."""

from collections import Counter, defaultdict

from .entries import key_of
from .lists import Lists
from .origins import ENGLISH, NATURALISED
from .packages import Bearers, faker_names
from .usage import Usage


def choose_spellings(
    origins: dict[str, str], bearers: dict[str, Bearers], usage: Usage, lists: Lists
) -> dict[str, str]:
    spellings = {key: key.title() for key in origins}
    for word, rate in sorted(usage.web.items()):
        key = word.lower()
        # Where the name is well established, an inner capital marks something else: the firm LaCie.
        if key not in spellings or not _has_inner_capital(word) or bearers[key].us >= NATURALISED:
            continue
        if rate > usage.web.get(spellings[key], 10):
            spellings[key] = word
    for origin, details in lists.origins.items():
        variants: dict[str, Counter[str]] = defaultdict(Counter)
        for locale in details.locales:
            for female, attribute in (True, "first_names_female"), (False, "first_names_male"):
                for name in faker_names(locale, attribute):
                    key = key_of(name)
                    # Ghita is a Moroccan woman and Ghiță a Romanian man.
                    if key in bearers and (bearers[key].female > 0.5) == female:
                        variants[key][name.title()] += 1
        for key, counts in variants.items():
            if origin != ENGLISH and origins.get(key) == origin and bearers[key].us < NATURALISED:
                name = min(counts, key=lambda name: (-counts[name], name))
                if key_of(name) == key and not name.isascii():
                    spellings[key] = name
    return spellings | {key: pin.name for key, pin in lists.pinned.items()}


def _has_inner_capital(word: str) -> bool:
    inner = [index for index, letter in enumerate(word) if letter.isupper()][1:]
    return word[0].isupper() and len(inner) == 1 and 2 <= inner[0] <= len(word) - 3
