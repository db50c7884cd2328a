"""Word documents: the body, then notes, headers, footers, comments and diagrams."""

import re
from collections.abc import Callable
from functools import partial

from flipper._edits import Edit
from flipper.formats._documents import xml
from flipper.formats._documents.archive import Archive, Part
from flipper.formats._documents.prose import PARAGRAPH, THING, Prose, Rider
from flipper.formats._errors import FormatError

# The ends of their content types, in reading order.
_KINDS = (
    ".main+xml", ".footnotes+xml", ".endnotes+xml", ".header+xml", ".footer+xml", ".comments+xml",
    ".diagramData+xml", ".diagramDrawing+xml",
)  # fmt: skip
# Text is in these, in the transitional and the strict edition. Equations have a namespace of their own.
_NAMESPACES = ("wordprocessingml/2006/main", "wordprocessingml/main", "drawingml/2006/main", "drawingml/main")
_MEANINGS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# The styles that Word, LibreOffice and pandoc give to code. Any imported text file is "PreformattedText".
_CODE_STYLE = re.compile(r"(?i)(source|html|inline)?code(char|block)?|verbatimchar|sourcetext|htmlkeyboard")
# The old place of a tracked move holds ordinary text elements, and a deletion may hold tabs and breaks.
_REMOVED = ("del", "moveFrom")
_PRESERVE = "http://www.w3.org/XML/1998/namespace space"


def parts(archive: Archive) -> list[Part]:
    listing = archive.read("[Content_Types].xml")
    types = {
        entry.get("PartName", "").lstrip("/"): entry.get("ContentType", "")
        for entry in xml.elements(listing, "Override")
    }
    # The body's type may be given as the default for .xml, and then only the package's relationships name it.
    for relationship in xml.elements(archive.read("_rels/.rels"), "Relationship"):
        if relationship.get("Type", "").endswith("/officeDocument"):
            types.setdefault(relationship.get("Target", "").lstrip("/"), "word.main+xml")
    if not any(
        "word" in kind and kind.endswith(_KINDS[0]) and name in archive for name, kind in types.items()
    ):
        raise FormatError("the archive holds no Word document; check that the file is a .docx")
    return [
        (name, _read)
        for end in _KINDS
        for name in sorted(types)
        if types[name].endswith(end) and name in archive
    ]


def _read(source: str) -> Prose:
    reader = _Reader(source)
    xml.walk(source, reader.open, reader.close)
    reader.prose.riders.sort(key=lambda rider: rider.start)
    return reader.prose


class _Reader:
    def __init__(self, source: str) -> None:
        self.prose = Prose(source, xml.escape)
        # What each open paragraph will add. A text box lies inside one, and must not cut its sentence.
        self._paragraphs: list[list[Callable[[], object]]] = []
        self._open: list[tuple[str, int]] = []
        # For each open paragraph and run, whether its style is one for code.
        self._code = [False]
        self._keeps_spaces = False
        self._removed = 0

    def open(self, namespace: str, tag: str, attributes: dict[str, str], offset: int) -> None:
        if not namespace.endswith(_NAMESPACES):
            return
        if tag in ("p", "r"):
            self._code.append(self._code[-1])
            if tag == "p":
                self._paragraphs.append([])
        elif tag in _REMOVED:
            self._removed += 1
        elif tag == "t":
            self._keeps_spaces = attributes.get(_PRESERVE) is not None or "drawingml" in namespace
        elif tag in ("pStyle", "rStyle"):
            # A style elsewhere is that of the paragraph's mark, or one that a tracked change replaced.
            if len(self._open) > 1 and self._open[-2][0] == tag[0]:
                self._code[-1] |= bool(_CODE_STYLE.fullmatch(attributes.get(f"{namespace} val", "")))
        elif tag in _MEANINGS and self._paragraphs and not self._removed and self._open[-1][0] in ("r", "p"):
            self._paragraphs[-1].append(partial(self.prose.imply, _MEANINGS[tag]))
        self._open.append((tag, offset))

    def close(self, namespace: str, tag: str, offset: int) -> None:
        if not namespace.endswith(_NAMESPACES):
            return
        _, start = self._open.pop()
        if tag in ("p", "r"):
            self._code.pop()
        if tag == "p":
            for add in self._paragraphs.pop():
                add()
            self.prose.imply(PARAGRAPH)
        elif tag in _REMOVED:
            self._removed -= 1
        elif tag == "t" and self._paragraphs and not self._removed:
            self._paragraphs[-1].append(
                partial(self.prose.imply, THING)
                if self._code[-1]
                else partial(self._add_text, start, offset, keeps_spaces=self._keeps_spaces)
            )

    def _add_text(self, tag_start: int, end: int, *, keeps_spaces: bool) -> None:
        start = xml.add_content(self.prose, tag_start, end)
        if not keeps_spaces:
            self.prose.riders.append(Rider(start, end, start - 1, ' xml:space="preserve"', _may_bare_a_space))


def _may_bare_a_space(edit: Edit) -> bool:
    """Word drops a space at either end of a run, unless it is told not to."""
    return not edit.new or edit.new != edit.new.strip()
