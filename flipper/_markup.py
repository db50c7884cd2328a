"""Hides what is not prose: URLs, addresses, paths, handles, hashtags, inline code, tags and colour codes."""

import re
from functools import cache

from flipper._entries import Entries

_HINT = re.compile(r"[@#`</\\_=${(.\x1b](?:(?<![(.])|(?<=\.)\w|(?<=\w\())")
# The model reads a run of this letter as one unknown noun, which is the part that a URL plays in a sentence.
_FILLER = "q"


@cache
def _pattern() -> re.Pattern[str]:
    # Each branch that repeats starts behind a look-behind, so it is tried once for a run, not per letter.
    return re.compile(
        r"""
        (?P<blank> (?<![\w:\\%])\\[nrtN] | \x1b\[[\d;]{0,30}[A-Za-z]
          | <!--.{0,500}?--> | </(?!code|pre|kbd)[a-z][\w:-]*>
          | <(?!code|pre|kbd|script|style)[A-Za-z][\w:-]*(?:\s+[\w:-]+\s*=[^<>]*|\s*/)>
          | <(?:[abipqsu]|em|strong|span|div|li|[uo]l|br|h\d|t[dhr])>
          | (?<=\])\([^\s()]*(?:\([^\s()]*\)[^\s()]*)?(?:\ "[^"\n]*")?\) )
      | <(?P<element>code|pre|kbd|script|style)\b.{0,1000}?</(?P=element)>
        # TeX-style quotation marks are not code: ``so'' and `so'.
      | (?<![\w`])(?P<ticks>`{1,3})(?!`)(?:(?!'')[^\n]){1,300}?(?<![\s`])(?P=ticks)(?!`|[A-Za-z]{2})
      | (?<![\w+.-])(?:[A-Za-z][\w+.-]*://|www\.|mailto:)[^\s<>"“”]*[^\s<>"“”.,;:!?)\]'’]
      | (?<![\w.+%'-])\w[\w.+%'-]*@\w+(?:[.-]\w+)*
      | (?<![\w&])[@\#$]\w*[^\W\d]\w*(?:[.-]\w+)*
      | \{\{[^{}\n]*\}\} | \$?\{\w+\}
        # A Windows path may have spaces in it, which a later backslash or an extension gives away.
      | (?<![\w\\])(?:[A-Za-z]:|\\|\.{1,2}|%\w+%)\\(?:[\w.$-]+(?:\ [\w.-]+){0,2}\\)*
          (?:[\w-]+(?:\ [\w-]+){1,2}\.[a-z]\w{1,3}\b|[\w.-]*\w)?
      | (?<![\w/.)-])(?:~|\.{1,2}|[ru])?/[\w.~%][\w.~%?=&\#/-]*[\w/]
      | (?<![\w./\\=-])(?P<joined>[^\W_][\w-]*(?:[./\\=]\w[\w-]*)+(?:/(?!\w))?|[^\W_]+(?:_+[^\W_]+)+)
          (?:(?<=\w)\(\))?
      | (?<!\w)\w+\(\)
        """,
        re.VERBOSE | re.DOTALL,
    )


def masked(text: str, entries: Entries) -> str:
    """The text at the same length, with tags blanked and other non-prose filled in."""
    if not _HINT.search(text):
        return text

    def mask(match: re.Match[str]) -> str:
        if match["joined"] and _is_prose(match[0], entries):
            return match[0]
        return (" " if match["blank"] else _FILLER) * len(match[0])

    return _pattern().sub(mask, text)


def _is_prose(joined: str, entries: Entries) -> bool:
    """Tell "actor/director" and a missing space ("Mr.Lee", "saw her.She") from "src/king/" and "king.py"."""
    if any(mark in joined for mark in "_\\=(") or joined.endswith("/"):
        return False
    if "/" in joined:
        words = joined.split("/")
        gendered = sum(entries.sites[word] is not None for word in words)
        return "." not in joined and (len(words) == 2 or gendered >= 2)
    first, *_, last = joined.split(".")
    if first.lower() in entries.cues["abbreviation"] or all(len(part) == 1 for part in joined.split(".")):
        return True
    return joined.count(".") == 1 and (last.istitle() or last in entries.pronouns or last.isdigit())
