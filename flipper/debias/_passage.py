"""A stretch of text whose edits the engine has proposed, and that may still be corrected."""

import re
from dataclasses import dataclass, field, replace

from flipper import Edit, Note

_ARTICLE = re.compile(r"\b(an?)\s\Z", re.IGNORECASE)


def cased_like(model: str, word: str) -> str:
    """`word` in the letter case of `model`. A name keeps the capitals inside it (DeShawn)."""
    if model.islower():
        return word.lower()
    if model.isupper() and len(model) > 1:
        return word.upper()
    return word.capitalize() if word.isupper() else word[:1].upper() + word[1:]


def bare(name: str) -> str:
    """An edit of a name may take in the ending, as that of James' does."""
    return re.sub("['’][sS]?$", "", name)


def shifted(edit: Edit, distance: int) -> Edit:
    return replace(edit, start=edit.start + distance, end=edit.end + distance)


@dataclass
class Passage:
    """It is `text[start:end]`. What stands before has been given out, and what stands after is yet to be."""

    text: str
    prose: str
    zones: str
    start: int
    end: int
    origin: int
    """The offset of `text` in the reply. Below zero lies the context, which is read and never changed."""
    is_last: bool
    edits: list[Edit] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    kept: list[range] = field(default_factory=list)
    """The names of real people."""

    def edit_at(self, start: int, end: int) -> Edit | None:
        return next((edit for edit in self.edits if edit.start < end and start < edit.end), None)

    def note_at(self, offset: int) -> str:
        return next((note.rule for note in self.notes if note.start <= offset < note.end), "")

    def follows_a_name(self, offset: int) -> bool:
        """Whether a word is a surname, to judge by the first name that flips just before it."""
        before = self.edit_at(offset - 2, offset - 1)
        if not before or before.rule != "name" or self.text[offset - 1] != " ":
            return False
        return before.old == bare(before.old)

    def keep(self, edit: Edit) -> None:
        self.change(edit.start, edit.end, edit.old, edit.rule)

    def change(self, start: int, end: int, new: str, rule: str) -> None:
        """Write `new` in place of whatever was proposed there, and make an "a" or "an" before it agree."""
        self.overwrite(start, end, [Edit(start, end, self.text[start:end], new, rule)])
        if article := _ARTICLE.search(self.text, max(self.start, start - 4), start):
            old = article[1]
            is_same = (new[:1].lower() in "aeiou") == (self.text[start].lower() in "aeiou")
            other = old[0] if len(old) == 2 else old + ("N" if new.isupper() else "n")
            self.overwrite(
                *article.span(1), [Edit(*article.span(1), old, old if is_same else other, "article")]
            )

    def overwrite(self, start: int, end: int, edits: list[Edit]) -> None:
        outside = [edit for edit in self.edits if edit.end <= start or end <= edit.start]
        changes = [edit for edit in edits if edit.old != edit.new]
        self.edits = sorted(outside + changes, key=lambda edit: edit.start)
