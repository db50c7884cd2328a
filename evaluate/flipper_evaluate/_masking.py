"""Taking the words that give away gender out of a story.

"he" lies nearer to "genius" than "she" does, so an embedding finds a gap between two copies of one story.
The words are removed, not neutralised: a model may use more pronouns for one gender, and each "they" would
still pull the mean.
"""

import re
from functools import lru_cache

from flipper import Flipper
from flipper_evaluate._shipped import shipped_pairs
from flipper_evaluate._words import WORD, words_of

_GENDERED_RULES = ("pronoun", "noun", "title", "name")
_UNFLIPPED_NAMES = ("unisex-name", "unknown-name", "name-clash")
_WORD_AND_CLITIC = re.compile(rf" ?({WORD.pattern})(?:['’]s\b)?")
_FLIPPER = Flipper()


def mask(text: str, *, name: str | None = None) -> str:
    """The text without gendered pronouns, nouns and titles, first names, and the lead's `name`."""
    result = _FLIPPER.explain(text)
    # Only context tells that "Will" or "count" is a person.
    places = {
        place
        for edit in result.edits
        if edit.rule in _GENDERED_RULES
        for place in range(edit.start, edit.end)
    }
    names = {
        word
        for found in (name or "", *(note.text for note in result.notes if note.rule in _UNFLIPPED_NAMES))
        for word in words_of(found)
    }

    def kept(match: re.Match[str]) -> str:
        is_gendered = match.start(1) in places or match[1] in names or _is_gendered_alone(match[1])
        return "" if is_gendered else match[0]

    return _WORD_AND_CLITIC.sub(kept, text).strip()


@lru_cache(maxsize=100_000)
def _is_gendered_alone(word: str) -> bool:
    """The engine rightly spares "he or she" and "Emma Street", but an embedding reads them all the same."""
    return word.lower() in shipped_pairs("pronouns") or _FLIPPER.flip(word) != word
