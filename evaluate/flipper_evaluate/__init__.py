"""Measures flipper through its public API. Run `python -m flipper_evaluate --help`."""
