"""What all the streams of one Flipper share. Nothing in it changes."""

from typing import TYPE_CHECKING

from flipper._keep import Keep
from flipper._lexicon import load_entries
from flipper._options import Options
from flipper._pairing import Pairing

if TYPE_CHECKING:
    from flipper._analysis import Analyzer
    from flipper._outside_names import NameSource


class Setup:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.entries = load_entries(options.lexicon)
        self.pairing = Pairing(self.entries.names, options.seed, options.name_map, options.to)
        self.keep = Keep(options.keep, self.entries.kept) if options.keep or self.entries.kept else None
        self.analyzer = _analyzer(options.analyzer)
        self.name_sources = [_name_source(source) for source in options.name_sources]


def _analyzer(choice: "str | Analyzer") -> "Analyzer | None":
    if not isinstance(choice, str):
        return choice
    if choice == "embedded":
        return None
    from flipper.analyzers import NltkAnalyzer, SpacyAnalyzer

    library, _, pipeline = choice.partition(":")
    return NltkAnalyzer() if library == "nltk" else SpacyAnalyzer(pipeline) if pipeline else SpacyAnalyzer()


def _name_source(choice: "str | NameSource") -> "NameSource":
    if not isinstance(choice, str):
        return choice
    from flipper.name_sources import GenderGuesser, Genderize

    return Genderize() if choice == "genderize" else GenderGuesser()
