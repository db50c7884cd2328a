"""EPUB 2 and 3: the chapters in reading order, then the tables of contents."""

import posixpath
from urllib.parse import unquote

from flipper.formats._documents import xml
from flipper.formats._documents.archive import Archive, Part
from flipper.formats._documents.html import add_html
from flipper.formats._documents.prose import PARAGRAPH, Prose
from flipper.formats._errors import FormatError

_ENCRYPTION = "META-INF/encryption.xml"


def parts(archive: Archive) -> list[Part]:
    readers = {
        "application/xhtml+xml": _read_page,
        "text/html": _read_page,
        "application/x-dtbncx+xml": _read_ncx,
    }
    found: dict[str, Part] = {}
    for root in xml.elements(archive.read("META-INF/container.xml"), "rootfile"):
        path = root.get("full-path", "")
        if root.get("media-type", "application/oebps-package+xml") != "application/oebps-package+xml":
            continue
        package = archive.read(path)
        order = {entry.get("idref"): i for i, entry in enumerate(xml.elements(package, "itemref"))}
        for item in sorted(
            xml.elements(package, "item"), key=lambda item: order.get(item.get("id"), len(order))
        ):
            href = posixpath.normpath(posixpath.join(posixpath.dirname(path), item.get("href", "")))
            name = href if href in archive else unquote(href)
            # Readers put up with a manifest that lists what is not there, unless it is a chapter.
            if (read := readers.get(item.get("media-type", ""))) and (
                name in archive or item.get("id") in order
            ):
                found.setdefault(name, (name, read))
    if not found:
        raise FormatError("the book lists no chapters; check that the file is an EPUB")
    if _ENCRYPTION in archive:
        locked = xml.elements(archive.read(_ENCRYPTION), "CipherReference")
        if any(unquote(reference.get("URI", "")) in found for reference in locked):
            raise FormatError("its chapters are encrypted (DRM); use a copy that is not")
    return list(found.values())


def _read_page(source: str) -> Prose:
    """As HTML, since many books that readers accept are not well-formed XML."""
    prose = Prose(source, xml.escape)
    add_html(prose, source, 0)
    return prose


def _read_ncx(source: str) -> Prose:
    prose = Prose(source, xml.escape)
    path: list[tuple[str, int]] = []

    def on_close(_namespace: str, tag: str, offset: int) -> None:
        _, start = path.pop()
        if tag == "text" and path and path[-1][0] == "navLabel":
            xml.add_content(prose, start, offset)
            prose.imply(PARAGRAPH)

    xml.walk(source, lambda _namespace, tag, _attributes, offset: path.append((tag, offset)), on_close)
    return prose
