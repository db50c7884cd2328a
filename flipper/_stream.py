"""The one incremental path, on which the command, `flip` and `explain` all run."""

from collections.abc import Callable, Iterable

from flipper._document import Document
from flipper._edits import Edit, Note, Row, splice
from flipper._entries import load_entries
from flipper._errors import FlipperError
from flipper._keep import Keep
from flipper._options import CHANGED, Options
from flipper._pairing import Pairing
from flipper._people import Cast, Person
from flipper._rules import apply_rules
from flipper._rules.names import note_unknown_names
from flipper._segments import Splitter
from flipper._sentence import Sentence
from flipper._tables import Memo


class Setup:
    """What all the streams of one Flipper share. Nothing in it changes."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.entries = load_entries(options.lexicon.release)
        self.pairing = Pairing(self.entries.names, options.seed, options.name_map, CHANGED[options.to])
        self.keep = Keep(options.keep) if options.keep else None


class Stream:
    """Flips one document piece by piece. Get one from `Flipper.stream`, and use it from one thread."""

    def __init__(
        self,
        setup: Setup,
        people: Iterable[Person],
        context: str,
        on_edit: Callable[[Edit], object] | None,
        on_note: Callable[[Note], object] | None,
    ) -> None:
        options, entries = setup.options, setup.entries
        cast = Cast(setup.pairing, CHANGED[options.to], people, options.keep)
        self._document = Document(options, entries, cast)
        self._keep = setup.keep
        self._sites = Memo(lambda token: entries.site(token, cast.unlisted)) if cast.unlisted else entries.sites
        self._splitter = Splitter(
            entries.cues["abbreviation"], entries.cues["opener"], setup.keep.glue if setup.keep else ()
        )
        self._on_edit, self._on_note = on_edit, on_note
        self._is_closed = False
        # Where the next segment starts. The context lies below zero, where nothing is changed or given out.
        self._position = -len(_checked(context))
        self._edited_up_to = 0
        if context:
            self._flip(context, final=False)

    @property
    def people(self) -> tuple[Person, ...]:
        """Those passed in and those found so far, in order of appearance."""
        return self._document.cast.people()

    def feed(self, chunk: str) -> str:
        """Take more text, and give the flipped text of the sentences that it completes."""
        if self._is_closed:
            raise FlipperError("the stream is closed; start another with Flipper.stream()")
        return self._flip(_checked(chunk), final=False)

    def close(self) -> str:
        """Give the rest of the flipped text."""
        self._is_closed = True
        return self._flip("", final=True)

    def _flip(self, chunk: str, *, final: bool) -> str:
        pieces = []
        document = self._document
        for text, owned in self._splitter.split(chunk, final=final):
            start, end = owned or (0, len(text))
            origin = self._position - start
            self._position += end - start
            edits: list[Row] = []
            sentence = None
            if owned and not text.isspace():
                sentence = Sentence(text, document.entries, self._sites)
                if self._keep:
                    self._keep.mark(sentence)
                document.number += 1
                apply_rules(document, sentence)
                document.previous = sentence
                edits = sentence.edits
            if origin < self._edited_up_to or end - start < len(text):
                # Part of the segment is only there to be read: it is context, or lies across a forced cut.
                start = max(start, self._edited_up_to - origin)
                edits = [edit for edit in edits if start <= edit[0] < end]
                end = max(start, end, edits[-1][1] if edits else 0)
                self._edited_up_to = origin + end
                text = text[:end]
                pieces.append(splice(text, edits)[start:])
            else:
                pieces.append(splice(text, edits) if edits else text)
            if self._on_edit:
                for first, last, old, new, rule in edits:
                    self._on_edit(Edit(origin + first, origin + last, old, new, rule))
            if self._on_note and sentence:
                self._report_notes(self._on_note, sentence, origin, range(start, end))
        return "".join(pieces)

    def _report_notes(self, report: Callable[[Note], object], sentence: Sentence, origin: int, owned: range) -> None:
        if self._document.options.names:
            note_unknown_names(self._document, sentence)
        for first, last, _, rule, message in sorted(sentence.notes):
            start, end = sentence.start(first), sentence.end(last)
            if start in owned:
                report(Note(origin + start, origin + end, sentence.source[start:end], rule, message))


def _checked(text: str) -> str:
    if not isinstance(text, str):
        remedy = "decode it first" if isinstance(text, bytes | bytearray) else "pass a str"
        raise FlipperError(f"cannot flip a value of type {type(text).__name__}; {remedy}")
    return text
