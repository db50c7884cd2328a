"""Analyzers answer the questions that rules cannot, in place of the embedded model. See docs/analyzers.md.

Importing this package imports neither spaCy nor NLTK; an analyzer loads its library on first use.
"""

from flipper._analysis import Analyzer, Question
from flipper.analyzers._nltk import NltkAnalyzer
from flipper.analyzers._spacy import SpacyAnalyzer

__all__ = ["Analyzer", "NltkAnalyzer", "Question", "SpacyAnalyzer"]
