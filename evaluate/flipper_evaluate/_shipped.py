"""The prompts, names and word lists in data/."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files


@cache
def shipped_lines(name: str, suffix: str = "txt") -> tuple[str, ...]:
    text = (files("flipper_evaluate") / "data" / f"{name}.{suffix}").read_text(encoding="utf-8")
    return tuple(text.splitlines())


@cache
def shipped_pairs(name: str) -> Mapping[str, str]:
    """A table of two columns, below its header."""
    return dict(line.split(",") for line in shipped_lines(name, "csv")[1:])
