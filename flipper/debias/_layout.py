"""Tells prose from code and JSON in text that arrives in chunks.

The text is cut into pieces at places that depend on it alone. Everything later sees only whole pieces, which
is why a streamed reply equals the unstreamed one.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from flipper.debias._json_scanner import KEY, JsonScanner

LONGEST_PIECE = 300
PROSE, CODE = "p", "c"

_LINE_END = re.compile("\n")
_SENTENCE_END = re.compile(r"""\n|[.!?…]["'”’)\]*_]{0,4}[ \t]""")
_FENCE = re.compile(r"[ \t>]{0,20}(?P<mark>`{3,}(?!.*`)|~{3,}(?!.*~))[ \t]*(?P<language>[\w+#-]*)")
# Fenced blocks that hold prose, which the engine can tell from the markup around it.
_DOCUMENTS = "json jsonl yaml yml text txt plaintext markdown md html xml latex tex".split()
_STATEMENT = re.compile(
    r"""(?![^"'\#\n]*\ [a-z]+[.!?]\s*$)[ \t]*
      (?: (?:async\ )?def\ \w+\( | class\ \w+[(:] | function\ \w+\( | (?:const|let|var)\ \w+\ =
      | (?:from\ [\w.]+\ )?import\ [\w.]+(?:(?:,|\ as)\ \w+)*;?\s*$
      | for\ \w+(?:,\ \w+)*\ in\ \S+:\s*$
      | [a-z_][\w.\[\]'"]*(?:,\ \w+)*\ [-+*/]?=\ (?![A-Za-z]+\ [a-z]+\ [a-z])
      | [a-z_][\w.]*\(.*\);?\s*$
      | [\w<>\[\]., ]+\ =\ .*;\s*$ | [\w.\#][\w.\#<>(), ]*\ \{\s*$
      | SELECT\ .*(?:\ FROM\ |,)|INSERT\ INTO\ |CREATE\ TABLE\ |DELETE\ FROM\ |UPDATE\ \w+\ SET\  )""",
    re.VERBOSE,
)
_MORE_CODE = re.compile(
    r"""[ \t]+(?![-*•]\ |\d+[.)]\ )\S | [})\]] | return\b | (?:FROM|WHERE|JOIN|AND|ORDER|GROUP|VALUES)\b
      | (?:if|elif|else|for|while|try|except|with)\b.*[:{]\s*$""",
    re.VERBOSE,
)
_YAML_KEY = re.compile(r"[ \t]*(?:- )?[a-z_][\w-]*:\s")
# Models also put letters, stories and data between fences that name no language.
_START_OF_A_DOCUMENT = re.compile(
    rf"""\s*(?:[{{<]|\[\s*(?:[{{"]|$)|[#*"“ ]*[A-Z][^=;{{}}]*$|{_YAML_KEY.pattern})"""
)
_STRING_OR_COMMENT = re.compile(r""""[^"\n]*"|'[^'\n]*'|(?<!\S)(?:\#|//|--|/?\*+)\ .*""")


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
        self._in_code = self._is_program = self._is_undecided = False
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
        prose, zones = self._json.read(text, PROSE)
        may_be_yaml = starts_line and self._closer and self._language in ("yaml", "yml", "")
        key = _YAML_KEY.match(text) if may_be_yaml else None
        return Piece(text, prose, KEY * key.end() + zones[key.end() :] if key else zones)

    def _crosses_fence(self, line: str) -> bool:
        fence = _FENCE.match(line)
        if not fence or (self._closer and (fence["language"] or not fence["mark"].startswith(self._closer))):
            return False
        self._language = fence["language"].lower()
        self._closer = "" if self._closer else fence["mark"]
        self._in_code = self._is_program = bool(self._closer) and self._language not in _DOCUMENTS
        self._is_undecided = bool(self._closer) and not self._language
        self._json = JsonScanner()
        return True

    def _classify(self, line: str) -> None:
        is_statement = bool(_STATEMENT.match(line))
        if self._is_undecided:
            self._is_undecided = False
            self._in_code = self._is_program = is_statement or not _START_OF_A_DOCUMENT.match(line)
        elif not self._is_program and not self._json.is_open:
            self._in_code = is_statement or (self._in_code and bool(_MORE_CODE.match(line)))

    def _code(self, text: str) -> Piece:
        prose = _blank(len(text))
        for found in _STRING_OR_COMMENT.finditer(text):
            if " " in found[0] and self._is_about_someone(found[0]):
                prose = prose[: found.start()] + found[0] + prose[found.end() :]
        return Piece(text, prose, CODE * len(text))


def _blank(length: int) -> str:
    """White space that also ends the sentences on both sides."""
    return "\n" * length if length < 4 else f"\n{' ' * (length - 3)}\n\n"
