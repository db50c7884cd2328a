"""Who has been found in a document, and what each of them is now called."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from flipper._errors import FlipperError
from flipper._name_table import Name
from flipper._options import CHANGED
from flipper._pairing import OTHER, Pairing
from flipper._spelling import name_key

# Surnames and mentions are the only things here that the name table does not bound.
_MOST_REMEMBERED = 30_000
_GENDERS = {"f": "female", "m": "male", "u": None}
GENDER_CODES = {gender: code for code, gender in _GENDERS.items()}

# A Person's fields, with the gender as a letter.
Mention = tuple[str, str | None, str | None, str | None, str | None, str | None]


@dataclass(frozen=True, slots=True)
class Person:
    """Someone named in a text. `gender` is the source's: "female", "male", or None if it is not known.

    What the text does not give is None. A name or title that stayed has the same old and new form.
    """

    gender: str | None
    old_name: str | None = None
    new_name: str | None = None
    old_title: str | None = None
    new_title: str | None = None
    surname: str | None = None


class Cast:
    def __init__(self, pairing: Pairing, to: str, people: Iterable[Person], kept: Iterable[str]) -> None:
        self._pairing = pairing
        self._changed = CHANGED[to]
        self._is_neutral, self._is_swap = to == "neutral", to == "opposite"
        self.renamed = pairing.pinned.copy()
        """By key, the replacement of each first name that has one."""
        self.given: set[str] = set()
        """The keys of those replacements."""
        self.staying: set[str] = set()
        """The keys of names that somebody still has."""
        self.known: dict[str, int] = {}
        """For each first name that has been seen to name a person, how often."""
        self.doubted: dict[str, int] = {}
        """How often each has been seen to name a place or a thing."""
        self.shared: set[str] = set()
        """Names borne here by somebody of the other gender than the table's."""
        self.places: set[str] = set()
        """Names that have plainly named a place: "born in Milton"."""
        self.characters: set[str] = set()
        """Titles of works that this document uses for the person in them: Dorian Gray."""
        self.things: dict[str, str] = {}
        """For a name that has begun the name of a place or a thing, the word after it: Camden Place."""
        self.surnames: dict[str, int] = {}
        """How often each has been seen after a first name or a title."""
        self.first_names: dict[str, int] = {}
        """How often each has been shown to be one, by a surname or a title, and not just taken for one."""
        self.unlisted = pairing.pinned_names.copy()
        """Names to recognise whether or not the table has them."""
        self.titles: dict[tuple[str, str], str] = {}
        """For a title and the name after it, the replacement that an earlier text calls for."""
        self._mentions: dict[Mention, None] = {}
        self._spare: dict[str, Iterator[str]] = {}
        # Each row of a table has a cast, so what is empty must cost nothing.
        if self.renamed:
            self.given.update(name_key(new) for key, new in self.renamed.items() if name_key(new) != key)
        if kept:
            self.staying.update(map(name_key, kept))
        if people != ():
            self._carry(list(people) if isinstance(people, Iterable) else [people])

    def rename(self, name: Name, nearby: Container[str]) -> str:
        """Give `name` a replacement that nobody else has. `nearby` holds names that are about to stay."""
        partner = self._pairing.partner(name)
        if (
            self._is_neutral
            or not partner
            or partner in self.given
            or partner in self.staying
            or partner in nearby
        ):
            partner = self._free_name(name, nearby) or partner
        key = partner or self._pairing.stand_ins(name)[0]
        self.given.add(key)
        if self._is_swap and key != name.partner and key not in self.renamed and name.key not in self.given:
            # Should the stand-in turn up as somebody else, the two simply change places.
            self.renamed[key] = name.spelling
            self.given.add(name.key)
        self.renamed[name.key] = self._pairing.spellings[key]
        return self.renamed[name.key]

    def _free_name(self, name: Name, nearby: Container[str]) -> str | None:
        def is_free(key: str) -> bool:
            return key not in self.given and key not in self.staying and key not in nearby

        if self._is_neutral:
            choices = self._pairing.unisex_for(name)
            return next(filter(is_free, choices), choices[0])
        gender = OTHER[name.gender]
        # In a swap every paired name is somebody's partner. In one direction many are to spare.
        alike = () if self._is_swap else self._pairing.alike(name)
        spare = self._spare.setdefault(gender, (n.key for n in self._pairing.table if n.gender == gender))
        return next(filter(is_free, chain(alike, self._pairing.stand_ins(name), spare)), None)

    def knows(self, name: Name) -> bool:
        """Whether the name has been seen to mean a person, or is pinned."""
        return name.key in self.known or name.key in self.renamed

    def add_surname(self, surname: str) -> None:
        key = name_key(surname)
        self.surnames[key] = self.surnames.get(key, 0) + 1
        if len(self.surnames) > _MOST_REMEMBERED:
            self.surnames = dict(list(self.surnames.items())[_MOST_REMEMBERED // 2 :])

    def add(self, mention: Mention) -> None:
        if len(self._mentions) < _MOST_REMEMBERED:
            self._mentions[mention] = None

    def people(self) -> tuple[Person, ...]:
        """One Person for each way of naming someone that no fuller way covers (Emma, in Mrs. Emma Lee)."""
        keyed: dict[tuple[str, ...], Mention] = {}
        for mention in self._mentions:
            gender, name, _, title, _, surname = mention
            keyed.setdefault((gender, *(_key(part) for part in (name, title, surname))), mention)
        covered = {
            part
            for gender, name, title, surname in keyed
            for part in ((gender, n, t, s) for n in (name, "") for t in (title, "") for s in (surname, ""))
            if part != (gender, name, title, surname)
        }
        return tuple(Person(_GENDERS[m[0]], *m[1:]) for key, m in keyed.items() if key not in covered)

    def _carry(self, people: list[Person]) -> None:
        """Each person's old forms become the new ones again, and the new ones go back to the old."""
        for person in people:
            if not isinstance(person, Person) or person.gender not in GENDER_CODES:
                raise FlipperError(f"{person!r:.80} is not a Person; pass the people of a result or a stream")
        forwards: list[Mention] = [
            (GENDER_CODES[p.gender], p.old_name, p.new_name, p.old_title, p.new_title, p.surname)
            for p in people
        ]
        for mention in forwards:
            self.add(mention)
        backwards = [(OTHER[gender], b, a, d, c, surname) for gender, a, b, c, d, surname in forwards]
        for gender, old, new, old_title, new_title, surname in forwards + backwards:
            if surname:
                self.add_surname(surname)
            if old and new:
                self._carry_name(gender, old, new)
            if old_title and new_title and old_title != new_title:
                for name in filter(None, (old, surname)):
                    self.titles.setdefault((_key(old_title), _key(name)), new_title)

    def _carry_name(self, gender: str, old: str, new: str) -> None:
        key = name_key(old)
        self.known[key] = 1
        self.first_names[key] = _MOST_REMEMBERED  # no surname outweighs it
        if key == name_key(new):
            self.staying.add(key)
            if gender == "u" and self._pairing.table[key].gender != "u":
                self.shared.add(key)
        elif key not in self.renamed and (gender in self._changed or gender == "u"):
            self.renamed[key] = new.capitalize() if new.isupper() or new.islower() else new
            self.given.add(name_key(new))
            self.unlisted[key] = self._pairing.table[key]._replace(gender=gender)


def _key(word: str | None) -> str:
    return name_key(word or "").rstrip(".")
