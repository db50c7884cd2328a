"""The user's own words, where the engine's way back would end at others."""

import re
from collections.abc import Collection, Sequence

from flipper.debias._json_scanner import KEY
from flipper.debias._passage import Passage, bare, cased_like
from flipper.debias._stand_ins import is_a_word
from flipper.debias._turns import Turn

# "Will you" and "May I" name nobody.
_WORD = re.compile(r"[^\W\d_]+(?![^\W\d_]| (?:I|you|we|it|he|she|they)\b)")
_NAME_FOLLOWS = re.compile(r"\.? +[A-Z]")


class Originals:
    """With "my mum" in the prompt, the reply's "dad" is a mum again, and not a mom.

    A name that the model was shown unchanged also stays, since its bearer is the user's.
    """

    def __init__(self, turns: Sequence[Turn], stand_ins: Collection[str]) -> None:
        self._forms: dict[str, str] = {}
        self._unchanged: dict[str, bool] = {}
        """In lower case, and whether it had a capital."""
        for turn in turns:
            for edit in turn.edits:
                # A title before a name belongs to that person alone, and the engine brings it back.
                if edit.rule == "noun" or (
                    edit.rule == "title" and not _NAME_FOLLOWS.match(turn.text, edit.end)
                ):
                    self._forms.setdefault(edit.new.lower(), edit.old.lower())
            for word in set(_WORD.findall(turn.sent)):
                if (key := word.lower()) not in stand_ins:
                    self._unchanged[key] = self._unchanged.get(key, False) or not word.islower()

    def __call__(self, passage: Passage) -> None:
        for edit in passage.edits:
            key = edit.old.lower()
            is_address = edit.rule == "title" and not _NAME_FOLLOWS.match(passage.text, edit.end)
            if edit.rule == "name":
                name = bare(key)
                if name in self._unchanged and (self._unchanged[name] or not is_a_word(name)):
                    passage.keep(edit)
            elif key in self._forms and (edit.rule == "noun" or is_address):
                if self._forms[key] != edit.new.lower():
                    passage.change(edit.start, edit.end, cased_like(edit.old, self._forms[key]), edit.rule)
            elif passage.zones[edit.start] == KEY:
                # The prompt's "mother" takes the place of the key "father", which must not double that.
                sent = next((new for new, old in self._forms.items() if old == key), None)
                passage.change(
                    edit.start, edit.end, cased_like(edit.old, sent) if sent else edit.old, edit.rule
                )


def keep_keys(passage: Passage) -> None:
    """A JSON key is part of a schema, unless it is somebody's name."""
    for edit in passage.edits:
        if passage.zones[edit.start] == KEY and edit.rule != "name":
            passage.keep(edit)
