"""Markdown's blocks, as markdown-it reads them: CommonMark with tables, footnotes and mathematics."""

import re
from collections.abc import Iterable
from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from flipper._edits import Edit
from flipper.formats._documents.html import add_html
from flipper.formats._documents.limits import DEEPEST_MARKDOWN, too_deep
from flipper.formats._documents.markdown_inline import Inlines
from flipper.formats._documents.prose import PARAGRAPH, Prose
from flipper.formats._documents.references import escaping

# Between two rules at the top may also be a first paragraph, but that does not open with a key.
_FRONT_MATTER = re.compile(
    r"(?:---[ \t]*[\r\n]+(?=\#|[\w\"' -]+:).*?[\r\n](?:---|\.\.\.)"
    r"|\+\+\+[ \t]*[\r\n].*?[\r\n]\+\+\+)[ \t]*(?![^\r\n])",
    re.DOTALL,
)
_PLAIN_LINE = r"""(?:[^\W\d_]|["'“‘(])[^\n|]*"""
_PLAIN_PARAGRAPH = re.compile(rf"{_PLAIN_LINE}(?:\n{_PLAIN_LINE})*(?=\n\n)")
# All that can be markup anywhere, then what can be at a name's start or end: "1. Al", "Al!" before a link.
_escape = escaping(r"[\\`*_\[\]<>&|~$^{}#@:]|\A[-+=(\d]|!\Z")


class _Parser(MarkdownIt):
    """No link is ever followed or shown, so none needs the time that checking it takes."""

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return True


class _Markdown(Prose):
    def edits(self, edits: Iterable[Edit]) -> list[Edit]:
        """Where words go, as in "*he* or *she*", an empty comment keeps the marks from running together."""
        return [
            replace(edit, new="<!---->") if not edit.new and self.source[edit.start - 1] in "*_~" else edit
            for edit in super().edits(edits)
        ]


def read_markdown(source: str) -> Prose:
    prose = _Markdown(source, _escape)
    parser = _Parser("commonmark", {"maxNesting": DEEPEST_MARKDOWN + 1}).enable(["table", "strikethrough"])
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, allow_blank_lines=False)
    parser.core.ruler.enableOnly(["normalize", "block"])
    parser.block.ruler.before(parser.block.ruler.get_active_rules()[0], "plain_paragraph", _plain_paragraph)

    front_matter = _FRONT_MATTER.match(source)
    body = front_matter.end() if front_matter else 0
    definitions: dict[str, object] = {}
    try:
        tokens = parser.parse(source[body:], definitions)
    except RecursionError:
        raise too_deep(DEEPEST_MARKDOWN) from None
    if any(token.level >= DEEPEST_MARKDOWN for token in tokens):
        raise too_deep(DEEPEST_MARKDOWN)
    lines = [body, *(end.end() for end in re.compile(r"\r\n?|\n").finditer(source, body))]
    _add_blocks(prose, tokens, lines, Inlines(prose, parser, definitions))
    return prose


def _plain_paragraph(state: StateBlock, first: int, _last: int, _silent: bool) -> bool:
    """A short cut past the other rules, which would each look at each line of most of a book."""
    if state.level or not (found := _PLAIN_PARAGRAPH.match(state.src, state.bMarks[first])):
        return False
    state.line = first + found[0].count("\n") + 1
    state.tokens.append(Token("inline", "", 0, map=[first, state.line], content=found[0]))
    return True


def _add_blocks(prose: Prose, tokens: Iterable[Token], lines: list[int], inlines: Inlines) -> None:
    done = 0
    for token in tokens:
        if token.type == "footnote_reference_open" and token.map:
            done = prose.source.index("]:", lines[token.map[0]])
        elif token.type in ("inline", "html_block") and token.map and token.content.strip():
            start, text = _locate(prose.source, token.content, max(done, lines[token.map[0]]))
            done = start + len(text)
            if token.type == "inline":
                inlines.add(text, start)
            else:
                add_html(prose, text, start)
            prose.imply(PARAGRAPH)


def _locate(source: str, content: str, position: int) -> tuple[int, str]:
    """The parser gives a block's line, but not its offset. This finds its start, and its text at the length
    that it has in the source, with blanks for the indents and the > marks between its lines."""
    if source.startswith(content, position):
        return position, content
    pieces: list[str] = []
    start = None
    # A cell has lost the backslash of each \|.
    for line in re.split(r"\n|(?=\|)", content):
        if line := line.strip():
            found = source.index(line, position)
            if start is None:
                start = found
            else:
                pieces.append(
                    source[position:found].replace(">", " ").replace("\r\n", " \n").replace("\r", "\n")
                )
            pieces.append(line)
            position = found + len(line)
    return start or 0, "".join(pieces)
