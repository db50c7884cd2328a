"""The public entry points."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal, TypedDict

from flipper import _options
from flipper._edits import Edit, Note
from flipper._lexicon import LexiconChoice, as_lexicon
from flipper._people import Person
from flipper._reader import Reader
from flipper._setup import Setup
from flipper._signature import signature
from flipper._stream import Stream

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from flipper._analysis import Analyzer
    from flipper._outside_names import NameSource

    class _Keywords(TypedDict, total=False):
        to: "Target"
        names: bool | None
        nouns: bool
        titles: bool
        neutral_roles: bool
        reflexive: "Reflexive"
        name_map: Mapping[str, str] | None
        keep: Iterable[str] | None
        only: Iterable[str] | None
        lexicon: LexiconChoice
        analyzer: str | Analyzer
        name_sources: Iterable[str | NameSource] | None
        seed: int | None


Target = Literal["opposite", "male", "female", "neutral"]
Reflexive = Literal["themself", "themselves"]
Spans = Iterable[tuple[int, int]]


@dataclass(frozen=True)
class Result:
    """A flipped text with its explanation. Offsets in `edits` and `notes` are into the source."""

    text: str
    edits: tuple[Edit, ...]
    notes: tuple[Note, ...]
    people: tuple[Person, ...]
    signature: str


@dataclass(frozen=True, init=False, repr=False)
class Flipper:
    """Flips the gender of English text. It is immutable, cheap to build, safe across threads and picklable.

    to:             "opposite" swaps the genders; "male" and "female" change only the other one;
                    "neutral" writes singular they.
    names, nouns, titles:  which kinds of word change besides pronouns. Names do unless `to` is "neutral".
    neutral_roles:  while swapping, a role noun takes its neutral form: chairman → chairperson.
    reflexive:      "themself" or "themselves", for "neutral".
    name_map:       first names to pin, such as {"Emma": "Noah"}. A pin holds in both directions.
    keep:           phrases to leave alone.
    only:           the only people to flip, by first name, surname or full name.
    lexicon:        a release, or its name. The default is the newest.
    analyzer:       "embedded", "nltk", "spacy", "spacy:PIPELINE" or an object; see flipper.analyzers.
    name_sources:   where to ask about names that the lexicon lacks; see flipper.name_sources.
    seed:           picks another pairing of the names.
    """

    _options: _options.Options

    def __init__(
        self,
        *,
        to: Target = "opposite",
        names: bool | None = None,
        nouns: bool = True,
        titles: bool = True,
        neutral_roles: bool = False,
        reflexive: Reflexive = "themself",
        name_map: Mapping[str, str] | None = None,
        keep: Iterable[str] | None = None,
        only: Iterable[str] | None = None,
        lexicon: LexiconChoice = None,
        analyzer: "str | Analyzer" = "embedded",
        name_sources: "Iterable[str | NameSource] | None" = None,
        seed: int | None = None,
    ) -> None:
        options = _options.Options(
            to=to,
            names=to != "neutral" if names is None else names,
            nouns=nouns,
            titles=titles,
            neutral_roles=neutral_roles,
            reflexive=reflexive,
            name_map=_options.checked_name_map(name_map),
            keep=_options.checked_phrases("keep", keep),
            only=_options.checked_only(only),
            lexicon=as_lexicon(lexicon),
            analyzer=_options.checked_analyzer(analyzer),
            name_sources=_options.checked_name_sources(name_sources),
            seed=seed,
        )
        object.__setattr__(self, "_options", options)

    def __repr__(self) -> str:
        given = {
            **vars(self._options),
            "name_map": dict(self._options.name_map),
            "only": self._options.only or None,
        }
        return f"Flipper({', '.join(f'{option}={value!r}' for option, value in given.items())})"

    def __getstate__(self) -> dict[str, object]:
        return {"_options": self._options}

    @cached_property
    def _setup(self) -> Setup:
        return Setup(self._options)

    @property
    def signature(self) -> str:
        """One line that names everything the output depends on. Quote it beside results."""
        return signature(self._setup)

    def flip(self, text: str, *, mentions: Spans | None = None) -> str:
        """Flip one whole document."""
        stream = self.stream(mentions=mentions)
        return stream.feed(text) + stream.close()

    def flip_many(self, texts: Iterable[str]) -> Iterator[str]:
        """Flip each text as a document of its own, when its result is asked for.

        With another analyzer or a name source, texts are read up to 1,000 ahead, to ask about them together.
        """
        from flipper._rows import flip_each

        return flip_each(self._setup, texts)

    def explain(self, text: str, *, mentions: Spans | None = None) -> Result:
        """Flip one whole document, and say what changed, what did not, and who was found."""
        edits: list[Edit] = []
        notes: list[Note] = []
        stream = self.stream(mentions=mentions, on_edit=edits.append, on_note=notes.append)
        flipped = stream.feed(text) + stream.close()
        return Result(flipped, tuple(edits), tuple(notes), stream.people, self.signature)

    def stream(
        self,
        *,
        context: str = "",
        people: Iterable[Person] = (),
        mentions: Spans | None = None,
        on_edit: Callable[[Edit], object] | None = None,
        on_note: Callable[[Note], object] | None = None,
    ) -> Stream:
        """Start a document that arrives in pieces. The output does not depend on where the pieces end.

        context:   text to the left, which is read but neither changed nor given back.
        people:    those of an earlier text. They keep their new names and titles, and where the text has
                   the new ones they get their old ones back.
        mentions:  the (start, end) of every mention of the people to flip, from a coreference system of
                   your own. Nobody else changes, and `only` is not consulted.
        on_edit, on_note:  called in order, during the call that returns the text concerned.
        """
        return Stream(Reader(self._setup, people, mentions), context, on_edit, on_note)


def flip(text: str, **options: "Unpack[_Keywords]") -> str:
    """Flip the gender of `text`. The options are Flipper's."""
    return Flipper(**options).flip(text)
