"""Takes one document's segments through the stages: sites, outside answers, who is chosen, and the rules."""

from collections.abc import Iterable, Iterator
from itertools import islice

from flipper._document import Document
from flipper._edits import Row
from flipper._options import CHANGED
from flipper._outside_names import OutsideNames, unknown_names
from flipper._people import Cast, Person
from flipper._rules import apply_rules
from flipper._segments import Segment, Splitter
from flipper._sentence import Remark, Sentence
from flipper._setup import Setup
from flipper._spelling import name_key
from flipper._tables import Memo

BATCH, OUTSIDE_BATCH = 50, 1000

# A segment's text, the range that it owns, and its tokens if it is prose.
Read = tuple[str, int, int, Sentence | None]


class Reader:
    """The stages that most calls do without are imported on demand, which keeps start-up short."""

    def __init__(self, setup: Setup, people: Iterable[Person], mentions: Iterable[tuple[int, int]] | None):
        self._setup = setup
        self._mentions = None
        if mentions is not None:
            from flipper._mentions import Mentions

            self._mentions = Mentions(mentions)
        self.name_sources = setup.name_sources if setup.options.names else []
        self.asks_outside = bool(setup.analyzer or self.name_sources)
        self.begin(people)
        entries, unlisted = setup.entries, self.document.cast.unlisted
        self._sites = Memo(lambda token: entries.site(token, unlisted)) if unlisted else entries.sites

    def begin(self, people: Iterable[Person] = ()) -> None:
        """Start a document, with nothing known from the one before."""
        setup = self._setup
        options = setup.options
        cast = Cast(setup.pairing, options.to, people, options.keep)
        self.document = Document(options, setup.entries, cast)
        self.outside = OutsideNames(self.name_sources) if self.name_sources else None
        self._focus = None
        if options.only and self._mentions is None:
            from flipper._coreference import Focus

            self._focus = Focus(options.only, setup.entries, resolves_they=len(CHANGED[options.to]) == 1)

    def splitter(self) -> Splitter:
        cues, keep = self._setup.entries.cues, self._setup.keep
        return Splitter(cues["abbreviation"], cues["opener"], keep.glue if keep else ())

    def sentences(self, segments: Iterator[Segment]) -> Iterator[Read]:
        """Doing one stage for many sentences before the next is faster, as it keeps the CPU's caches warm."""
        size = OUTSIDE_BATCH if self.asks_outside else BATCH
        while batch := [self.tokenised(*segment) for segment in list(islice(segments, size))]:
            if self.asks_outside:
                self.ask_outside([sentence for *_, sentence in batch if sentence])
            yield from batch

    def edits(self, sentence: Sentence, origin: int) -> list[Row]:
        """Sentences must come in order, since each leaves evidence for the next."""
        chosen = None
        if self.outside:
            self.outside.mark(sentence)
        if self._mentions:
            chosen = self._mentions.chosen(sentence, origin)
        elif self._focus:
            chosen = self._focus.chosen(sentence)
        apply_rules(self.document, sentence, chosen)
        return sentence.edits

    def notes(self, sentence: Sentence) -> list[Remark]:
        if self.document.options.names:
            for i, name in unknown_names(sentence):
                key = name_key(name)
                if key not in self.document.cast.surnames and self.document.is_first_note(key):
                    sentence.note(
                        i, i, "unknown-name", "may be a first name that the lexicon lacks; pin it to flip it"
                    )
        return sorted(sentence.notes)

    def finish(self, length: int) -> list[str]:
        """What there is to say about the document as a whole."""
        if self._mentions:
            self._mentions.check_within(length)
        missing = self._focus.missing() if self._focus else ()
        return [f"nobody in the text is called {name}" for name in missing]

    def tokenised(self, text: str, owned: tuple[int, int] | None) -> Read:
        start, end = owned or (0, len(text))
        if owned is None or text.isspace():
            return text, start, end, None
        sentence = Sentence(text, self._setup.entries, self._sites)
        if self._setup.keep:
            self._setup.keep.mark(sentence)
        return text, start, end, sentence

    def ask_outside(self, sentences: list[Sentence]) -> None:
        if self._setup.analyzer:
            from flipper._analysis import consult

            consult(
                self._setup.analyzer, sentences, self._setup.entries, about_verbs=self.document.is_neutral
            )
        if self.outside:
            self.outside.fetch(sentences)
