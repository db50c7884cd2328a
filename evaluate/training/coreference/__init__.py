"""Trains the ranker behind `only`. See docs/one-person.md."""
