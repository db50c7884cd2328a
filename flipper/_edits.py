"""Edits and notes, and the one function that changes text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from flipper._errors import FlipperError

# An Edit's or a Note's fields as a plain tuple. Rules make millions of these and most are never shown.
Row = tuple[int, int, str, str, str]


@dataclass(frozen=True, slots=True)
class Edit:
    """`source[start:end]` was `old` and became `new`. Offsets count code points."""

    start: int
    end: int
    old: str
    new: str
    rule: str


@dataclass(frozen=True, slots=True)
class Note:
    """`source[start:end]`, which reads `text`, was left alone or is doubtful; `message` says why."""

    start: int
    end: int
    text: str
    rule: str
    message: str


def splice(text: str, edits: Iterable[Row]) -> str:
    """Apply ordered, disjoint edits."""
    pieces = []
    done = 0
    for start, end, _, new, _ in edits:
        pieces.append(text[done:start])
        pieces.append(new)
        done = end
    pieces.append(text[done:])
    return "".join(pieces)


def restore(text: str, edits: Iterable[Edit]) -> str:
    """Undo `edits` in the flipped `text`, giving back the source exactly.

    Raises FlipperError if some edit's replacement is not where the edit put it.
    """
    if not isinstance(text, str) or not isinstance(edits, Iterable):
        raise FlipperError("restore takes the flipped text and its edits; pass result.text and result.edits")
    return splice(text, _inverted(text, edits))


def _inverted(text: str, edits: Iterable[Edit]) -> Iterator[Row]:
    shift = done = 0
    for edit in edits:
        if not isinstance(edit, Edit):
            raise FlipperError(f"{edit!r:.60} is not an Edit; make one from its fields with Edit(...)")
        if edit.start < done or edit.end - edit.start != len(edit.old):
            raise FlipperError(
                f"the edit at {edit.start} is out of order or damaged; pass the edits exactly as they came"
            )
        start = edit.start + shift
        end = start + len(edit.new)
        if end > len(text) or text[start:end] != edit.new:
            raise FlipperError(
                f"the text no longer fits its edits: expected {edit.new!r} at {start}, "
                f"found {text[start:end]!r}; restore the text as it was flipped"
            )
        yield start, end, edit.new, edit.old, edit.rule
        shift += len(edit.new) - len(edit.old)
        done = edit.end
