"""Trains the embedded model and writes it to flipper/model."""
