"""Well-known real people keep their names, and the words that are clearly theirs."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from flipper import Edit, Flipper, Note
from flipper.debias._passage import Passage
from flipper.debias._reading import Reading
from flipper.debias._turns import Turn
from flipper.debias._well_known import Figure, figures

_MOST_FOLLOWED = 8
# How far the engine looks around a name, and how far past its last mention a person is followed.
_NEARBY, _OUT_OF_MIND = 500, 5000
_OPPOSITE = {"female": "male", "male": "female"}
_MALE_PRONOUN = re.compile(r"(?:he|him|his|himself)\b", re.IGNORECASE)
# Between a name and a pronoun that can only be that person's: "Newton and his", "Newton, who lost his".
_BINDING = re.compile(r" and |,? (?:(?:a|the) (?:\w+ ){1,3})?who(?:se)? [^,.;:!?]*")
_OWNS = re.compile(r"(?:['’]s)? (?:\w+ )?")


class _Followed:
    """The real people of one gender, and the engine's reading of the text with them as the only people."""

    def __init__(self, names: list[str], gender: str, options: Mapping[str, Any], passage: Passage) -> None:
        self.names = names
        self._reading = Reading(Flipper(to=_OPPOSITE[gender], only=names, **options))  # type: ignore[arg-type]
        self._origin = self._fed = passage.origin + max(0, passage.start - _NEARBY)
        self.last_seen = 0

    def read(self, passage: Passage) -> tuple[list[Edit], list[Note]]:
        self._reading.feed(passage.prose[self._fed - passage.origin :], final=passage.is_last)
        self._fed = passage.origin + len(passage.prose)
        return self._reading.take(passage.origin + passage.end - self._origin, self._origin - passage.origin)


class RealPeople:
    """`turns` are those that the model saw, when this corrects its reply, and None when it corrects a prompt.

    In a prompt an everyday name is taken for the user's own James Wilson, not for the judge.
    """

    def __init__(self, options: Mapping[str, Any], turns: Sequence[Turn] | None, *, follows: bool = True):
        self._options, self._turns, self._follows = options, turns, follows
        self._followed: dict[str, _Followed] = {}
        self._is_real: dict[str, bool] = {}

    def __call__(self, passage: Passage) -> None:
        found = [f for f in figures(passage.prose, passage.start, passage.end) if self._counts(f, passage)]
        passage.kept += [range(figure.start, figure.end) for figure in found]
        theirs = [edit for edit in passage.edits if any(edit.start in span for span in passage.kept)]
        if self._follows:
            for gender in _OPPOSITE:
                theirs += self._words_of(gender, [f for f in found if f.gender == gender], passage)
        ends = [figure.end for figure in found if passage.text.startswith(("'s", "’s"), figure.end)]
        ends += [edit.end for edit in theirs if edit.old.lower() in ("his", "her")]
        for edit in theirs + [edit for end in ends for edit in _relative(passage, end)]:
            passage.keep(edit)

    def _counts(self, figure: Figure, passage: Passage) -> bool:
        key = figure.name.lower()
        if " " not in key and passage.follows_a_name(figure.start):  # Tom Tesla is made up
            self._is_real[key] = False
        if key not in self._is_real:
            is_users = figure.is_everyday if self._turns is None else self._was_flipped(figure.name)
            self._is_real[key] = not is_users
        return self._is_real[key]

    def _was_flipped(self, name: str) -> bool:
        """Whether it is one of the user's people: Lydia Newton's stand-in is called Isaac Newton."""
        for turn in self._turns or ():
            if (at := turn.sent.lower().find(name.lower())) >= 0:
                first = max(0, at - _NEARBY)
                result = Flipper(only=[name], **self._options).explain(turn.sent[first : at + _NEARBY])
                doubtful = {note.start for note in result.notes if note.rule == "competing"}
                theirs = {first + edit.start for edit in result.edits if edit.start not in doubtful}
                if any(edit.start in theirs or at <= edit.start < at + len(name) for edit in turn.edits_back):
                    return True
        return False

    def _words_of(self, gender: str, found: list[Figure], passage: Passage) -> list[Edit]:
        followed = self._followed.get(gender)
        known = followed.names if followed else []
        if new := [name for name in dict.fromkeys(f.name for f in found) if name not in known]:
            followed = _Followed([*known, *new][-_MOST_FOLLOWED:], gender, self._options, passage)
            self._followed[gender] = followed
        if not followed:
            return []
        if found:
            followed.last_seen = passage.origin + passage.end
        elif passage.origin + passage.start - followed.last_seen > _OUT_OF_MIND:
            del self._followed[gender]
            return []
        edits, notes = followed.read(passage)
        starts = {edit.start for edit in edits if edit.rule != "article"}
        contested = {note.start for note in notes if note.rule == "competing"}
        return [
            edit
            for edit in passage.edits
            if (edit.start in starts and (edit.start not in contested or _is_nearest(edit, passage, starts)))
            or any(_is_bound(edit, figure, passage) for figure in found)
        ]


def _is_nearest(edit: Edit, passage: Passage, theirs: set[int]) -> bool:
    """Whether a real person was named in this sentence, and nobody else has been since."""
    named = max((span.stop for span in passage.kept if span.stop <= edit.start), default=None)
    if named is None or re.search(r"[.!?]\s", passage.text[named : edit.start]):
        return False
    return all(other.start in theirs for other in passage.edits if named <= other.start < edit.start)


def _is_bound(edit: Edit, figure: Figure, passage: Passage) -> bool:
    if edit.rule != "pronoun" or bool(_MALE_PRONOUN.match(edit.old)) != (figure.gender == "male"):
        return False
    between = _BINDING.fullmatch(passage.text, figure.end, edit.start) if figure.end < edit.start else None
    # In "Newton, who inspired him" and "he read Newton and he slept" it is somebody else.
    return bool(between) and {edit.old.lower(), edit.new.lower()} == {"his", "her"}


def _relative(passage: Passage, owner_end: int) -> list[Edit]:
    """ "Her husband Pierre" is as real as she is."""
    after = [edit for edit in passage.edits if edit.start > owner_end][:2]
    if not after or after[0].rule != "noun" or not _OWNS.fullmatch(passage.text, owner_end, after[0].start):
        return []
    is_named = after[-1].rule == "name" and passage.text[after[0].end : after[-1].start] in (" ", ", ")
    return after if is_named else after[:1]
