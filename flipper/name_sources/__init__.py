"""Where to ask about first names that the lexicon lacks. Pass any of these in `name_sources`."""

from flipper._outside_names import NameSource
from flipper.name_sources._gender_guesser import GenderGuesser
from flipper.name_sources._genderize import Genderize

__all__ = ["GenderGuesser", "Genderize", "NameSource"]
