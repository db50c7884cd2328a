"""Works out which words speak of the people named in `only`. See docs/one-person.md."""

from flipper._coreference.focus import Focus

__all__ = ["Focus"]
