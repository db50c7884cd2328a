"""Flips text that arrives in chunks: the engine proposes edits, and correctors have the last word."""

from collections.abc import Callable, Iterable, Sequence

from flipper import Edit
from flipper.debias._layout import PROSE, Layout, Piece
from flipper.debias._passage import Passage, shifted
from flipper.debias._reading import Reading

Corrector = Callable[[Passage], None]

_REMEMBERED = 1000
_BREAK = Piece("\n\n", "\n\n", PROSE * 2)


class Rewriter:
    """`earlier` are whole texts and `left` is the start of this one. Both are only read.

    Where the edits of two readings overlap, the first reading's stands.
    """

    def __init__(
        self,
        readings: Sequence[Reading],
        correctors: Sequence[Corrector],
        *,
        earlier: Iterable[str] = (),
        left: str = "",
        is_about_someone: Callable[[str], object] = lambda _text: False,
    ) -> None:
        self._readings, self._correctors = readings, correctors
        self._layout = Layout(is_about_someone)
        self._window = Piece("", "", "")
        self._window_start = self._done = 0
        self.edits: list[Edit] = []
        """Those made so far, with offsets from the end of `left`."""
        context = [piece for text in earlier for piece in (*self._layout.pieces(text, final=True), _BREAK)]
        self._zero = sum(len(piece.text) for piece in context) + len(left)
        for piece in context:
            self._add(piece)
        self.feed(left)

    def feed(self, chunk: str) -> str:
        return "".join(map(self._add, self._layout.pieces(chunk, final=False)))

    def close(self) -> str:
        rest = "".join(map(self._add, self._layout.pieces("", final=True)))
        return rest + self._add(Piece("", "", ""), final=True)

    def _add(self, piece: Piece, *, final: bool = False) -> str:
        forgotten = max(0, self._done - _REMEMBERED - self._window_start)
        self._window = Piece(*(old[forgotten:] + new for old, new in zip(self._window, piece, strict=True)))
        self._window_start += forgotten
        for reading in self._readings:
            reading.feed(piece.prose, final=final)
        settled = min(reading.settled for reading in self._readings)
        if settled <= self._done:
            return ""
        passage = self._passage(settled, is_last=final)
        for correct in self._correctors:
            correct(passage)
        return self._spliced(passage)

    def _passage(self, end: int, *, is_last: bool) -> Passage:
        base = self._window_start
        passage = Passage(*self._window, self._done - base, end - base, base - self._zero, is_last)
        for reading in self._readings:
            edits, notes = reading.take(end, -base)
            # An edit that spans an undone JSON escape would not fit the text.
            fitting = [
                e for e in edits if e.start >= passage.start and passage.text.startswith(e.old, e.start)
            ]
            passage.edits += [edit for edit in fitting if not passage.edit_at(edit.start, edit.end)]
            passage.notes += notes
        passage.edits.sort(key=lambda edit: edit.start)
        return passage

    def _spliced(self, passage: Passage) -> str:
        at = max(passage.start, -passage.origin)
        pieces = []
        for proposed in passage.edits:
            if edit := _from(proposed, at):
                pieces += [passage.text[at : edit.start], edit.new]
                self.edits.append(shifted(edit, passage.origin))
                at = edit.end
        pieces.append(passage.text[at : passage.end])
        self._done = self._window_start + max(passage.end, at if len(pieces) > 1 else 0)
        return "".join(pieces)


def _from(edit: Edit, start: int) -> Edit | None:
    """The part of an edit that lies from `start` on, if that is all of the change: police|man."""
    cut = start - edit.start
    if cut <= 0:
        return edit
    if cut >= len(edit.old) or edit.old[:cut] != edit.new[:cut]:
        return None
    return Edit(start, edit.end, edit.old[cut:], edit.new[cut:], edit.rule)
