"""Flip the gender of English text: pronouns, nouns, titles and names.

>>> flip("She gave her brother her old bike.")
'He gave his sister his old bike.'
"""

from flipper import _pandas
from flipper._edits import Edit, Note, restore
from flipper._errors import FlipperError
from flipper._flipper import Flipper, Result, flip
from flipper._lexicon import Lexicon
from flipper._people import Person
from flipper._stream import Stream
from flipper._version import __version__

__all__ = [
    "Edit",
    "Flipper",
    "FlipperError",
    "Lexicon",
    "Note",
    "Person",
    "Result",
    "Stream",
    "__version__",
    "flip",
    "restore",
]

_pandas.register()
