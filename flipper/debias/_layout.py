"""Tells prose from code and JSON in text that arrives in chunks.

The text is cut into pieces at places that depend on it alone. Everything later sees only whole pieces, which
is why a streamed reply equals the unstreamed one.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from flipper.debias._json_scanner import JsonScanner

LONGEST_PIECE = 300
PROSE, CODE = "p", "c"

_LINE_END = re.compile("\n")
_SENTENCE_END = re.compile(r"""\n|[.!?…]["'”’)\]*_]{0,4}[ \t]""")
_FENCE = re.compile(r"[ \t>]{0,20}(?P<mark>`{3,}(?!.*`)|~{3,}(?!.*~))[ \t]*(?P<language>[\w+#-]*)")
_DATA_LANGUAGES = ("json", "jsonl", "text", "txt", "plaintext", "markdown", "md")
_STATEMENT = re.compile(
    r"""[ \t]*(?: (?:async\ )?def\ \w+\( | class\ \w+[(:] | function\ \w+\( | (?:const|let|var)\ \w+\ =
      | (?:from\ [\w.]+\ )?import\ [\w.]+(?:(?:,|\ as)\ \w+)*;?\s*$
      | for\ \w+(?:,\ \w+)*\ in\ \S+:\s*$
      | [a-z_][\w.\[\]'"]*(?:,\ \w+)*\ [-+*/]?=\ (?![A-Za-z]+\ [a-z]+\ [a-z])
      | [a-z_][\w.]*\(.*\);?\s*$ )""",
    re.VERBOSE,
)
_MORE_CODE = re.compile(r"[ \t]+\S|[})\]]|(?:if|elif|else|for|while|try|except|with)\b.*[:{]\s*$|return\b")
_STRING_OR_COMMENT = re.compile(r""""[^"\n]*"|'[^'\n]*'|(?<!\S)(?:\#|//)\ .*""")


class Piece(NamedTuple):
    """Three strings of one length: the text, what the engine is to read, and each character's zone."""

    text: str
    prose: str
    zones: str


class Layout:
    """`is_about_someone` picks the strings and comments in code that are prose all the same."""

    def __init__(self, is_about_someone: Callable[[str], object]) -> None:
        self._is_about_someone = is_about_someone
        self._pending = ""
        self._start_afresh()

    def pieces(self, chunk: str, *, final: bool) -> Iterator[Piece]:
        """After a final chunk, what follows is a new text."""
        text, start = self._pending + chunk, 0
        while end := self._end(text, start, final=final):
            yield self._read(text[start:end])
            start = end
        self._pending = text[start:]
        if final:
            self._start_afresh()

    def _start_afresh(self) -> None:
        self._at_line_start = True
        self._closer = ""
        """The mark that ends the fenced block at hand."""
        self._language = ""
        self._in_code = self._is_undecided = False
        self._json = JsonScanner()

    def _end(self, text: str, start: int, *, final: bool) -> int:
        limit = start + LONGEST_PIECE
        cut = _SENTENCE_END.search(text, start, limit)
        if cut and (self._in_code or (self._at_line_start and _STATEMENT.match(text, start, cut.end()))):
            cut = _LINE_END.search(text, start, limit)
        if cut:
            return cut.end()
        if len(text) >= limit:
            return text.rfind(" ", limit - 100, limit) + 1 or limit
        return len(text) if final and len(text) > start else 0

    def _read(self, text: str) -> Piece:
        starts_line, self._at_line_start = self._at_line_start, text.endswith("\n")
        if starts_line and self._crosses_fence(text):
            return Piece(text, _blank(len(text)), CODE * len(text))
        if starts_line and text.strip():
            self._classify(text)
        if self._in_code:
            return self._code(text)
        return Piece(text, *self._json.read(text, PROSE))

    def _crosses_fence(self, line: str) -> bool:
        fence = _FENCE.match(line)
        if not fence or (self._closer and (fence["language"] or not fence["mark"].startswith(self._closer))):
            return False
        self._language = fence["language"].lower()
        self._closer = "" if self._closer else fence["mark"]
        self._in_code = bool(self._closer) and self._language not in _DATA_LANGUAGES
        self._is_undecided = bool(self._closer) and not self._language
        self._json = JsonScanner()
        return True

    def _classify(self, line: str) -> None:
        if self._is_undecided:
            self._in_code, self._is_undecided = not re.match(r"""\s*(?:\{|\[\s*(?:[{"]|$))""", line), False
        elif not self._closer and not self._json.is_open:
            self._in_code = bool(_STATEMENT.match(line) or (self._in_code and _MORE_CODE.match(line)))

    def _code(self, text: str) -> Piece:
        prose = _blank(len(text))
        # Models also put letters and stories between bare fences.
        may_be_prose = self._closer and not self._language and not re.search(r"[=;{}<>\\]|\w\(", text)
        spans = [(0, len(text))] if may_be_prose else [m.span() for m in _STRING_OR_COMMENT.finditer(text)]
        for start, end in spans:
            if " " in text[start:end] and self._is_about_someone(text[start:end]):
                prose = prose[:start] + text[start:end] + prose[end:]
        return Piece(text, prose, CODE * len(text))


def _blank(length: int) -> str:
    """White space that also ends the sentences on both sides."""
    return "\n" * length if length < 4 else f"\n{' ' * (length - 3)}\n\n"
