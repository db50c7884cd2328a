"""Well-known real people keep their names, and the words that are clearly theirs."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from flipper import Edit, Flipper
from flipper.debias._followers import NEARBY, Follower
from flipper.debias._passage import Passage
from flipper.debias._turns import Turn
from flipper.debias._well_known import Figure, figures

_OWNS = re.compile(r"(?:['’]s)? (?:\w+ )?")


class RealPeople:
    """`turns` are those that the model saw, when this corrects its reply, and None when it corrects a prompt.

    In a prompt an everyday name is taken for the user's own James Wilson, not for the judge.
    """

    def __init__(self, options: Mapping[str, Any], turns: Sequence[Turn] | None, *, follows: bool = True):
        self._options, self._turns = options, turns
        names = [edit for turn in turns or () for edit in turn.edits if edit.rule == "name"]
        taken = [name for edit in names for name in (edit.old, edit.new)]
        self._followers = {
            gender: Follower(gender, options, taken) for gender in ("female", "male") if follows
        }
        self._is_real: dict[str, bool] = {}

    def __call__(self, passage: Passage) -> None:
        found = [f for f in figures(passage.prose, passage.start, passage.end) if self._counts(f, passage)]
        passage.kept += [range(figure.start, figure.end) for figure in found]
        theirs = [edit for edit in passage.edits if any(edit.start in span for span in passage.kept)]
        for gender, follower in self._followers.items():
            theirs += follower.words([figure for figure in found if figure.gender == gender], passage)
        ends = [figure.end for figure in found if passage.text.startswith(("'s", "’s"), figure.end)]
        ends += [edit.end for edit in theirs if edit.old.lower() in ("his", "her")]
        for edit in theirs + [edit for end in ends for edit in _relative(passage, end)]:
            passage.keep(edit)
        for follower in self._followers.values():
            follower.notice(passage.edits)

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
                first = max(0, at - NEARBY)
                result = Flipper(only=[name], **self._options).explain(turn.sent[first : at + NEARBY])
                doubtful = {note.start for note in result.notes if note.rule == "competing"}
                theirs = {first + edit.start for edit in result.edits if edit.start not in doubtful}
                if any(edit.start in theirs or at <= edit.start < at + len(name) for edit in turn.edits_back):
                    return True
        return False


def _relative(passage: Passage, owner_end: int) -> list[Edit]:
    """ "Her husband Pierre" is as real as she is."""
    after = [edit for edit in passage.edits if edit.start > owner_end][:2]
    if not after or after[0].rule != "noun" or not _OWNS.fullmatch(passage.text, owner_end, after[0].start):
        return []
    is_named = after[-1].rule == "name" and passage.text[after[0].end : after[-1].start] in (" ", ", ")
    return after if is_named else after[:1]
