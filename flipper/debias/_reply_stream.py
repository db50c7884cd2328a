"""The public handle on one reply's way back."""

from collections.abc import Callable

from flipper import FlipperError
from flipper.debias._rewriter import Rewriter
from flipper.debias._turns import Turn, inverted


class ReplyStream:
    """Flips one reply back, piece by piece. Get one from `State.stream`, and use it from one thread."""

    def __init__(self, start: Callable[[str], Rewriter] | None, on_close: Callable[[Turn], object]) -> None:
        self._start, self._on_close = start, on_close
        self._rewriter: Rewriter | None = None
        self._given: list[str] | None = []

    def feed(self, chunk: str) -> str:
        """Take more of the model's text, and give the user's text for the sentences that it completes."""
        if self._given is None:
            raise FlipperError("the stream is closed; start another with State.stream()")
        if not isinstance(chunk, str):
            raise FlipperError(f"cannot flip a value of type {type(chunk).__name__} back; pass a str")
        if chunk and self._start and not self._rewriter:
            self._rewriter = self._start(chunk[0])
        self._given.append(self._rewriter.feed(chunk) if self._rewriter else chunk)
        return self._given[-1]

    def close(self) -> str:
        """Give the rest."""
        if self._given is None:
            return ""
        rest = self._rewriter.close() if self._rewriter else ""
        given, self._given = self._given, None
        edits = inverted(self._rewriter.edits) if self._rewriter else ()
        self._on_close(Turn("assistant", "".join(given) + rest, edits))
        return rest
