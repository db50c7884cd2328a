"""Which words of a text are clearly a real person's.

The engine's resolver proposes. Its mistakes would misgender the user's own people, so where somebody else
has the same gender a real person gets a pronoun only as the latest subject, or by grammar.
"""

import re
from collections.abc import Mapping
from typing import Any

from flipper import Edit, Flipper
from flipper.debias._passage import Passage, bare
from flipper.debias._reading import Reading
from flipper.debias._well_known import Figure

NEARBY = 500
_MOST_FOLLOWED = 8
# How far past the last mention of a name its bearer is followed.
_OUT_OF_MIND = 5000
_MALE_PRONOUN = re.compile(r"(?:he|him|his|himself)\b", re.IGNORECASE)
# The start of a clause, and then perhaps a description: "when the physicist Sir ".
_BEFORE_A_SUBJECT = re.compile(
    r"""(?:^|[.!?:;,\n"“(*—]|\b(?i:and|but|when|while|after|before|because|that|if|although|even))\s*
        (?:(?i:the\ (?:[a-z-]+\ ){1,3}))?(?!(?:Like|Unlike|As|To|With|For|Of|From|By|In|\w+ed|\w+ing)\ )
        (?:[A-Z]\w*\.?\ )*\Z""",
    re.VERBOSE,
)
# Between a name and a "his" that can only be that person's: "Newton and his", "praised Newton for his".
_OWNING = re.compile(r" and |(?:, [^,.]*,)? for ")
# The person is the subject of the clause at hand, wherever that stands: "as Newton wrote in ".
_OWN_CLAUSE = re.compile(r" (?:once )?(?:was|had|did|would|said|wrote|put|\w+ed) [^,.;:!?]*")
# What these verbs act on is somebody else's: "Newton inspired his work".
_INFLUENCE = re.compile(r" (?:is|was|became|remains|inspire[ds]|influence[ds]|change[ds]|shape[ds]) ")
_RELATIVE_CLAUSE = re.compile(r",? (?:(?:a|the) (?:\w+ ){1,3})?who(?:se)? \w[^,.;:!?]*")


class Follower:
    """Follows the real people of one gender through one text."""

    def __init__(self, gender: str, options: Mapping[str, Any]) -> None:
        self._gender, self._options = gender, options
        self._names: list[str] = []
        self._reading: Reading | None = None
        self._origin = self._fed = self._last_seen = 0
        self._holds_the_floor = False
        self.has_rival = False
        """Whether anybody else of this gender has come up."""

    def words(self, found: list[Figure], passage: Passage) -> list[Edit]:
        """Those of the passage's edits that belong to the people just `found`, or to earlier ones."""
        self._follow([figure.name for figure in found], passage)
        if not self._reading:
            return []
        self._reading.feed(passage.prose[self._fed - passage.origin :], final=passage.is_last)
        self._fed = passage.origin + len(passage.prose)
        distance = self._origin - passage.origin
        edits, notes = self._reading.take(passage.end - distance, distance)
        proposed = {edit.start for edit in edits if edit.rule != "article"}
        contested = {note.start for note in notes if note.rule == "competing"}
        return self._clear(passage, proposed, contested)

    def _follow(self, names: list[str], passage: Passage) -> None:
        if new := [name for name in dict.fromkeys(names) if name not in self._names]:
            self._names = [*self._names, *new][-_MOST_FOLLOWED:]
            to: Any = "male" if self._gender == "female" else "female"
            self._reading = Reading(Flipper(to=to, only=self._names, **self._options))
            self._origin = self._fed = passage.origin + max(0, passage.start - NEARBY)
        if names:
            self._last_seen = passage.origin + passage.end
        elif passage.origin + passage.start - self._last_seen > _OUT_OF_MIND:
            self._names, self._reading = [], None

    def _clear(self, passage: Passage, proposed: set[int], contested: set[int]) -> list[Edit]:
        surnames = "|".join(re.escape(name.split()[-1]) for name in self._names)
        mentions = re.compile(rf"\b(?:{surnames})\b").finditer(passage.text, passage.start, passage.end)
        events: dict[int, Edit | re.Match[str]] = {edit.start: edit for edit in passage.edits}
        events |= {mention.end() - 1: mention for mention in mentions}
        theirs, named = [], None
        for _, event in sorted(events.items()):
            if not isinstance(event, Edit):
                named = event.end()
                start = next((span.start for span in passage.kept if event.start() in span), event.start())
                self._holds_the_floor = bool(
                    _BEFORE_A_SUBJECT.search(passage.text[max(0, start - 80) : start])
                )
            elif event.rule != "pronoun":
                if event.start in proposed - contested or any(event.start in span for span in passage.kept):
                    theirs.append(event)
                elif event.rule == "name" and gender_of(event, self._options) == self._gender:
                    self._holds_the_floor, self.has_rival, named = False, True, None
            elif gender_of(event, self._options) == self._gender:
                between = passage.text[named : event.start] if named is not None else None
                if self._is_clear(event, between, event.start in proposed, event.start in contested):
                    theirs.append(event)
                else:
                    self._holds_the_floor, self.has_rival, named = False, True, None
        return theirs

    def _is_clear(self, pronoun: Edit, since_name: str | None, is_proposed: bool, is_contested: bool) -> bool:
        if since_name is not None:
            is_possessive = {pronoun.old.lower(), pronoun.new.lower()} == {"his", "her"}
            if self.has_rival and _INFLUENCE.fullmatch(since_name):
                return False
            if _RELATIVE_CLAUSE.fullmatch(since_name):
                return is_possessive or is_proposed
            if is_possessive and _OWNING.fullmatch(since_name):
                return True
            if _OWN_CLAUSE.fullmatch(since_name) and not self._holds_the_floor:
                return is_proposed or (is_possessive and since_name.endswith(" in "))
        if not self.has_rival:
            return is_proposed
        return is_proposed and self._holds_the_floor and (not is_contested or since_name is not None)


def gender_of(edit: Edit, options: Mapping[str, Any]) -> str | None:
    if edit.rule == "pronoun":
        return "male" if _MALE_PRONOUN.match(edit.old) else "female"
    entries = options["lexicon"].look_up(bare(edit.old))
    return next((entry.gender for entry in entries if (entry.type == "name") == (edit.rule == "name")), None)
