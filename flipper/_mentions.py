"""Mention spans from the caller's own coreference system, which take the place of ours."""

from bisect import bisect_left
from collections.abc import Iterable

from flipper._errors import FlipperError
from flipper._sentence import Sentence
from flipper._vocabulary import load_vocabulary

_POSSESSORS = frozenset(["her", "his", "their"])


class Mentions:
    def __init__(self, spans: Iterable[tuple[int, int]]) -> None:
        try:
            self._spans = sorted((int(start), int(end)) for start, end in spans)
        except (TypeError, ValueError):
            raise FlipperError("cannot read the mentions; give pairs of offsets, such as [(0, 4)]") from None
        for start, end in self._spans:
            if not 0 <= start < end:
                raise FlipperError(f"the mention ({start}, {end}) is no span; give a start and a later end")

    def check_within(self, length: int) -> None:
        if (end := max((end for _, end in self._spans), default=0)) > length:
            raise FlipperError(
                f"a mention ends at {end}, past the text's {length} characters; count code points"
            )

    def chosen(self, sentence: Sentence, origin: int) -> set[int]:
        """The tokens that speak of the mentioned people, in a sentence that starts at offset `origin`."""
        first, last = (bisect_left(self._spans, (origin + at, 0)) for at in (0, len(sentence.source)))
        starts = sentence.starts() if first < last else []
        tokens: set[int] = set()
        for start, end in self._spans[first:last]:
            span = range(bisect_left(starts, start - origin), bisect_left(starts, end - origin))
            tokens.update(_own_words(sentence, span))
        return tokens


def _own_words(sentence: Sentence, span: range) -> range:
    """A mention may hold other people, in front ("her brother") or behind ("the man who met her")."""
    first = span.start
    for i in span:
        token = sentence.tokens[i].lower()
        if i < span[-1] and (token in _POSSESSORS or token.endswith(("'s", "’s")) or token in ("'", "’")):
            first = i + 1
        elif i > first and load_vocabulary().is_function_word(token) and not sentence.is_hyphen(i - 1):
            return range(first, i)
    return range(first, span.stop)
