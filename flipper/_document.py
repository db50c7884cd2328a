"""What rules know beyond their sentence: the options, and evidence from earlier in the document."""

from collections import deque

from flipper._entries import Entries, Noun, Title
from flipper._options import CHANGED, Options
from flipper._people import Cast
from flipper._sentence import Sentence

_LONG_AGO = -100
_MOST_NOTED = 50_000


class Document:
    def __init__(self, options: Options, entries: Entries, cast: Cast) -> None:
        self.options = options
        self.changed = CHANGED[options.to]
        self.is_neutral = options.to == "neutral"
        self.entries = entries
        self.cast = cast
        self.number = 0
        """Of the sentence at hand."""
        self.recent: deque[Sentence] = deque(maxlen=3)
        """The sentences before it, the latest last."""
        self.last_person = {"f": _LONG_AGO, "m": _LONG_AGO, "u": _LONG_AGO}
        """By gender, the number of the last sentence that spoke of such a person."""
        self.last_thing = {"f": _LONG_AGO, "m": _LONG_AGO}
        """The same for a ship, an animal or God that was called he or she."""
        self.dots_titles = True
        """Whether the writer's habit is "Mr." or "Mr", for when "Miss" needs one of them."""
        self.capitalised_names = 0
        """How many names have had a capital since one last lacked it."""
        self.guessed_until: dict[str, int] = {}
        """For a name that was guessed to be a surname, the last sentence in which the guess holds."""
        self.noted: set[str] = set()

    def noun_for(self, noun: Noun) -> str:
        """What a noun becomes. Empty if a neutral word is wanted and English has none."""
        is_mixed = self.options.neutral_roles and noun.kind == "role" and noun.neutral
        return noun.neutral if self.is_neutral or is_mixed else noun.opposite

    def title_for(self, title: Title, role: str) -> str:
        return (title.neutrals if self.is_neutral else title.opposites)[role]

    def is_first_note(self, name: str) -> bool:
        """A name gets its note once, not at each mention."""
        if name in self.noted:
            return False
        if len(self.noted) >= _MOST_NOTED:
            self.noted.clear()
        self.noted.add(name)
        return True
