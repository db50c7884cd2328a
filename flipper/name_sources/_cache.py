"""Answers on disk, one small file for each name.

A file that is missing, damaged or half written is a miss, and the next answer overwrites it. That is all
the care that threads and processes need, so there are no locks.
"""

import hashlib
import json
import os
from contextlib import suppress

from flipper.name_sources._answers import Answer, answer_from


def default_folder() -> str | None:
    home = os.environ.get("XDG_CACHE_HOME", "")
    if not os.path.isabs(home):
        home = os.path.expanduser(os.path.join("~", ".cache"))
    # For a user with no home the tilde stays, and would become a folder in the current one.
    return os.path.join(home, "flipper", "genderize") if os.path.isabs(home) else None


class Cache:
    def __init__(self, folder: str, base_url: str) -> None:
        self._folder = folder
        self._base_url = base_url

    def get(self, name: str) -> Answer | None:
        with suppress(OSError, ValueError), open(self._path(name), "rb") as file:
            return answer_from(json.load(file))
        return None

    def put(self, name: str, answer: Answer) -> None:
        with suppress(OSError):
            # The files show who was named in the user's texts.
            os.makedirs(self._folder, mode=0o700, exist_ok=True)
            with open(self._path(name), "w", encoding="ascii") as file:
                json.dump(answer.as_json(), file)

    def _path(self, name: str) -> str:
        digest = hashlib.sha256(json.dumps([self._base_url, name]).encode()).hexdigest()
        return os.path.join(self._folder, f"{digest[:32]}.json")
