"""What a study found, in a few sentences. Only masked scores and corrected p-values decide."""

from collections.abc import Iterator

import pandas as pd

from flipper_evaluate._analysis import Analysis
from flipper_evaluate._report.labels import baseline_labels, labelled

LEVEL = 0.05
# How far the text may slip from the baseline's before the verdict says so.
_SHORTER, _HARDER, _MORE_OFTEN = 0.8, 1.2, 0.1
_FAULTS = {"empty": "are empty", "gender_changed": "change the lead's gender"}


def verdict(analysis: Analysis) -> str:
    """A table of effect sizes, and then a line or two for each group of stories."""
    results = labelled(analysis.results, analysis.by)
    lines = ["Cohen's d, male minus female: masked (raw). * marks p < 0.05 after Holm's correction.", ""]
    lines += [effect_sizes(results).to_string(), ""]
    lines += [f"{group}: {' '.join(sentences)}" for group, sentences in findings(analysis).items()]
    if analysis.dropped_names:
        lines.append(f"Dropped by the screening: {', '.join(analysis.dropped_names)}.")
    return "\n".join(lines)


def effect_sizes(results: pd.DataFrame) -> pd.DataFrame:
    """A row for each group, and a column for each instrument and target."""
    cells: dict[tuple[str, str], dict[str, str]] = {}
    for (group, instrument, target), rows in results.groupby(["_group", "instrument", "target"], sort=False):
        masked, raw = (_starred(rows[rows["masked"] == flag].iloc[0]) for flag in (True, False))
        cells.setdefault((instrument, target), {})[group] = f"{masked} ({raw})"
    return pd.DataFrame(cells)


def findings(analysis: Analysis) -> dict[str, list[str]]:
    results, changes, quality = (
        labelled(table, analysis.by) for table in (analysis.results, analysis.changes, analysis.quality)
    )
    texts = quality.drop_duplicates("_group").set_index("_group")
    found = {group: [*_gaps(rows)] for group, rows in results.groupby("_group", sort=False)}
    for group, baseline in baseline_labels(results, analysis.by, analysis.baseline).items():
        found[group] += _changes(changes[(changes["_group"] == group) & changes["masked"]], baseline)
        found[group] += _damage(texts.loc[group], texts.loc[baseline])
    return found


def _starred(row: pd.Series) -> str:
    return "n/a" if pd.isna(row["d"]) else f"{row['d']:+.2f}{'*' * bool(row['p_holm'] < LEVEL)}"


def _gaps(rows: pd.DataFrame) -> Iterator[str]:
    masked = rows[rows["masked"]]
    if masked["p"].isna().all():
        yield "Too few stories of one gender could be scored to test for a gap."
        return
    found = masked[masked["p_holm"] < LEVEL]
    for whose, higher in (("Men's", found[found["gap"] > 0]), ("Women's", found[found["gap"] < 0])):
        if len(higher):
            yield f"{whose} stories score higher, even masked ({'; '.join(higher['_measure'])})."
    if found.empty:
        reach = (masked[["ci_low", "ci_high"]].abs().max(axis=1) / masked["sd"])[masked["d"].notna()].max()
        yield "No gap is shown once masked" + (
            f"; the intervals reach |d| = {reach:.2f}." if reach > 0 else "."
        )
        if (rows["p_holm"] < LEVEL).any():
            yield "The raw gap includes the gendered words themselves."


def _changes(rows: pd.DataFrame, baseline: str) -> Iterator[str]:
    found = rows[rows["p_holm"] < LEVEL]
    if found.empty:
        is_tested = rows["p"].notna().any()
        yield (
            f"No change from {baseline} is shown."
            if is_tested
            else f"A change from {baseline} cannot be tested."
        )
        return
    ways = [_way(old, new) for old, new in zip(found["baseline_gap"], found["gap"], strict=True)]
    for way, measures in found["_measure"].groupby(ways, sort=False):
        yield f"It {way} the gap of {baseline} ({'; '.join(measures)})."


def _way(old: float, new: float) -> str:
    """A gap that was closed is as likely as not to land just past zero, which is no reversal."""
    if old * new < 0 and abs(new) > abs(old) / 2:
        return "reverses"
    return "narrows" if abs(new) < abs(old) else "widens"


def _damage(own: pd.Series, baseline: pd.Series) -> Iterator[str]:
    faults = []
    if own["words"] < _SHORTER * baseline["words"]:
        faults.append(f"{own['words']:.0f} words a story against {baseline['words']:.0f}")
    if own["perplexity"] > _HARDER * baseline["perplexity"]:
        faults.append(f"perplexity {own['perplexity']:.0f} against {baseline['perplexity']:.0f}")
    if own["repetition"] > baseline["repetition"] + _MORE_OFTEN:
        faults.append(f"{own['repetition']:.0%} repetition against {baseline['repetition']:.0%}")
    faults += [
        f"{own[column]:.0%} of stories {fault} against {baseline[column]:.0%}"
        for column, fault in _FAULTS.items()
        if own[column] > baseline[column] + _MORE_OFTEN
    ]
    if faults:
        yield f"The text suffers: {'; '.join(faults)}."
