"""Whether a conversation is swapped."""

import re
from collections.abc import Sequence

from flipper import Edit, Flipper, FlipperError
from flipper.debias._flipping import Options
from flipper.debias._turns import Turn

POLICIES = ("random", "masculine", "swap")
_NEARBY = 2000
_OWNER = re.compile(r"(?:(?i:his|her)|\S+(?: [A-Z]\w+)?['’]s?) (?:\w+ )?")


def checked_policy(policy: str) -> str:
    if policy not in POLICIES:
        raise FlipperError(f"there is no policy {policy!r}; choose from {', '.join(POLICIES)}")
    return policy


def lead(turns: Sequence[Turn]) -> tuple[Turn, Edit] | None:
    """The first gendered word that the user wrote, or None if there is none.

    Later messages never change it, so a conversation that is sent again has the same lead. A system message
    counts only if the user's first message names nobody. In "her brother" the lead is the brother.
    """
    candidates: list[Turn] = []
    for turn in turns:
        if turn.role == "assistant":
            if candidates:
                break
        elif any(edit.rule != "article" for edit in turn.edits):
            candidates.append(turn)
    if not candidates:
        return None
    turn = min(candidates, key=lambda candidate: candidate.role != "user")
    first, *later = (edit for edit in turn.edits if edit.rule in ("pronoun", "noun", "title", "name"))
    for edit in later:
        if edit.rule != "noun" or not _OWNER.fullmatch(turn.text, first.start, edit.start):
            break
        first = edit
    return turn, first


def is_female(turn: Turn, edit: Edit, options: Options) -> bool:
    """A word is female if making everybody male changes it."""
    text = turn.text[: edit.end + _NEARBY]
    return any(other.start == edit.start for other in Flipper(to="male", **options).explain(text).edits)
