"""The user's phrases to leave alone. They match whole words, in any letter case and across line breaks."""

import re
import unicodedata
from collections.abc import Sequence

from flipper._sentence import Sentence
from flipper._spelling import APOSTROPHES

_SPECIAL = {" ": r"\s[\s>]*", **dict.fromkeys(APOSTROPHES, f"[{APOSTROPHES}]")}
_FEW, _DEEPEST = 20, 4


class Keep:
    """In the phrases of overlays, as in a release's, a word with a capital matches only with one."""

    def __init__(self, phrases: Sequence[str], of_overlays: Sequence[str]) -> None:
        spellings = {
            unicodedata.normalize(form, phrase): needs_capitals
            for needs_capitals, group in ((True, of_overlays), (False, phrases))
            for phrase in group
            for form in ("NFC", "NFD")
        }
        choices = _choices(sorted(spellings.items(), key=lambda item: (-len(item[0]), item)), 0)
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


def _choices(phrases: list[tuple[str, bool]], depth: int) -> str:
    """The longest first. Many are grouped by their first letters, or each would be tried at every word."""
    if len(phrases) <= _FEW or depth == _DEEPEST:
        return "|".join(_pattern(*phrase) for phrase in phrases)
    groups: dict[str, list[tuple[str, bool]]] = {}
    for phrase in phrases:
        letter = phrase[0][depth : depth + 1].lower()
        is_plain = letter.isascii() and letter.isalpha()
        groups.setdefault(letter if is_plain else "", []).append(phrase)
    rest = [_pattern(*phrase) for phrase in groups.pop("", [])]
    grouped = [
        f"(?=.{{{depth}}}{letter})(?:{_choices(group, depth + 1)})" for letter, group in groups.items()
    ]
    return "|".join(grouped + rest)


def _pattern(phrase: str, needs_capitals: bool) -> str:
    pieces = [_SPECIAL.get(character) or re.escape(character) for character in phrase]
    if needs_capitals:
        for start in (word.start() for word in re.finditer(r"(?<!\w)\w", phrase) if word[0].isupper()):
            pieces[start] = f"(?-i:{pieces[start]})"
    return "".join(pieces)
