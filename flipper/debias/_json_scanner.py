"""Finds JSON's keys and escapes wherever it starts in a text. A parser would need the end to have arrived."""

import json
import re

KEY = "k"

_OPENING = re.compile(r"""\{(?=\s*(?:"|$))|\[(?=\s*(?:[{\["]|$))""")
_STRUCTURE = re.compile(r"""[{}\[\],:"]|[\s\d.+\-eE]+|true|false|null""")
_IN_STRING = re.compile(r"""\\u[0-9a-fA-F]{4}|\\.?|["\n]""", re.DOTALL)


class JsonScanner:
    """Anything that JSON does not allow ends it, so that a stray bracket in prose costs nothing."""

    def __init__(self) -> None:
        self._brackets: list[str] = []
        self._expects_key = self._in_string = self._is_escaped = False

    @property
    def is_open(self) -> bool:
        return bool(self._brackets)

    def read(self, text: str, zone: str) -> tuple[str, str]:
        """The text with its escapes undone at the same length, and its zones: KEY, or else `zone`."""
        if not self._brackets and not _OPENING.search(text):
            return text, zone * len(text)
        prose, zones = list(text), [zone] * len(text)
        at = int(self._is_escaped)
        self._is_escaped = False
        while at < len(text):
            if self._in_string:
                start, at = at, self._string(text, at, prose)
                if self._expects_key:
                    zones[start:at] = KEY * (at - start)
            elif token := (_STRUCTURE.match if self._brackets else _OPENING.search)(text, at):
                self._structure(token[0])
                at = token.end()
            elif self._brackets:
                self._brackets.clear()
            else:
                break
        return "".join(prose), "".join(zones)

    def _structure(self, token: str) -> None:
        if token in ("{", "["):
            self._brackets.append(token)
        elif token in ("}", "]"):
            self._brackets.pop()
        if token in ("{", "[", ",", ":"):
            self._expects_key = token != ":" and self._brackets[-1] == "{"
        self._in_string = token == '"'

    def _string(self, text: str, at: int, prose: list[str]) -> int:
        for mark in _IN_STRING.finditer(text, at):
            if mark[0] in '"\n':
                self._in_string = False
                if mark[0] == "\n":
                    self._brackets.clear()
                return mark.end()
            self._is_escaped = mark[0] == "\\"
            prose[mark.start() : mark.end()] = _unescaped(mark[0])
        return len(text)


def _unescaped(escape: str) -> str:
    """In "said.\\nHe" the engine must see "He", and in "Jos\\u00e9" it must not see "Jos"."""
    if len(escape) == 6:
        character = json.loads(f'"{escape}"')
        return "q" * 6 if character.isalpha() else (character if character.isprintable() else "").rjust(6)
    return {"\\n": "\n\n", '\\"': ' "'}.get(escape, " " * len(escape))
