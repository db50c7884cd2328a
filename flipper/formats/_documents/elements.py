"""What HTML's elements mean for the prose: which hide it, and which break it."""

from flipper.formats._documents.limits import DEEPEST_ELEMENT, too_deep
from flipper.formats._documents.prose import PARAGRAPH, THING, Prose

_CODE = frozenset("code kbd math samp tt var".split())
_HIDDEN = _CODE | frozenset("listing pre rp rt script style xmp".split())
_BLOCKS = frozenset(
    """address article aside blockquote body button caption center dd desc details dialog div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr label legend li listing main menu
    nav ol option p pre section select summary table td text textarea th title tr ul xmp""".split()
)
# These may stand inside a sentence, but what they hold is no part of the words beside them.
_EMBEDDED = frozenset("audio canvas embed iframe img input noscript object svg template video".split())
_GAPS = {"br": "\n", **dict.fromkeys(_EMBEDDED, " ")}
_VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())
# The end tag of these may be left out. The next of a kind closes the last, within the same scope.
_CLOSED_BY_THE_NEXT = frozenset("a dd dt li optgroup option p rp rt tbody td th tr".split())
_SCOPES = frozenset("dl ol pre select table ul".split())


class Elements:
    """The elements that are open as a document is read."""

    def __init__(self, prose: Prose) -> None:
        self.hidden = 0
        """How many of them hold something other than prose."""
        self._prose = prose
        self._open: list[str] = []

    def open(self, tag: str) -> None:
        if tag in _CLOSED_BY_THE_NEXT and tag in self._open:
            nearest = next(other for other in reversed(self._open) if other == tag or other in _SCOPES)
            if nearest == tag:
                self.close(tag)
        if tag in _BLOCKS:
            self._prose.imply(PARAGRAPH)
        elif not self.hidden and (meaning := THING if tag in _CODE else _GAPS.get(tag)):
            self._prose.imply(meaning)
        if tag not in _VOID:
            self._open.append(tag)
            self.hidden += tag in _HIDDEN
            if len(self._open) > DEEPEST_ELEMENT:
                raise too_deep(DEEPEST_ELEMENT)

    def close(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._prose.imply(PARAGRAPH)
        elif tag in _EMBEDDED and not self.hidden:
            self._prose.imply(" ")
        if tag in self._open:
            closed = None
            while closed != tag:
                closed = self._open.pop()
                self.hidden -= closed in _HIDDEN
