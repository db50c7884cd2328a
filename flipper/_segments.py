"""Cuts a stream into sentences, at places that depend on the text alone and never on its chunks.

Rules see one segment at a time, so this is what makes the output independent of chunk boundaries.
"""

import re
from collections.abc import Collection, Iterator
from string import ascii_letters

from flipper._headlines import RUNNING_TEXT

LONGEST = 1500
"""A sentence is cut after this many characters, which bounds memory and keeps time linear."""
_OVERLAP = 250
_CLOSER_LENGTH = 80

# The text, and the range of it that this segment owns. The rest is context around a forced cut.
# In a code block the range is None.
Segment = tuple[str, tuple[int, int] | None]

_CUT = re.compile(
    r"""[.!?…\n](?:
        (?<!\n) ["'”’)\]*_]{0,4} (?:\r?\n|[ \t\xa0])
      | (?<=\n) (?=[ \t>]{0,20}(?:
            \r?\n                                       # a blank line
          | [-*+•]\ | \d{1,3}[.)]\ | \#{1,6}\ | \|      # a list item, heading or table row
          | ```|~~~
          | [\[(]?\d\d?[:/]\d\d | <\w{1,20}>\           # a chat line's time or nickname
          | (?P<label>\w{1,20})(?:\ [A-Z]\w{1,20})?:\s  # a speaker or a mail header
          | ["“‘']?(?P<first>[A-Z][a-z]{0,15})[\s,'’-]
        )))""",
    re.VERBOSE,
)
_FENCE = re.compile(r"\ufeff?[ \t>]{0,20}(`{3,20}(?![^\n]*`)|~~~(?!~))")
_UNCLOSED = re.compile(r"<[A-Za-z!][^<>]*\Z")


class Splitter:
    """`glue` holds lower-case endings after which a sentence never ends: the start of a kept phrase."""

    def __init__(self, abbreviations: Collection[str], openers: Collection[str], glue: tuple[str, ...] = ()):
        self._abbreviations = abbreviations
        self._openers = openers
        self._glue = glue
        self._pending = ""
        self._left = ""
        self._at_line_start = True
        self._closer: re.Pattern[str] | None = None

    def split(self, chunk: str, *, final: bool = False) -> Iterator[Segment]:
        text = self._pending + chunk
        guarded = "`" in text or "<" in text or "~~~" in text or bool(self._glue)
        start = 0
        while start < len(text):
            if self._closer:
                end = self._code_end(self._closer, text, start, final=final)
                if end <= start:
                    break
                yield text[start:end], None
            elif not (end := self._sentence_end(text, start, guarded=guarded)) and (
                not final and len(text) - start < LONGEST + _OVERLAP
            ):
                break
            elif guarded and (fence := self._fence(text, start, end or start + LONGEST)):
                end = fence
                yield text[start:end], None
            elif end and not self._left:
                yield text[start:end], (0, end - start)
            else:
                segment, end = self._overlapping(text, start, end)
                yield segment
            start = end
        if start:
            self._at_line_start = text[start - 1] == "\n"
        self._pending = text[start:]

    def whole(self, text: str) -> list[Segment]:
        """The segments of a complete text, which has nothing to do with any other."""
        if len(text) <= LONGEST and not _CUT.search(text) and "```" not in text and "~~~" not in text:
            return [(text, (0, len(text)))] if text else []
        return list(Splitter(self._abbreviations, self._openers, self._glue).split(text, final=True))

    def _sentence_end(self, text: str, start: int, *, guarded: bool) -> int:
        """Where the sentence that begins at `start` ends, or 0 if it does not end in sight."""
        position = start
        while cut := _CUT.search(text, position, start + LONGEST):
            mark, position = cut.span()
            if text[mark] == ".":
                tail = text[max(start, mark - 8) : mark]
                word = tail[len(tail.rstrip(ascii_letters)) :]
                if len(word) == 1 or word.lower() in self._abbreviations:
                    position = mark + 1
                    continue
            elif cut.lastgroup:
                word = cut[cut.lastgroup]
                opens = word.istitle() and (word.lower() in self._openers or _is_heading(text[start:mark]))
                if not opens and (cut.lastgroup == "first" or _is_wrapped_prose(text[start:mark])):
                    continue
            if not guarded or not self._is_held(text[start:position], after_line=text[mark] == "\n"):
                return position
        return 0

    def _is_held(self, sentence: str, *, after_line: bool) -> bool:
        """Whether the sentence stops inside inline code, an HTML tag or a kept phrase."""
        if after_line:
            return False
        in_code = sentence.rpartition("\n")[2].replace("``", "").count("`") % 2 == 1
        return in_code or bool(_UNCLOSED.search(sentence)) or sentence.rstrip().lower().endswith(self._glue)

    def _fence(self, text: str, start: int, end: int) -> int:
        """Enter a code block if one opens at `start`; give the end of its fence, or 0."""
        fence = _FENCE.match(text, start, end)
        if not fence or not (text[start - 1] == "\n" if start else self._at_line_start):
            return 0
        self._closer = re.compile(rf"\n[ \t>]{{0,20}}{fence[1]}{fence[1][0]}{{0,20}}[ \t]{{0,10}}\r?\n")
        self._left = ""
        return fence.end()

    def _code_end(self, closer: re.Pattern[str], text: str, start: int, *, final: bool) -> int:
        if fence := closer.search(text, start):
            self._closer = None
            return fence.end()
        if final:
            return len(text)
        last_line = text.rfind("\n", max(start, len(text) - _CLOSER_LENGTH))
        return len(text) if last_line < 0 else last_line

    def _overlapping(self, text: str, start: int, end: int) -> tuple[Segment, int]:
        """A segment beside a forced cut, which reads across the cut so that no word loses its context."""
        left, right, self._left = self._left, "", ""
        if not end and len(text) - start <= LONGEST:
            end = len(text)
        elif not end:
            limit = start + LONGEST
            end = max(text.rfind(space, limit - 100, limit) for space in " \n\t") + 1 or limit
            right = text[end : end + _OVERLAP]
            self._left = text[end - _OVERLAP : end]
        return (left + text[start:end] + right, (len(left), len(left) + end - start)), end


def _is_heading(before: str) -> bool:
    """Whether all that came before is one line of four or more words in Title Case or capitals."""
    line = before.strip()
    return line[:1].isupper() and line.count(" ") >= 3 and "\n" not in line and not RUNNING_TEXT.search(line)


def _is_wrapped_prose(before: str) -> bool:
    """Whether a line is as full as wrapped prose, where "her\\nreply: ..." does not introduce a speaker."""
    line = before.rpartition("\n")[2]
    return ":" not in line and (len(line) > 55 or "\n" in before.lstrip())
