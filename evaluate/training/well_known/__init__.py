"""Rebuilds the list of well-known people that flipper.debias leaves alone."""
