"""Immutable lexicon releases, one folder each (en/2026.1/), installed as flipper_lexicons."""
