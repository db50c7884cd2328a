"""How the verdict, the tables and the plots name a group of stories and a measure."""

from collections.abc import Sequence

import pandas as pd


def labelled(table: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """With `_group`, and `_measure` where the table has measures. No user's column starts that way."""
    if table.empty:
        return table.assign(_group=None, _measure=None, masked=False)
    values = table[list(by)].to_numpy(dtype=object)
    table = table.assign(_group=[group_label(row) for row in values])
    if "instrument" in table:
        table["_measure"] = table["instrument"] + ", " + table["target"]
    return table


def group_label(values: Sequence[object]) -> str:
    return " / ".join("(blank)" if pd.isna(value) else str(value) for value in values) or "all stories"


def baseline_labels(table: pd.DataFrame, by: Sequence[str], baseline: object) -> dict[str, str]:
    """For each group but the baselines, the label of the group that it is compared with."""
    if baseline is None:
        return {}
    rows = table[list(by)].drop_duplicates().to_numpy(dtype=object)
    pairs = {group_label(row): group_label([*row[:-1], baseline]) for row in rows}
    return {group: base for group, base in pairs.items() if group != base and base in pairs}
