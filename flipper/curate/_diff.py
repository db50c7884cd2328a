"""What differs between two lexicons."""

from dataclasses import dataclass

from flipper._dictionary import TYPES, Entry
from flipper._lexicon import LexiconChoice, as_lexicon


@dataclass(frozen=True)
class Change:
    """`old` is None for an entry that was added, and `new` for one that was removed."""

    old: Entry | None
    new: Entry | None


def diff(old: LexiconChoice, new: LexiconChoice) -> tuple[Change, ...]:
    """Entries that differ, by type and then by word. Those include the former partners of re-paired names."""
    lexicons = as_lexicon(old), as_lexicon(new)
    changes: list[Change] = []
    for type_ in TYPES:
        before, after = ({(e.word, e.role or ""): e for e in lexicon.entries(type_)} for lexicon in lexicons)
        keys = sorted(key for key in before | after if before.get(key) != after.get(key))
        changes += [Change(before.get(key), after.get(key)) for key in keys]
    return tuple(changes)
