"""Respells a sentence like the newspaper text that taggers are trained on, keeping track of offsets."""

import re
from dataclasses import dataclass

from flipper._headlines import is_headline

# The engine reads emphasis marks and the > of a quoted e-mail as space, too.
_PIECE = re.compile(r"(?P<space>[\s*_>\ufeff\ufe0f\u200b\u200d\x00]+)|.")
_RESPELLED = {
    **dict.fromkeys("‘’ʼ", "'"),
    **dict.fromkeys("“”«»", '"'),
    **dict.fromkeys("‐‑", "-"),
    **dict.fromkeys("\xad\u200c\u2060", ""),
    "—": " -- ",
    "…": " ... ",
    # Both tokenizers can leave "him/her" in one piece.
    "/": " / ",
}


@dataclass(frozen=True)
class Plain:
    text: str
    offsets: list[int]
    """For each offset into the sentence, its end included, the offset into `text`."""
    has_case: bool
    """False for a headline or a sentence in capitals, where a capital is no sign of a name."""


def plain(sentence: str) -> Plain:
    # A tagger takes every word of a headline for a proper noun.
    has_case = not is_headline(sentence, re.findall(r"[\w'’]+", sentence))
    text = ""
    offsets: list[int] = []
    for piece in _PIECE.finditer(sentence):
        offsets += [len(text)] * len(piece[0])
        new = " " if piece["space"] else _RESPELLED.get(piece[0], piece[0])
        if "\ud800" <= new <= "\udfff":  # an undecodable byte, which spaCy cannot store
            new = "\ufffd"
        # spaCy would make a token of a second space.
        text += (new if has_case else new.lower()).lstrip("" if text[-1:].strip() else " ")
    return Plain(text, [*offsets, len(text)], has_case)
