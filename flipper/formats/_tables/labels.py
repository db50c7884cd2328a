"""A row's gender label: F, female, Woman, or codes that the user names."""

import os
import re
from functools import cache

from flipper._spelling import cased_like
from flipper.formats._errors import FormatError

_TARGETS = {"opposite": (1, 0), "male": (1, 1), "female": (0, 0), "neutral": (2, 2)}
_CODE = re.compile(r"-?\d+(?:\.0+)?|true|false")


class Labels:
    def __init__(self, to: str, values: tuple[str, ...]) -> None:
        self._is_given = bool(values)
        self._new = {
            _key(row[gender]): row[target]
            for row in ([values] if values else _words())
            for gender, target in enumerate(_TARGETS[to])
        }

    def flipped(self, label: str) -> str | None:
        """None for a label that is neither female nor male."""
        old = label.strip()
        key = _key(old)
        if not old or _key(new := self._new.get(key, "")) == key:
            return label
        if not new:
            if not self._is_given and _CODE.fullmatch(key):
                # 1 is male beside 2 in one data set, and female beside 0 in the next.
                raise FormatError(f"the label {old} is a code; give --label-values FEMALE,MALE, such as 1,0")
            return None
        if _CODE.fullmatch(key) and "." in old and new.isdigit():
            new += old[old.index(".") :]
        elif not self._is_given or old.lower() in ("true", "false"):
            new = cased_like(old, new.lower())
        return label.replace(old, new)


def _key(label: str) -> str:
    """A spreadsheet or pandas may have saved 1 as 1.0."""
    return re.sub(r"(?<=\d)\.0+\Z", "", label.lower())


@cache
def _words() -> list[tuple[str, ...]]:
    with open(os.path.join(os.path.dirname(__file__), "labels.tsv"), encoding="utf-8") as lines:
        return [tuple(line.split()) for line in lines][1:]
