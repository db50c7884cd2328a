"""Following the real people of one gender through a text, to find the words that are theirs."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from flipper import Edit, Flipper
from flipper.debias._ownership import Floor
from flipper.debias._passage import Passage, bare
from flipper.debias._reading import Reading
from flipper.debias._well_known import Figure

NEARBY = 500
_MOST_FOLLOWED = 8
# How far past the last mention of a name its bearer is followed.
_OUT_OF_MIND = 5000
_MALE_PRONOUN = re.compile(r"(?:he|him|his|himself)\b", re.IGNORECASE)
# "A boy, Isaac" and "his son Isaac" are somebody new, whoever else is called so.
_INTRODUCTION = re.compile(r"\b(?:(?i:an?|my|your|our|his|her|their) (?:\w+ ){0,2}\w+,?|named|called) \Z")
_ASKING = re.compile(r"\?|\babout\b")


class Follower:
    """`others` are first names that are known to be somebody else's."""

    def __init__(self, gender: str, options: Mapping[str, Any], others: Iterable[str]) -> None:
        self._gender, self._options = gender, options
        self._others = {bare(name).lower() for name in others}
        self._names: list[str] = []
        self._reading: Reading | None = None
        self._origin = self._fed = self._last_seen = 0
        self._floor = Floor()

    def notice(self, edits: Iterable[Edit]) -> None:
        """These flip, and so belong to other people."""
        for edit in edits:
            if edit.rule == "name":
                self._others.add(bare(edit.old).lower())
            self._floor.has_rival = self._floor.has_rival or self._has_the_gender(edit)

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
        text = passage.text
        surnames = "|".join(re.escape(name.split()[-1]) for name in self._names)
        mentions = re.compile(rf"\b(?:{surnames})\b").finditer(text, passage.start, passage.end)
        events: dict[int, Edit | re.Match[str]] = {edit.start: edit for edit in passage.edits}
        events |= {mention.end() - 1: mention for mention in mentions}
        theirs, named = [], None
        for at, event in sorted(events.items()):
            whole_name = next((span for span in passage.kept if at in span), None)
            if not isinstance(event, Edit):
                named = self._meet(passage, whole_name.start if whole_name else event.start(), event.end())
            elif whole_name or not self._has_the_gender(event):
                continue
            elif event.rule == "pronoun":
                since_name = None if named is None else text[named:at]
                if self._floor.owns(
                    event, since_name, is_proposed=at in proposed, is_contested=at in contested
                ):
                    theirs.append(event)
                else:
                    named = None
                    self._floor.lose()
            elif at in proposed - contested and not self._is_anothers(event, passage):
                theirs.append(event)
                named = self._meet(passage, at, event.end) if event.rule == "name" else named
            elif event.rule == "name":
                named = None
                self._floor.lose()
        return theirs

    def _meet(self, passage: Passage, start: int, end: int) -> int:
        is_topic = (
            passage.origin + passage.end <= 0
            and _ASKING.search(passage.text, passage.start, passage.end) is not None
            and all(any(edit.start in span for span in passage.kept) for edit in passage.edits)
        )
        self._floor.name(passage.text[max(0, start - 80) : start], passage.text[end:], is_topic=is_topic)
        return end

    def _is_anothers(self, edit: Edit, passage: Passage) -> bool:
        """The resolver takes anybody called Isaac for Isaac Newton, along with the nouns said of him."""
        name = edit if edit.rule == "name" else passage.edit_at(edit.end + 1, edit.end + 3)
        if not name or name.rule != "name" or any(name.start in span for span in passage.kept):
            return not passage.kept and not self._floor.is_held
        is_new = _INTRODUCTION.search(passage.text, max(0, name.start - 60), name.start)
        return bool(is_new) or bare(name.old).lower() in self._others

    def _has_the_gender(self, edit: Edit) -> bool:
        if edit.rule == "pronoun":
            return bool(_MALE_PRONOUN.match(edit.old)) == (self._gender == "male")
        entries = self._options["lexicon"].look_up(bare(edit.old))
        return any(e.gender == self._gender and (e.type == "name") == (edit.rule == "name") for e in entries)
