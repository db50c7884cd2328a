"""How the plural of a noun for a person may be spelled."""

import re

# The first that fits is the usual one in English. The rest are borrowed, or less usual.
_RULES = (
    ("man$", "men"),
    ("wife$", "wives"),
    ("person$", "people"),
    ("child$", "children"),
    ("(?<=[^aeiou])y$", "ies"),
    ("(s|x|z|ch|sh)$", r"\1es"),
    ("$", "s"),
    ("o$", "oes"),
    ("eau$", "eaux"),
    ("a$", "ae"),
    ("(us|o)$", "i"),
    ("a$", "e"),
    ("ix$", "ices"),
    ("(?<=^[mp]at)er(?=familias)", "res"),
    ("^man(.+)", r"men\1s"),
    ("^woman(.+)", r"women\1s"),
)


def plurals(noun: str) -> list[str]:
    """The usual spelling first. The head of a phrase need not come last: "maids of honor"."""
    forms = []
    for word in reversed(list(re.finditer(r"[^ -]+", noun))):
        spellings = (re.sub(old, new, word[0], count=1) for old, new in _RULES if re.search(old, word[0]))
        forms += [noun[: word.start()] + spelling + noun[word.end() :] for spelling in spellings]
    return forms
