"""Flipping tables: their batches as passages or bytes, and their counts and warnings in the account."""

import gc
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from itertools import starmap
from typing import IO

from flipper import Edit, FlipperError, Note
from flipper.cli._passages import Passage
from flipper.cli._series import Series
from flipper.cli._settings import Account, Settings
from flipper.cli._text import Text
from flipper.formats._tables.batch import Mapper, Outcome
from flipper.formats._tables.lines import flip_lines
from flipper.formats._tables.tally import Tally

_MOST_WARNINGS = 100


def line_passages(
    kind: str, text: Text, series: Series, settings: Settings, account: Account, mapper: Mapper
) -> Iterator[Passage]:
    assert settings.recipe
    # A batch's objects outlive the default threshold, and then set off searches through all the caches.
    gc.set_threshold(50_000)
    return _passages(
        _accounted(flip_lines(kind, iter(text), series.flipper, settings.recipe, mapper), account)
    )


def parquet_blocks(
    name: str, file: IO[bytes], series: Series, settings: Settings, account: Account, mapper: Mapper
) -> Iterator[bytes]:
    assert settings.recipe
    if not find_spec("pyarrow"):
        raise FlipperError("Parquet needs pyarrow; run: pip install 'gender-flipper[corpus]'")
    from flipper.formats._tables.parquet import flip_parquet

    outcomes = _accounted(flip_parquet(file, series.flipper, settings.recipe, mapper), account)
    if settings.report:
        return map(str.encode, settings.report(series, name, _passages(outcomes)))
    return (outcome.packed for outcome in outcomes)


def _accounted(outcomes: Iterable[Outcome], account: Account) -> Iterator[Outcome]:
    tally, missing = Tally(), None
    for outcome in outcomes:
        for count, warning in enumerate(outcome.warnings, tally.broken + 1):
            if count <= _MOST_WARNINGS:
                account.warn(warning + "; further broken rows are only counted" * (count == _MOST_WARNINGS))
        tally += outcome.tally
        if outcome.missing is not None:
            missing = [message for message in outcome.missing if missing is None or message in missing]
        yield outcome
    for message in missing or ():
        account.warn(message)
    account.tally = tally


def _passages(outcomes: Iterable[Outcome]) -> Iterator[Passage]:
    start = 0
    for outcome in outcomes:
        for stretch in outcome.stretches:
            edits, notes = (
                [(start + a, start + b, c, d, e) for a, b, c, d, e in rows]
                for rows in (stretch.edits, stretch.notes)
            )
            yield Passage(
                start,
                stretch.source,
                stretch.flipped,
                [*starmap(Edit, edits)],
                [*starmap(Note, notes)],
                stretch.place,
            )
            start += len(stretch.source)
