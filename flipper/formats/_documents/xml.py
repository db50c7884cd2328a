"""XML through expat, with offsets. A declared entity is refused, so none is ever expanded or fetched."""

import re
from collections.abc import Callable
from typing import NoReturn
from xml.parsers import expat

from flipper.formats._documents.limits import DEEPEST_ELEMENT
from flipper.formats._documents.prose import Prose
from flipper.formats._documents.references import add_text, escaping
from flipper.formats._errors import FormatError

escape = escaping("[&<>]")
_SPACES = str.maketrans("\r\n", "  ")

# An element's namespace and local name, its attributes, and the offset of the tag.
OnOpen = Callable[[str, str, dict[str, str], int], None]
OnClose = Callable[[str, str, int], None]


def walk(source: str, on_open: OnOpen, on_close: OnClose) -> None:
    # Expat counts bytes, which with ASCII in place of each other character are the source's offsets.
    _parse(source if source.isascii() else re.sub(r"[^\x00-\x7f]", "x", source), on_open, on_close)


def elements(source: str | bytes, name: str) -> list[dict[str, str]]:
    """The attributes of each element with this local name."""
    found: list[dict[str, str]] = []

    def on_open(_namespace: str, tag: str, attributes: dict[str, str], _offset: int) -> None:
        if tag == name:
            found.append(attributes)

    _parse(source, on_open, lambda *_: None)
    return found


def add_content(prose: Prose, tag_start: int, end: int) -> int:
    """Add the text of an element that has no children, and give the offset at which it starts."""
    start = prose.source.index(">", tag_start) + 1
    text = prose.source[start:end]
    if "<" in text:  # Comments are not text, and a name could not be escaped in a CDATA section.
        text = text[: text.index("<")]
    add_text(prose, text.translate(_SPACES), start)
    return start


def _parse(source: str | bytes, on_open: OnOpen, on_close: OnClose) -> None:
    parser = expat.ParserCreate(namespace_separator=" ")
    depth = 0

    def opened(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > DEEPEST_ELEMENT:
            raise FormatError(
                f"its XML is nested more than {DEEPEST_ELEMENT} deep; save it again from its editor"
            )
        namespace, _, tag = name.rpartition(" ")
        on_open(namespace, tag, attributes, parser.CurrentByteIndex)

    def closed(name: str) -> None:
        nonlocal depth
        depth -= 1
        namespace, _, tag = name.rpartition(" ")
        on_close(namespace, tag, parser.CurrentByteIndex)

    def refuse(*_declaration: object) -> NoReturn:
        raise FormatError(
            "its XML declares entities, which are never expanded; save it again from its editor"
        )

    parser.StartElementHandler, parser.EndElementHandler, parser.EntityDeclHandler = opened, closed, refuse
    try:
        parser.Parse(source, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise FormatError(f"broken XML ({error}); save it again from its editor") from None
