"""What counts as a word."""

import re

WORD = re.compile(r"[^\W\d_]+")


def words_of(text: str) -> list[str]:
    """Runs of letters in their own case, stop words and all, which is what reproduces the thesis."""
    return WORD.findall(text)
