"""Synonyms and antonyms from wordhoard, which scrapes web sites.

It writes a log into the current folder when imported, prints its complaints, and exits the process on a
network error. So it is only ever imported by a child process, in a temporary folder.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from typing import NamedTuple

from flipper._errors import FlipperError

MOST_WORDS = 25
_SECONDS_A_WORD = 120
_ANSWERS = "answers.json"


class Related(NamedTuple):
    synonyms: list[str]
    antonyms: list[str]


def related_words(words: Sequence[str]) -> dict[str, Related]:
    if find_spec("wordhoard") is None:
        raise FlipperError("cannot find wordhoard; run: pip install 'gender-flipper[curate]'")
    if len(words) > MOST_WORDS:
        raise FlipperError(
            f"wordhoard may be asked about {MOST_WORDS} words at a time, not {len(words)}; name fewer"
        )
    advice = "check the network, or do without wordhoard"
    with tempfile.TemporaryDirectory(prefix="flipper-") as folder:
        try:
            child = subprocess.run(
                [sys.executable, "-c", f"import {__name__} as child; child._ask()"],
                input=json.dumps(words).encode(),
                cwd=folder,
                # The child must find what this process finds, though it starts somewhere else.
                env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                capture_output=True,
                timeout=_SECONDS_A_WORD * len(words),
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise FlipperError(f"wordhoard gave no answer in time; {advice}") from None
        if child.returncode or not os.path.exists(path := os.path.join(folder, _ANSWERS)):
            said = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise FlipperError(
                f"wordhoard stopped ({said or f'exit status {child.returncode}':.200}); {advice}"
            )
        with open(path, encoding="utf-8") as file:
            return {word: Related(*lists) for word, lists in json.load(file).items()}


def _ask() -> None:
    from wordhoard import Antonyms, Synonyms

    answers = {
        word: (
            Synonyms(search_string=word).find_synonyms() or [],
            Antonyms(search_string=word).find_antonyms() or [],
        )
        for word in json.load(sys.stdin)
    }
    with open(_ANSWERS, "w", encoding="utf-8") as file:
        json.dump(answers, file)
