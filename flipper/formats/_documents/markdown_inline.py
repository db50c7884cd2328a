"""The prose inside a Markdown block. markdown-it keeps no offsets, so its rules are watched at work."""

import re
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from flipper.formats._documents.elements import Elements
from flipper.formats._documents.limits import DEEPEST_MARKDOWN, too_deep
from flipper.formats._documents.prose import THING, Prose, Rider
from flipper.formats._documents.references import add_text

_Rule = Callable[[StateInline, bool], bool]

_THINGS = ("backticks", "autolink", "math_inline")
_WATCHED = (
    *_THINGS,
    "emphasis",
    "strikethrough",
    "link",
    "image",
    "footnote_ref",
    "html_inline",
    "escape",
    "entity",
)
# The commonest markup in its simplest forms, for which the parser is not needed, and then any other.
_MARKUP = re.compile(
    r"""(?=[\\`*_~\[<&$!])(?:
        (?P<emphasis> (?<![\w*])[*_]{1,3}(?=[^\W_]) | (?<=[^\s*_])[*_]{1,3}(?![\w*]) )
      | (?P<backticks> `[^`]+`(?!`) )
      | (?P<link> \[[^\\`*_~\[\]<&$^]+ (?P<target>\]\([\w./\#:?=%-]*\)) )
      | (?P<other> !\[|[^!] ))""",
    re.VERBOSE,
)
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)")
# A task's box, the kind of an alert, and a heading's {#id}.
_NOT_PROSE = re.compile(r"\A\[(?:[ xX]|![A-Za-z]+)\]|\{[#.:][^{}\n]*\}\Z")


class Inlines:
    def __init__(self, prose: Prose, parser: MarkdownIt, definitions: dict[str, Any]) -> None:
        self._prose, self._parser, self._definitions = prose, parser, definitions
        self._text, self._start = "", 0
        self._marks: list[tuple[int, int, str]] = []
        # An image's description is parsed as a text of its own, which starts here in the block.
        self._shift = 0
        ruler = parser.inline.ruler
        for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
            if name in _WATCHED:
                ruler.at(name, self._watched(name, rule))
        parser.inline.ruler2.enableOnly([])

    def add(self, text: str, start: int) -> None:
        """Add the prose of a block's text, which stands at `start` in the source."""
        if text[0] == "[" or text[-1] == "}":
            text = _NOT_PROSE.sub(lambda found: self._blanked(found, text), text)
        self._text, self._start, self._marks = text, start, []
        self._find_marks()
        prose, elements, done = self._prose, Elements(self._prose), 0
        for first, last, rule in sorted(self._marks):
            if not elements.hidden:
                self._add_lines(done, first)
            done = last
            if rule == "html_inline" and (tag := _TAG.match(text, first)):
                if not tag[1]:
                    elements.open(tag[2].lower())
                if tag[1] or text[last - 2] == "/":
                    elements.close(tag[2].lower())
            elif elements.hidden:
                continue
            elif rule in _THINGS:
                prose.imply(THING)
            elif rule == "entity":
                add_text(prose, text[first:last], start + first)
            elif rule == "escape":
                done = first + 1
        if not elements.hidden:
            self._add_lines(done, len(text))

    def _find_marks(self) -> None:
        for found in _MARKUP.finditer(self._text):
            if found.lastgroup == "other":
                _check_brackets(self._text)
                self._marks = []
                self._parser.inline.parse(self._text, self._parser, self._definitions, [])
                return
            if found.lastgroup == "link":
                self._marks += (found.start(), found.start() + 1, "link"), (*found.span("target"), "link")
            else:
                self._marks.append((*found.span(), found.lastgroup or ""))

    @staticmethod
    def _blanked(found: re.Match[str], text: str) -> str:
        is_link = text.startswith(("(", "["), found.end())
        return found[0] if is_link else " " * len(found[0])

    def _add_lines(self, first: int, last: int) -> None:
        text, start = self._text[first:last], self._start + first
        if "\n " not in text and " \n" not in text:
            self._prose.add(text, start, start + len(text))
            return
        # The blanks stand for marks that no edit may take with it.
        for piece in re.split(r"( ?\n *)", text):
            if "\n" in piece:
                self._prose.imply("\n")
            else:
                self._prose.add(piece, start, start + len(piece))
            start += len(piece)

    def _watched(self, name: str, rule: _Rule) -> _Rule:
        def watch(state: StateInline, silent: bool) -> bool:
            if silent:
                return rule(state, silent)
            first, shift, tokens = state.pos, self._shift, len(state.tokens)
            if name == "image":
                self._shift += first + len("![")
            matched = rule(state, silent)
            self._shift = shift
            if matched:
                self._mark(name, state, first, made_tokens=len(state.tokens) > tokens)
            return matched

        return watch

    def _mark(self, name: str, state: StateInline, first: int, *, made_tokens: bool) -> None:
        shift, last = self._shift, state.pos
        if name in ("link", "image"):
            bracket = first + (name == "image")
            closing = state.md.helpers.parseLinkLabel(state, bracket)
            self._marks.append((shift + first, shift + bracket + 1, name))
            if state.src[closing:last] in ("]", "][]"):
                self._keep_reference(shift + bracket, shift + closing, is_collapsed=last > closing + 1)
            first = closing
        elif name == "emphasis":
            run = state.delimiters[-1]
            if not (run.open or run.close):
                return  # snake_case, 2 * 3
        elif not made_tokens or (name == "escape" and state.src[first + 1].isalnum()):
            return  # a backtick without a partner, or the backslash of C:\king
        self._marks.append((shift + first, shift + last, name))

    def _keep_reference(self, bracket: int, closing: int, *, is_collapsed: bool) -> None:
        """The words of [her book] also name its definition, so once changed it is [his book][her book]."""
        label = " ".join(self._text[bracket + 1 : closing].split())
        start, end = self._start + bracket, self._start + closing
        markup = label if is_collapsed else f"[{label}]"
        self._prose.riders.append(Rider(start, end, end + 1 + is_collapsed, markup, lambda _edit: True))


def _check_brackets(text: str) -> None:
    """The parser tries each open bracket against all that lie within it."""
    steps = (1 if bracket == "[" else -1 for bracket in re.findall(r"[][]", text))
    if (
        text.count("[") > DEEPEST_MARKDOWN
        and max(accumulate(steps, lambda depth, step: max(depth + step, 0))) > DEEPEST_MARKDOWN
    ):
        raise too_deep(DEEPEST_MARKDOWN)
