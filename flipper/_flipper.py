"""The public entry points."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from flipper._edits import Edit, Note
from flipper._lexicon import Lexicon, release_folder
from flipper._options import Options, checked_keep, checked_name_map
from flipper._people import Person
from flipper._stream import Setup, Stream
from flipper._tables import content_hash
from flipper._version import __version__
from flipper._vocabulary import MODEL_FOLDER

Target = Literal["opposite", "male", "female"]

_setup = lru_cache(maxsize=64)(Setup)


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

    to:        "opposite" swaps the genders; "male" and "female" change only the other one.
    names, nouns, titles:  which kinds of word change besides pronouns.
    name_map:  first names to pin, such as {"Emma": "Noah"}. A pin holds in both directions.
    keep:      phrases to leave alone.
    lexicon:   a release, or its name. The default is the newest.
    seed:      picks another pairing of the names.
    """

    _options: Options

    def __init__(
        self,
        *,
        to: Target = "opposite",
        names: bool = True,
        nouns: bool = True,
        titles: bool = True,
        name_map: Mapping[str, str] | None = None,
        keep: Iterable[str] | None = None,
        lexicon: Lexicon | str | None = None,
        seed: int | None = None,
    ) -> None:
        if not isinstance(lexicon, Lexicon):
            lexicon = Lexicon() if lexicon is None else Lexicon(lexicon)
        options = Options(to, names, nouns, titles, checked_name_map(name_map), checked_keep(keep), lexicon, seed)
        object.__setattr__(self, "_options", options)

    def __repr__(self) -> str:
        given = {**vars(self._options), "name_map": dict(self._options.name_map)}
        return f"Flipper({', '.join(f'{option}={value!r}' for option, value in given.items())})"

    @property
    def signature(self) -> str:
        """One line that names everything the output depends on. Quote it beside results."""
        options = self._options
        fields = {
            "flipper": __version__,
            "lexicon": f"{options.lexicon.release}+{_short_hash(release_folder(options.lexicon.release))}",
            "model": _short_hash(MODEL_FOLDER),
            "to": options.to,
            **{kind: "yes" if getattr(options, kind) else "no" for kind in ("names", "nouns", "titles")},
            "seed": options.seed,
            "name_map": ascii(dict(options.name_map)) if options.name_map else None,
            "keep": ascii(list(options.keep)) if options.keep else None,
        }
        return "|".join(f"{field}:{value}" for field, value in fields.items() if value is not None)

    def flip(self, text: str) -> str:
        """Flip one whole document."""
        stream = self.stream()
        return stream.feed(text) + stream.close()

    def explain(self, text: str) -> Result:
        """Flip one whole document, and say what changed, what did not, and who was found."""
        edits: list[Edit] = []
        notes: list[Note] = []
        stream = self.stream(on_edit=edits.append, on_note=notes.append)
        flipped = stream.feed(text) + stream.close()
        return Result(flipped, tuple(edits), tuple(notes), stream.people, self.signature)

    def stream(
        self,
        *,
        context: str = "",
        people: Iterable[Person] = (),
        on_edit: Callable[[Edit], object] | None = None,
        on_note: Callable[[Note], object] | None = None,
    ) -> Stream:
        """Start a document that arrives in pieces. The output does not depend on where the pieces end.

        context:  text to the left, which is read but neither changed nor given back.
        people:   those of an earlier text. They keep their new names and titles, and where the text has
                  the new ones they get their old ones back.
        on_edit, on_note:  called in order, during the call that returns the text concerned.
        """
        return Stream(_setup(self._options), people, context, on_edit, on_note)


def flip(
    text: str,
    *,
    to: Target = "opposite",
    names: bool = True,
    nouns: bool = True,
    titles: bool = True,
    name_map: Mapping[str, str] | None = None,
    keep: Iterable[str] | None = None,
    lexicon: Lexicon | str | None = None,
    seed: int | None = None,
) -> str:
    """Flip the gender of `text`. The options are Flipper's."""
    return Flipper(
        to=to, names=names, nouns=nouns, titles=titles, name_map=name_map, keep=keep, lexicon=lexicon, seed=seed
    ).flip(text)


@cache
def _short_hash(folder: str) -> str:
    return content_hash(folder)[:12]
