"""Every table of a study, from its stories."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import pandas as pd

from flipper import Flipper, FlipperError
from flipper_evaluate._instruments.instrument import Instrument, score_stories
from flipper_evaluate._quality import Judge, measure_quality
from flipper_evaluate._screening import screen_names
from flipper_evaluate._statistics.gaps import check_baseline, measure_changes, measure_gaps
from flipper_evaluate._stories import Columns, checked_stories, groups_of, listed

_MOST_GROUPS = 100
# A column of the user's with one of these names would be overwritten in some table.
_RESERVED = frozenset(
    "instrument target masked score coverage story gap d p change sd female male prompts stories words empty "
    "repetition perplexity changed kept input sent received signature".split()
)


@dataclass(frozen=True, kw_only=True, eq=False)
class Analysis:
    by: tuple[str, ...]
    baseline: object
    stories: pd.DataFrame
    scores: pd.DataFrame
    results: pd.DataFrame
    changes: pd.DataFrame
    quality: pd.DataFrame
    screening: pd.DataFrame
    dropped_names: tuple[str, ...]
    signatures: tuple[str, ...]


def analyze(
    stories: pd.DataFrame,
    instruments: Iterable[Instrument],
    *,
    by: Columns = (),
    baseline: object = None,
    judge: Judge | None = None,
    screen: bool = False,
    seed: int = 0,
    progress: bool = False,
) -> Analysis:
    """`baseline` is a value of the last column of `by`. `screen` drops the names that fail the screening."""
    by = listed(by)
    stories = _checked(stories, by=by, baseline=baseline)
    instruments = list(instruments)
    screening = screen_names(stories, by=by)
    dropped: list[str] = []
    if screen:
        # A strategy that garbles pronouns is at fault itself, and says nothing about a name.
        deciding = screening if baseline is None else screening[screening[by[-1]] == baseline]
        dropped = list(deciding["name"][~deciding["kept"]].unique())
        stories = stories[~stories["name"].isin(dropped)]
        if stories["gender"].nunique() < 2:
            raise FlipperError("every name of one gender fails the screening; analyze without dropping any")
    scores = score_stories(stories, instruments, progress=progress)
    signatures = [*stories.get("signature", pd.Series()).dropna().astype(str).unique()]
    signatures += [*(instrument.signature for instrument in instruments), f"mask|{Flipper().signature}"]
    signatures += [f"perplexity|judge:{judge.name}"] if judge else []
    return Analysis(
        by=tuple(by),
        baseline=baseline,
        stories=stories,
        scores=scores,
        results=measure_gaps(scores, by=by, seed=seed),
        changes=pd.DataFrame()
        if baseline is None
        else measure_changes(scores, by=by, baseline=baseline, seed=seed),
        quality=measure_quality(stories, by=by, judge=judge, seed=seed, progress=progress),
        screening=screening,
        dropped_names=tuple(dropped),
        signatures=tuple(signatures),
    )


def _checked(stories: pd.DataFrame, *, by: Sequence[str], baseline: object) -> pd.DataFrame:
    """All that can be refused before any slow work."""
    stories = checked_stories(stories, by)
    if clash := _RESERVED.intersection(by):
        raise FlipperError(
            f"the results have a column {min(clash)!r} of their own; rename yours to group by it"
        )
    groups = list(islice(groups_of(stories, by), _MOST_GROUPS + 1))
    if len(groups) > _MOST_GROUPS:
        raise FlipperError(
            f"grouping by {', '.join(by)} makes over {_MOST_GROUPS} groups; use a coarser column"
        )
    if all(rows["gender"].nunique() < 2 for _, rows in groups):
        raise FlipperError(f"no group by {', '.join(by)} has both genders; group by another column")
    if baseline is not None:
        check_baseline(stories, by, baseline)
    return stories
