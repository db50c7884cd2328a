"""The spaCy pipeline component. spaCy imports this module through the spacy_factories entry point."""

from spacy.language import Language
from spacy.tokens import Doc

from flipper._errors import FlipperError
from flipper._flipper import Flipper, Reflexive, Target


class Component:
    """Flips `doc.text` and ignores the annotations on `doc`.

    Flipper cuts sentences and hides code and URLs before it asks an analyzer, so the host's parse is of
    another text, and using it would give results that `flipper.flip` cannot reproduce.
    """

    def __init__(self, flipper: Flipper, attribute: str) -> None:
        self._flipper = flipper
        self._attribute = attribute
        if not Doc.has_extension(attribute):
            Doc.set_extension(attribute, default=None)

    def __reduce__(self) -> tuple[type["Component"], tuple[Flipper, str]]:
        # Extensions belong to the process, so a new process has to run __init__ again.
        return type(self), (self._flipper, self._attribute)

    def __call__(self, doc: Doc) -> Doc:
        doc._.set(self._attribute, self._flipper.flip(doc.text))
        return doc


@Language.factory("flipper", assigns=["doc._.flipped"])
def make_component(
    nlp: Language,
    name: str,
    to: Target = "opposite",
    names: bool | None = None,
    nouns: bool = True,
    titles: bool = True,
    neutral_roles: bool = False,
    reflexive: Reflexive = "themself",
    name_map: dict[str, str] | None = None,
    keep: list[str] | str | None = None,
    only: list[str] | str | None = None,
    lexicon: str | None = None,
    analyzer: str = "embedded",
    name_sources: list[str] | str | None = None,
    seed: int | None = None,
    attribute: str = "flipped",
) -> Component:
    """The settings are Flipper's, and `attribute`, which lets one pipeline hold several flips."""
    if not attribute.isidentifier():
        raise FlipperError(f"attribute is {attribute!r}; give a name that can follow doc._., such as flipped")
    flipper = Flipper(
        to=to,
        names=names,
        nouns=nouns,
        titles=titles,
        neutral_roles=neutral_roles,
        reflexive=reflexive,
        name_map=name_map,
        keep=keep,
        only=only,
        lexicon=lexicon,
        analyzer=analyzer,
        name_sources=name_sources,
        seed=seed,
    )
    return Component(flipper, attribute)
