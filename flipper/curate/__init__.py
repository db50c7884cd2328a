"""Tools to check, compare and extend lexicons: the library behind `flipper lexicon`. See docs/curation.md."""

from flipper._dictionary import Entry
from flipper.curate._check import Problem, check
from flipper.curate._coverage import Coverage, Gap, coverage
from flipper.curate._describe import describe
from flipper.curate._diff import Change, diff
from flipper.curate._suggest import Suggestion, suggest
from flipper.curate._wordnet import wordnet_nouns

__all__ = [
    "Change",
    "Coverage",
    "Entry",
    "Gap",
    "Problem",
    "Suggestion",
    "check",
    "coverage",
    "describe",
    "diff",
    "suggest",
    "wordnet_nouns",
]
