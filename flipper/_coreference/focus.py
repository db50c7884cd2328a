"""Tells the rules which tokens speak of the chosen people."""

from collections.abc import Iterator

from flipper._coreference.mention import HEARER, SPEAKER, Mention
from flipper._coreference.person_names import parse_name
from flipper._coreference.ranker import load_ranker
from flipper._coreference.resolver import Contest, Resolver
from flipper._coreference.singular_they import SingularThey
from flipper._entries import Entries
from flipper._sentence import Sentence


class Focus:
    """One for each document."""

    def __init__(self, only: tuple[str, ...], entries: Entries, *, resolves_they: bool) -> None:
        self._wanted = {text: parse_name(text, entries) for text in only}
        self._resolver = Resolver(list(self._wanted.values()), entries, load_ranker())
        self._they = SingularThey() if resolves_they else None

    def chosen(self, sentence: Sentence) -> set[int]:
        """Sentences must come in order."""
        reading = self._resolver.read(sentence)
        _note_contests(sentence, reading.contests)
        chosen = {i for mention in reading.mentions for i in _tokens(mention)}
        if self._they:
            chosen.update(self._they.chosen(sentence, reading))
        return chosen

    def missing(self) -> list[str]:
        """The names that have matched nobody."""
        return [text for text, name in self._wanted.items() if name not in self._resolver.memory.found]


def _tokens(mention: Mention) -> Iterator[int]:
    referent, name = mention.referent, mention.name
    if not referent or not referent.is_chosen or mention.kind in (SPEAKER, HEARER):
        return
    # The rules might take the lone "James" of Laura James for a first name.
    is_surname = name and referent.name and len(name.words) == 1 and name.words[0] != referent.name.words[0]
    is_surname = is_surname and name and referent.name and name.words[0] == referent.name.words[-1]
    yield from range(mention.start, mention.last + (not is_surname))


def _note_contests(sentence: Sentence, contests: list[Contest]) -> None:
    noted = set()
    for mention, rival in contests:
        winner = mention.referent
        if winner and (winner.is_chosen or rival.is_chosen) and mention not in noted:
            noted.add(mention)
            message = f"taken to mean {winner.label}, but may mean {rival.label}"
            sentence.note(mention.start, mention.last, "competing", message)
