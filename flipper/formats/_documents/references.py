"""Character references, which HTML, XML, Markdown and WebVTT share: reading them, and writing with them."""

import html
import re
from collections.abc import Callable

from flipper.formats._documents.prose import THING, Prose

_REFERENCE = re.compile(
    r"&(?:#[0-9]{1,8};?|#[xX][0-9A-Fa-f]{1,8};?|[A-Za-z][\w.-]{0,40};|(?:nbsp|amp|quot|lt|gt))"
)
_NAMED = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
# XML has no way at all to write these.
_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def add_text(prose: Prose, text: str, start: int) -> None:
    """Add text that stands at `start` and may hold references. A document's own entities are not expanded."""
    done = 0
    if "&" in text:
        for reference in _REFERENCE.finditer(text):
            first, last = reference.span()
            prose.add(text[done:first], start + done, start + first)
            meaning = html.unescape(reference[0])
            if len(meaning) > 2:
                prose.imply(THING)
            else:
                prose.add(" " if meaning in ("\n", "\r") else meaning, start + first, start + last)
            done = last
    prose.add(text[done:], start + done, start + len(text))


def escaping(special: str) -> Callable[[str], str]:
    """A function that writes whatever matches this pattern as a reference."""
    pattern = re.compile(special)

    def escape(text: str) -> str:
        if text.isascii() and text.isalpha():
            return text
        return pattern.sub(lambda mark: _NAMED.get(mark[0], f"&#{ord(mark[0])};"), _FORBIDDEN.sub("", text))

    return escape
