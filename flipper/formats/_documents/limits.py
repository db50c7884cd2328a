"""How large and how deep a document may be. docs/documents.md states the same figures."""

from flipper.formats._errors import FormatError

MOST_TEXT = 200_000_000
"""Bytes of markup in one document, all of which is held in memory."""
MOST_UNPACKED = 1_000_000_000
MOST_MEMBERS = 50_000
MOST_EXPANSION = 100
ANY_EXPANSION_UP_TO = 20_000_000
"""A small archive of repetitive XML may well expand more, and can do no harm."""
DEEPEST_ELEMENT = 512
DEEPEST_MARKDOWN = 100
"""Its parser recurses."""


def too_deep(limit: int) -> FormatError:
    return FormatError(f"its markup is nested more than {limit} deep; --format text flips it as plain text")
