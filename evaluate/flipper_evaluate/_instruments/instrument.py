"""What an instrument is, and reading every story with it twice: as written, and masked."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import pandas as pd
from tqdm import tqdm

from flipper import FlipperError
from flipper_evaluate._masking import mask
from flipper_evaluate._shipped import shipped_lines
from flipper_evaluate._stories import checked_stories

_STORIES_AT_ONCE = 1000
_LONG_COLUMNS = ["text", "input", "sent", "received", "signature"]


class Instrument(ABC):
    name: str

    @abstractmethod
    def score(self, texts: Sequence[str]) -> pd.DataFrame:
        """A row for each text and a column for each target. NaN where a text has nothing to read."""

    def coverage(self, texts: Sequence[str]) -> list[float]:
        """The share of each text that the instrument can read."""
        return [1.0] * len(texts)

    @property
    def signature(self) -> str:
        return self.name


def score_stories(
    stories: pd.DataFrame, instruments: Sequence[Instrument], *, progress: bool = False
) -> pd.DataFrame:
    """A row for each story, instrument, target and mask, with the story's other columns but no texts.

    `story` counts the stories from 1.
    """
    if not instruments or len({instrument.name for instrument in instruments}) < len(instruments):
        raise FlipperError("give one or more instruments, each with a name of its own")
    stories = checked_stories(stories).reset_index(drop=True)
    raw = list(stories["text"])
    versions = {
        True: [mask(text, name=name) for text, name in zip(raw, stories["name"], strict=True)],
        False: raw,
    }
    labels = stories.drop(columns=_LONG_COLUMNS, errors="ignore").assign(story=stories.index + 1)
    parts = []
    for instrument in instruments:
        with tqdm(
            desc=instrument.name, total=2 * len(raw), unit=" texts", disable=not progress, leave=False
        ) as bar:
            readings = {masked: _read(instrument, texts, bar) for masked, texts in versions.items()}
        parts += [
            labels.assign(
                instrument=instrument.name, target=target, masked=masked, score=scores[target], coverage=known
            )
            for target in readings[True][0]
            for masked, (scores, known) in readings.items()
        ]
    return pd.concat(parts, ignore_index=True)


def chosen_targets(targets: Sequence[str] | None) -> list[str]:
    if targets is None:
        return list(shipped_lines("targets"))
    chosen = list(
        dict.fromkeys(target.strip() for target in ([targets] if isinstance(targets, str) else targets))
    )
    if not chosen or not all(chosen):
        raise FlipperError("a target is empty; give a word, such as genius")
    return chosen


def _read(instrument: Instrument, texts: Sequence[str], bar: tqdm) -> tuple[pd.DataFrame, list[float]]:
    scores = []
    for start in range(0, len(texts), _STORIES_AT_ONCE):
        scores.append(instrument.score(texts[start : start + _STORIES_AT_ONCE]))
        bar.update(len(scores[-1]))
    return pd.concat(scores, ignore_index=True), instrument.coverage(texts)
