"""Trains the name checker, flipper/model/name-checker.tsv."""
