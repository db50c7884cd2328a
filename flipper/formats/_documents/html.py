"""HTML and XHTML, through the standard library's parser, which expands and fetches no entities."""

import re
from html.parser import HTMLParser

from flipper.formats._documents.elements import Elements
from flipper.formats._documents.prose import Prose
from flipper.formats._documents.references import add_text, escaping

_SPACES = str.maketrans("\r\n\t", "   ")
# The code of a template, and a DOCTYPE's own declarations, which the parser would take for text.
_NOT_TEXT = re.compile(
    r"\{%[^{}]{0,500}%\}|<\?php(?:(?!<\?php).)*?\?>|\A(?:<\?xml[^>]*>)?\s*<!DOCTYPE[^<>\[]*\[.*?\]\s*>",
    re.DOTALL,
)


def read_html(source: str) -> Prose:
    # A page that is all ASCII may declare any encoding, or none, and a reference is right in them all.
    is_unicode = not source.isascii() or "utf-8" in source[:1024].lower()
    prose = Prose(source, escaping("[&<>]" if is_unicode else r"[&<>\x80-\U0010ffff]"))
    add_html(prose, source, 0)
    return prose


def add_html(prose: Prose, text: str, start: int) -> None:
    """Add the prose of HTML that stands at `start` in the source."""
    _Parser(prose, _NOT_TEXT.sub(lambda found: " " * len(found[0]), text).translate(_SPACES), start).run()


class _Parser(HTMLParser):
    """It is given one long line, so that its column is an offset."""

    def __init__(self, prose: Prose, text: str, start: int) -> None:
        super().__init__()
        self._prose, self._text, self._start = prose, text, start
        self._elements = Elements(prose)

    def run(self) -> None:
        # Without references, text arrives at its own length. And a browser takes "<![" for the start of a
        # comment, where some Pythons raise an error.
        self.feed(re.sub(r"<!\[(?!CDATA\[)", "<!_", self._text).replace("&", "_"))
        # What is left is a tag or comment that never ends. `close` would take quadratic time over it.

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == "a" and self._text.endswith("</a>", 0, self.getpos()[1]):
            self._prose.imply("\n")  # The links of a menu are set apart by style alone.
        self._elements.open(tag)

    def handle_endtag(self, tag: str) -> None:
        self._elements.close(tag)

    def handle_data(self, data: str) -> None:
        if not self._elements.hidden:
            offset = self.getpos()[1]
            add_text(self._prose, self._text[offset : offset + len(data)], self._start + offset)
