"""The people met so far, in bounded memory, and which of them a name or a repeated noun means."""

from collections import Counter
from collections.abc import Sequence

from flipper._coreference.mention import NAME, Mention, Referent
from flipper._coreference.name_mentions import GRADES, LIKELY, SURE
from flipper._coreference.person_names import PersonName

_MOST_RECENT = 24
_MOST_NAMED = 300


class Memory:
    def __init__(self, wanted: Sequence[PersonName]) -> None:
        self._wanted = wanted
        self.found: set[PersonName] = set()
        self.recent: dict[Referent, None] = {}
        """Whom a pronoun may mean, the latest last."""
        self._named: dict[Referent, None] = {}
        self._by_word: dict[str, list[Referent]] = {}
        self.expected = Counter(word for name in wanted for word in name.words)
        """The words of the names that are known to be people's."""
        self._expects: dict[Referent, tuple[str, ...]] = {}

    def bearers(self, name: PersonName) -> list[Referent]:
        """Those whom the name fits, the likeliest first."""
        sharing = dict.fromkeys(r for word in name.words for r in self._by_word.get(word, ()))
        fitting = [
            r for r in sharing if r.name and r.name.fits(name) and {r.gender, name.gender} != {"f", "m"}
        ]
        if len(name.words) > 1:
            # Someone known only as "Lee" and called "he" is not the Emma Lee who turns up later.
            fitting = [r for r in fitting if {r.called, name.gender} != {"f", "m"}]
        return sorted(fitting, key=lambda referent: _likelihood(referent, name), reverse=True)

    def name(self, mention: Mention, referent: Referent) -> None:
        """Record that `mention` names `referent`."""
        assert mention.name is not None
        name = referent.name.joined(mention.name) if referent.name else mention.name
        if not referent.is_chosen:
            for wanted in self._wanted:
                if referent.is_namesake and len(wanted.words) == 1 and wanted.words[0] == name.words[-1]:
                    continue
                if wanted.fits(name) and not self._is_taken(wanted, name):
                    # A first "Emma" is the Emma Lee asked for, which keeps a later Emma Berg apart.
                    name, referent.is_chosen = name.joined(wanted), True
        if referent.is_chosen:
            self.found.update(wanted for wanted in self._wanted if wanted.fits(name))
        self._forget_name(referent)
        referent.name = name
        referent.gender = name.gender if referent.gender == "u" else referent.gender
        if referent.evidence in GRADES:
            referent.evidence = min(referent.evidence, mention.form, key=GRADES.index)
        self._index(referent, name)
        if len(self._named) > _MOST_NAMED:
            others = (r for r in self._named if not r.is_chosen and r is not referent)
            self._forget_name(next(others, next(iter(self._named))))

    def part(self, referent: Referent, name: PersonName) -> None:
        """Take back the guess that someone who has gone by a bare surname bears the full `name`."""
        bare = PersonName(name.words[-1:])
        self._forget_name(referent)
        referent.name, referent.gender = bare, "u"
        referent.is_chosen = any(len(wanted.words) == 1 and wanted.fits(bare) for wanted in self._wanted)
        self._index(referent, bare)

    def described(self, owner: object, noun: str) -> Referent | None:
        """Who was last called "my sister", or "her brother" for the same her."""
        return next((r for r in reversed(self.recent) if (owner, noun) in r.nouns), None)

    def add(self, mention: Mention, referent: Referent, chance: float = 1.0) -> None:
        referent.add(mention, chance)
        self.recent.pop(referent, None)
        self.recent[referent] = None

    def end_sentence(self) -> None:
        while len(self.recent) > _MOST_RECENT:
            oldest = next(iter(self.recent))
            del self.recent[oldest]
            # Mentions point at other people, so these would keep the whole document alive.
            oldest.mentions.clear()
            oldest.nouns.clear()

    def _is_taken(self, wanted: PersonName, name: PersonName) -> bool:
        """Whether the name asked for has found its bearer, and `name` fits it less well.

        A second "Lee" beside Emma Lee is somebody else, and once "James" is James Berg it is not Laura James.
        """
        holders = [r.name for r in self.bearers(wanted) if r.is_chosen and r.name]
        if len(wanted.words) == 1 and wanted.words[0] != name.words[0]:
            return any(holder.words[0] == wanted.words[0] and len(holder.words) > 1 for holder in holders)
        return len(wanted.words) > len(name.words) and bool(holders)

    def _index(self, referent: Referent, name: PersonName) -> None:
        self._named[referent] = None
        for word in set(name.words):
            self._by_word.setdefault(word, []).append(referent)
        if referent.evidence in (SURE, LIKELY):
            self._expects[referent] = name.words
            self.expected.update(name.words)

    def _forget_name(self, referent: Referent) -> None:
        if referent.name and referent in self._named:
            del self._named[referent]
            for word in set(referent.name.words):
                self._by_word[word].remove(referent)
                if not self._by_word[word]:
                    del self._by_word[word]
            for word in self._expects.pop(referent, ()):
                self.expected[word] -= 1
                if not self.expected[word]:
                    del self.expected[word]


def _likelihood(referent: Referent, name: PersonName) -> tuple[bool, bool, int]:
    """Writers keep to one way of naming each person; failing that, the latest is meant."""
    assert referent.name is not None
    named_so = any(m.kind == NAME and m.name == name for m in referent.mentions)
    is_middle = name.words[0] in referent.name.words[1:-1]
    is_middle = is_middle or (referent.is_namesake and name.words == referent.name.words[-1:])
    return named_so, not is_middle, referent.mentions[-1].position if referent.mentions else -1
