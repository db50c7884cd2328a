"""The one incremental path, on which the command, `flip` and `explain` all run."""

from collections.abc import Callable, Iterable

from flipper._edits import Edit, Note, Row, splice
from flipper._errors import FlipperError
from flipper._people import Person
from flipper._reader import Reader
from flipper._segments import Splitter
from flipper._sentence import Sentence


class Stream:
    """Flips one document piece by piece. Get one from `Flipper.stream`, and use it from one thread."""

    def __init__(
        self,
        reader: Reader,
        context: str,
        on_edit: Callable[[Edit], object] | None,
        on_note: Callable[[Note], object] | None,
    ) -> None:
        self._reader = reader
        self._splitter: Splitter = reader.splitter()
        self._on_edit, self._on_note = on_edit, on_note
        self._is_closed = False
        # Where the next segment starts. The context lies below zero, where nothing is changed or given out.
        self._position = -len(checked_text(context))
        self._given_up_to = 0
        if context:
            self._flip(context, final=False)

    @property
    def people(self) -> tuple[Person, ...]:
        """Those passed in and those found so far, in order of appearance."""
        return self._reader.document.cast.people()

    def feed(self, chunk: str) -> str:
        """Take more text, and give the flipped text of the sentences that it completes."""
        if self._is_closed:
            raise FlipperError("the stream is closed; start another with Flipper.stream()")
        return self._flip(checked_text(chunk), final=False)

    def close(self) -> str:
        """Give the rest of the flipped text."""
        if self._is_closed:
            return ""
        self._is_closed = True
        rest = self._flip("", final=True)
        for message in self._reader.finish(self._position):
            if self._on_note:
                self._on_note(Note(self._position, self._position, "", "not-found", message))
        return rest

    def _flip(self, chunk: str, *, final: bool) -> str:
        pieces = []
        reader = self._reader
        for text, start, end, sentence in reader.sentences(self._splitter.split(chunk, final=final)):
            origin = self._position - start
            self._position += end - start
            edits = reader.edits(sentence, origin) if sentence else []
            if origin < self._given_up_to or end - start < len(text):
                # Cut off what is only there to be read: the context, or text across a forced cut.
                edits, owned = within(edits, max(start, self._given_up_to - origin), end)
                self._given_up_to = origin + owned.stop
                pieces.append(splice(text[: owned.stop], edits)[owned.start :])
            else:
                owned = None
                pieces.append(splice(text, edits) if edits else text)
            if sentence and (self._on_edit or self._on_note):
                self._report(sentence, edits, origin, range(len(text)) if owned is None else owned)
        return "".join(pieces)

    def _report(self, sentence: Sentence, edits: Iterable[Row], origin: int, owned: range) -> None:
        if self._on_edit:
            for start, end, old, new, rule in edits:
                self._on_edit(Edit(origin + start, origin + end, old, new, rule))
        if self._on_note:
            for first, last, rule, message in self._reader.notes(sentence):
                start, end = sentence.start(first), sentence.end(last)
                if start in owned:
                    self._on_note(
                        Note(origin + start, origin + end, sentence.source[start:end], rule, message)
                    )


def within(edits: list[Row], start: int, end: int) -> tuple[list[Row], range]:
    """The edits that begin in a range, and that range stretched to the end of the last of them."""
    edits = [edit for edit in edits if start <= edit[0] < end]
    return edits, range(start, max(start, end, edits[-1][1] if edits else 0))


def checked_text(text: str) -> str:
    if not isinstance(text, str):
        remedy = "decode it first" if isinstance(text, bytes | bytearray) else "pass a str"
        raise FlipperError(f"cannot flip a value of type {type(text).__name__}; {remedy}")
    return text
