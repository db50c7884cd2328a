"""First names that the table lacks: finding them, and asking a name source for their gender."""

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import chain
from typing import Protocol

from flipper import _embedded
from flipper._entries import LONGEST_WORD, Site
from flipper._errors import FlipperError
from flipper._name_table import Name
from flipper._people import GENDER_CODES
from flipper._runs import head_of, next_in_run, previous_in_run, run_from
from flipper._sentence import Sentence
from flipper._spelling import name_key, split_clitics
from flipper._vocabulary import load_vocabulary

_MOST_NAMES = 100_000
# An outside name is judged as a reasonably common one, so that its context decides: the model has learnt to
# distrust the rarest names, and would miss the one in "Irinka said that Tom was late".
_FREQUENCY = 100


class NameSource(Protocol):
    """Knows the gender of first names. It may also have a one-line `signature` of its settings."""

    def genders(self, names: Sequence[str]) -> Mapping[str, str | None]:
        """For each first name, "female" or "male". A name that is missing or None is left alone."""


def unknown_names(sentence: Sentence) -> Iterator[tuple[int, str]]:
    """The place and spelling of each word that is used like a first name and is not in the table."""
    for i, token in enumerate(sentence.tokens):
        if sentence.sites[i] or not token[:1].isupper() or not 3 <= len(token) <= LONGEST_WORD:
            continue
        stem = split_clitics(token)[0]
        key = name_key(stem)
        if not key.isalpha() or stem.isupper() or load_vocabulary().is_common(key):
            continue
        run = run_from(sentence, i)
        if head_of(sentence, run) or sentence.is_cue(i, "modifier") or sentence.is_cue(i, "honorific"):
            continue
        previous = previous_in_run(sentence, i)
        if previous is not None and _is_a_title(sentence, previous):
            if len(run) > 1 or _takes_first_names(sentence.sites[previous]):
                yield i, stem
        elif previous is None or (sentence.is_initial(previous) and not sentence.sites[previous]):
            is_apart = previous is None or load_vocabulary().is_common(sentence.tokens[previous])
            name = Name(key, stem, frequency=_FREQUENCY)
            if is_apart and _embedded.is_first_name(sentence, run, name) > 0:
                yield i, stem


def _is_a_title(sentence: Sentence, i: int) -> bool:
    site = sentence.sites[i]
    return sentence.is_cue(i, "honorific") or bool(site and (site.title or site.noun))


def _takes_first_names(site: Site | None) -> bool:
    """Aunt Irinka and Sir Radisav, but not Mr. Okafor, Chairman Okafor or Father Okafor."""
    if site and site.noun and site.noun.kind == "kinship":
        return site.key != "father"
    return bool(site and site.key in ("sir", "dame"))


def _surnames(sentence: Sentence, first_names: Container[int]) -> Iterator[str]:
    """The keys of the unknown words that end a name after a title or a first name."""
    for i, token in enumerate(sentence.tokens):
        if not token[:1].isupper() or sentence.sites[i] or i in first_names or len(token) > LONGEST_WORD:
            continue
        if (j := previous_in_run(sentence, i)) is None or next_in_run(sentence, i):
            continue
        site = sentence.sites[j]
        is_a_name = (
            j in first_names or (site and site.name) or not load_vocabulary().is_common(sentence.tokens[j])
        )
        if is_a_name or len(sentence.tokens[j]) == 1 or _is_a_title(sentence, j):
            yield name_key(split_clitics(token)[0])


class OutsideNames:
    """One document's names from sources. They are fetched for many sentences at once, but come into force
    sentence by sentence, so that the size of a batch cannot show in the output."""

    def __init__(self, sources: Sequence[NameSource]) -> None:
        self._sources = sources
        self._surnames: dict[str, None] = {}
        self._found: dict[Sentence, list[str]] = {}
        self._fetched: dict[str, str] = {}
        self._in_force: dict[str, Name] = {}

    def fetch(self, sentences: Sequence[Sentence]) -> None:
        found = {sentence: stems for sentence in sentences if (stems := self._first_names(sentence))}
        self._found |= found
        wanted = [stem for stem in dict.fromkeys(chain(*found.values())) if stem not in self._fetched]
        if len(self._fetched) + len(wanted) > _MOST_NAMES:
            raise FlipperError(f"more than {_MOST_NAMES:,} unknown names in one document; split it up")
        genders = dict.fromkeys(wanted, "u")
        for source in self._sources:
            if left := [stem for stem in wanted if genders[stem] == "u"]:
                answers = source.genders(left)
                genders |= {stem: _code(answers.get(stem)) for stem in left}
        self._fetched |= genders

    def mark(self, sentence: Sentence) -> None:
        """Make sites of the names that a source knows."""
        for stem in self._found.pop(sentence, ()):
            if (gender := self._fetched[stem]) != "u":
                self._in_force.setdefault(
                    name_key(stem), Name(name_key(stem), stem, gender, frequency=_FREQUENCY)
                )
        for i, token in enumerate(sentence.tokens):
            if token[:1].isupper() and not sentence.sites[i]:
                stem, clitics = split_clitics(token)
                if name := self._in_force.get(name_key(stem)):
                    sentence.sites[i] = Site(stem.lower(), len(stem), clitics, None, None, None, None, name)

    def _first_names(self, sentence: Sentence) -> list[str]:
        """After "Emma Okafor" or "Mr. Okafor", a lone Okafor is a surname, which no source is told of."""
        names = dict(unknown_names(sentence))
        self._surnames.update(dict.fromkeys(_surnames(sentence, names)))
        if len(self._surnames) > _MOST_NAMES:
            self._surnames = dict.fromkeys(list(self._surnames)[_MOST_NAMES // 2 :])
        return [
            stem
            for i, stem in names.items()
            if i not in sentence.kept and (name_key(stem) not in self._surnames or next_in_run(sentence, i))
        ]


def _code(gender: str | None) -> str:
    if not isinstance(gender, str | None) or gender not in GENDER_CODES:
        raise FlipperError(f"a name source answered {gender!r:.40}; it must give 'female', 'male' or None")
    return GENDER_CODES[gender]
