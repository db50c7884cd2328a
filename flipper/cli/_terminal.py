"""What is safe and fitting to show on a terminal."""

import os
import re

# Control characters other than tab, line separators, the marks that reorder text, and the lone surrogates
# that stand for undecodable bytes in a file's name. Compiled on first use, to keep start-up short.
_UNPRINTABLE = r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def printable(text: str) -> str:
    """The text on one line, with whatever could drive a terminal spelled out as in Python."""
    return re.sub(_UNPRINTABLE, lambda match: ascii(match[0])[1:-1], text)


def shows_colour() -> bool:
    return os.isatty(1) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
