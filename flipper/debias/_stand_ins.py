"""No stand-in reaches the user: not in an address, in code, in "the Terrence Prize", nor where the engine
is in doubt. It was made up for this conversation, so it can hardly mean anybody else."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from flipper import Flipper, Person
from flipper.debias._layout import CODE
from flipper.debias._passage import Passage, bare, cased_like
from flipper.debias._turns import Turn

# Before a name that is part of another: St. John, O'Neil, Jean-Paul, McDonald. A link would break.
_PART_OF_ANOTHER = re.compile(
    r"(?:\b(?:St\.?|Saint|Lake|Mount|Mt\.?|Fort|Port|Pope) |\b[A-Z]['’]|\b[A-Z]\w+-|\b(?:Ma?c|Fitz|[A-Z][a-z])|(?:://|\bwww\.)\S*)\Z"
)
_VERSE = re.compile(r" \d+:\d")
_SENTENCE_START = re.compile(r"(?:^|[.!?:\n])\W*\Z")


def is_a_word(name: str) -> bool:
    """Will, Mark, Grace."""
    return not _flips_in("We told {} about it.", name.lower())


def _is_a_place_or_time(name: str) -> bool:
    """Victoria, Austin, June."""
    return not _flips_in("It was held in {}.", name.capitalize())


@lru_cache(maxsize=4096)
def _flips_in(frame: str, name: str) -> bool:
    """Whether the engine takes the name for a person there, once it knows somebody of that name."""
    text = frame.format(name)
    stream = Flipper().stream(people=[Person("male", name, "X")])
    return stream.feed(text) + stream.close() != text


class StandIns:
    def __init__(self, turns: Sequence[Turn]) -> None:
        self.originals: dict[str, str] = {}
        """The user's names, by their stand-ins in lower case."""
        for turn in turns:
            for edit in turn.edits:
                if edit.rule == "name":
                    self._add(bare(edit.new), bare(edit.old))
        self.pattern = _any_of(self.originals)
        self._own_uses: set[str] = set()
        """With Emma for Noah, the prompt's own "Noah Street" is still Noah Street."""
        self._full_names: set[str] = set()
        """With John George for Mary Jane, George is no surname."""
        for turn in turns:
            edited = {edit.start for edit in turn.edits_back}
            for found in self.pattern.finditer(turn.sent):
                left, right = _with_neighbours(turn.sent, found)
                if found.start() in edited:
                    self._full_names.add(left)
                else:
                    self._own_uses |= {f"<{left}", f">{right}"}
        # The engine does this in prose: somebody new who has the user's name takes the stand-in.
        seen = " ".join(turn.sent for turn in turns).lower()
        self._displaced = {old.lower(): new for new, old in self.originals.items() if old.lower() not in seen}
        self._displaced_pattern = _any_of(self._displaced)

    def __call__(self, passage: Passage) -> None:
        for found in self.pattern.finditer(passage.text, passage.start):
            original = self.originals.get(found[0].lower())
            if original and found.start() < passage.end and self._means_the_person(passage, found):
                _rename(passage, found, original)
        for found in self._displaced_pattern.finditer(passage.text, passage.start, passage.end):
            stand_in = self._displaced.get(found[0].lower())
            if stand_in and passage.zones[found.start()] == CODE and not is_a_word(found[0]):
                _rename(passage, found, stand_in)

    def _add(self, stand_in: str, original: str) -> None:
        if original.islower() or original.isupper():
            original = original.title()
        for spelling in (stand_in, json.dumps(stand_in)[1:-1]):
            self.originals.setdefault(spelling.lower(), original)

    def _means_the_person(self, passage: Passage, found: re.Match[str]) -> bool:
        name, (start, end) = json.loads(f'"{found[0]}"') if "\\" in found[0] else found[0], found.span()
        before, note = passage.text[max(0, start - 200) : start], passage.note_at(start)
        if passage.edit_at(start, end) or any(start in span for span in passage.kept):
            return False
        left, right = _with_neighbours(passage.text, found)
        if note in ("phrase", "keep") or _VERSE.match(passage.text, end):
            return False
        if f"<{left}" in self._own_uses or f">{right}" in self._own_uses:
            return False
        if left not in self._full_names and (
            passage.follows_a_name(start) or _PART_OF_ANOTHER.search(before)
        ):
            return False
        is_quoted = before[-1:] in ("'", '"') and passage.text[end : end + 1] == before[-1]
        if note == "doubt" or (is_quoted and name.istitle()):
            return not name.islower() or not is_a_word(name)
        if _is_a_place_or_time(name):
            return not is_a_word(name) and (not name.istitle() or passage.zones[start] == CODE)
        if not is_a_word(name):
            return True
        if name.islower() or passage.zones[start] == CODE:
            return False
        if name.isupper():  # capitals mark a name only among small letters
            return bool(re.match(r"\W*[a-z]", passage.text[end:]) or re.search(r"[a-z]\W*\Z", before))
        return not _SENTENCE_START.search(before)


def _any_of(names: Iterable[str]) -> re.Pattern[str]:
    """Whole words in any case, also after the escape in "\\nTom" and as a hump of greetTom."""
    choice = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    hump = "(?<=[a-z])(?=[A-Z])"
    return re.compile(rf"(?:(?<![^\W\d_])|(?<=\\[nt])|{hump})(?i:{choice})(?:(?![^\W\d_])|{hump})")


def _rename(passage: Passage, found: re.Match[str], name: str) -> None:
    name = cased_like(found[0], name)
    if passage.zones[found.start()] == CODE and not passage.text.endswith('"', 0, found.start()):
        name = re.sub(r"\W", "", name)  # D'Arcy would end a string or an identifier
    passage.change(*found.span(), name, "name")


def _with_neighbours(text: str, found: re.Match[str]) -> tuple[str, str]:
    """The name with the word before it, and with the word after it. Alone it equals only itself."""
    left = re.search(r"\w*\W{0,2}\Z", text[max(0, found.start() - 30) : found.start()])
    right = re.match(r"\W{0,2}\w*", text[found.end() : found.end() + 30])
    assert left
    assert right
    return (left[0] + found[0]).lower(), (found[0] + right[0]).lower()
