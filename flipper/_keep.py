"""The user's phrases to leave alone. They match whole words, in any letter case and across line breaks."""

import re
import unicodedata
from collections.abc import Sequence

from flipper._sentence import Sentence
from flipper._spelling import APOSTROPHES


class Keep:
    def __init__(self, phrases: Sequence[str]) -> None:
        spellings = {unicodedata.normalize(form, phrase) for phrase in phrases for form in ("NFC", "NFD")}
        choices = "|".join(map(_pattern, sorted(spellings, key=lambda phrase: (-len(phrase), phrase))))
        # A look-ahead, so that phrases which overlap are all found.
        self._find = re.compile(rf"(?<![^\W_])(?=({choices})(?![^\W_]))", re.IGNORECASE).finditer
        self.glue = tuple(
            phrase[: stop.end()].lower()
            for phrase in spellings
            for stop in re.finditer(r"[.!?…]\S*(?= )", phrase)
        )
        """The starts of phrases that run past a sentence's end: "Stop!" in "Stop! Or My Mom Will Shoot"."""

    def mark(self, sentence: Sentence) -> None:
        spans = [match.span(1) for match in self._find(sentence.source)]
        if not spans:
            return
        starts = sentence.starts()
        kept: set[int] = set()
        for start, end in spans:
            tokens = [i for i, offset in enumerate(starts) if start <= offset < end]
            if any(sentence.sites[i] for i in tokens):
                sentence.note(tokens[0], tokens[-1], "keep", "kept on request")
            kept.update(tokens)
        sentence.kept = frozenset(kept)


def _pattern(phrase: str) -> str:
    special = {" ": r"\s[\s>]*", **dict.fromkeys(APOSTROPHES, f"[{APOSTROPHES}]")}
    return "".join(special.get(character) or re.escape(character) for character in phrase)
