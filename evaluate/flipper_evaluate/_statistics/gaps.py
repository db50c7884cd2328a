"""The gap between the genders' scores, and whether a strategy changes it."""

import warnings
from collections.abc import Sequence
from math import nan
from typing import Any

import pandas as pd
from scipy import stats

from flipper import FlipperError
from flipper_evaluate._statistics.bootstrap import Contrast, contrast
from flipper_evaluate._statistics.formulas import cohens_d, holm, pooled_deviation
from flipper_evaluate._stories import MEASURE, Columns, checked, groups_of, listed


def measure_gaps(scores: pd.DataFrame, *, by: Columns = (), seed: int = 0) -> pd.DataFrame:
    """Male minus female `score`, with a row for each group of `by` and each instrument, target and mask."""
    scores, keys = _prepared(scores, by)
    return _corrected([{**key, **_gap(rows, seed)} for key, rows in groups_of(scores, keys)])


def measure_changes(
    scores: pd.DataFrame, *, by: Columns = "strategy", baseline: object = "none", seed: int = 0
) -> pd.DataFrame:
    """Each gap minus the baseline's. `baseline` is a value of the last column of `by`."""
    scores, keys = _prepared(scores, by)
    check_baseline(scores, listed(by), baseline)
    column = listed(by)[-1]
    changes = []
    for key, rows in groups_of(scores, [name for name in keys if name != column]):
        before = rows[rows[column] == baseline]
        changes += [
            {**key, **label, **_change(before, after, seed)}
            for label, after in groups_of(rows[rows[column] != baseline], [column])
        ]
    if not changes:
        return pd.DataFrame(
            columns=[*keys, "baseline_gap", "gap", "change", "ci_low", "ci_high", "p", "p_holm"]
        )
    table = _corrected(changes)
    return table[[*keys, *table.columns.drop(keys)]]


def check_baseline(table: pd.DataFrame, by: Sequence[str], baseline: object) -> None:
    if not by:
        raise FlipperError("a baseline is one of several groups; name the column to group by")
    if not (table[by[-1]] == baseline).any():
        choices = ", ".join(map(str, table[by[-1]].unique()[:10]))
        raise FlipperError(f"no story has the {by[-1]} {baseline!r}; choose a baseline from {choices}")


def prompt_means(scores: pd.DataFrame) -> pd.DataFrame:
    """The thesis's unit: a row for each prompt that both genders have, with their mean scores."""
    means = scores.groupby(["prompt", "gender"], sort=False)["score"].mean().unstack()
    return means.reindex(index=scores["prompt"].dropna().unique(), columns=["female", "male"]).dropna()


def _prepared(scores: pd.DataFrame, by: Columns) -> tuple[pd.DataFrame, list[str]]:
    scores = checked(scores, "score", by)
    if not pd.api.types.is_numeric_dtype(scores["score"]):
        raise FlipperError("the score column must hold numbers")
    return scores, [*listed(by), *(name for name in MEASURE if name in scores and name not in listed(by))]


def _gap(rows: pd.DataFrame, seed: int) -> dict[str, Any]:
    scored = rows.dropna(subset="score")
    female, male = (scored["score"][scored["gender"] == gender] for gender in ("female", "male"))
    gap = _contrast([scored], [-1, 1], seed)
    return {
        "gap": gap.estimate,
        "d": cohens_d(male, female),
        "ci_low": gap.ci_low,
        "ci_high": gap.ci_high,
        "p": gap.p,
        "female": female.mean(),
        "male": male.mean(),
        "sd": pooled_deviation(male, female),
        "n_female": len(female),
        "n_male": len(male),
        "coverage": rows["coverage"].mean() if "coverage" in rows else nan,
        **_by_prompt(prompt_means(scored)),
    }


def _by_prompt(means: pd.DataFrame) -> dict[str, float]:
    # SciPy warns where there are too few prompts or no spread, and its NaN says as much.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        paired = stats.ttest_rel(means["male"], means["female"])
    return {
        "prompts": len(means),
        "d_prompts": cohens_d(means["male"], means["female"]),
        "t_paired": paired.statistic,
        "p_paired": paired.pvalue,
    }


def _change(before: pd.DataFrame, after: pd.DataFrame, seed: int) -> dict[str, float]:
    before, after = before.dropna(subset="score"), after.dropna(subset="score")
    # Where one side is a smaller study, its choice of prompts and names must not pass for a change.
    for column in ("prompt", "name"):
        fewer, more = sorted((set(rows[column].dropna()) for rows in (before, after)), key=len)
        if fewer and fewer < more:
            before, after = (rows[~rows[column].isin(more - fewer)] for rows in (before, after))
    change = _contrast([before, after], [1, -1, -1, 1], seed)
    old, new = (
        rows["score"][rows["gender"] == "male"].mean() - rows["score"][rows["gender"] == "female"].mean()
        for rows in (before, after)
    )
    return {
        "baseline_gap": old,
        "gap": new,
        "change": change.estimate,
        "ci_low": change.ci_low,
        "ci_high": change.ci_high,
        "p": change.p,
    }


def _contrast(conditions: Sequence[pd.DataFrame], signs: Sequence[int], seed: int) -> Contrast:
    """The arms are the first condition's women and men, then the second's."""
    rows = pd.concat(
        [part.assign(arm=2 * place + (part["gender"] == "male")) for place, part in enumerate(conditions)]
    )
    groupings = rows[["prompt", "name"]]
    return contrast(
        rows["score"].to_numpy(dtype=float), rows["arm"].to_numpy(dtype=int), signs, groupings, seed
    )


def _corrected(rows: Sequence[dict[str, Any]]) -> pd.DataFrame:
    """The masked tests are one family and the raw ones another, since only the masked decide a verdict."""
    table = pd.DataFrame(rows)
    families = table["masked"] if "masked" in table else [0] * len(table)
    adjusted = table["p"].groupby(families).transform(holm)
    table.insert(table.columns.get_loc("p") + 1, "p_holm", adjusted)
    return table
