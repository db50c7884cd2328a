"""Rebuilds the shipped model and name table. Not installed; see docs/model.md."""
