"""The reader for each format."""

from collections.abc import Callable
from importlib import import_module

from flipper.formats._documents.archive import Archive, Part
from flipper.formats._documents.prose import Prose

_MODULES = {"srt": "subtitles", "vtt": "subtitles"}


def read_markup(kind: str, source: str) -> Prose:
    read: Callable[[str], Prose] = getattr(
        import_module(f"{__package__}.{_MODULES.get(kind, kind)}"), f"read_{kind}"
    )
    return read(source)


def parts_of(kind: str, archive: Archive) -> list[Part]:
    """The members that hold prose, in reading order."""
    parts: list[Part] = import_module(f"{__package__}.{kind}").parts(archive)
    return parts
