"""File names with wildcards, for when the shell has not expanded them: in quotes, or on Windows."""

import os
import re
from collections.abc import Sequence


def expanded(arguments: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """The files, and for each that a pattern found, its path below the pattern's last fixed folder.

    A pattern that matches nothing stays, to be reported as a missing file.
    """
    files: list[str] = []
    below: dict[str, str] = {}
    for argument in arguments:
        found = []
        if (wildcard := re.search(r"[*?\[]", argument)) and not os.path.lexists(argument):
            import glob

            found = sorted(filter(os.path.isfile, set(glob.glob(argument, recursive=True))))
            top = os.path.dirname(argument[: wildcard.start()]) or os.curdir
            paths = {name: os.path.relpath(name, top) for name in found}
            below.update((name, path) for name, path in paths.items() if os.pardir not in path.split(os.sep))
        files += found or [argument]
    return files, below
