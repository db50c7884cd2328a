"""The embedding's own bias (section 3.5 of the thesis), which any cosine instrument inherits."""

from collections.abc import Sequence
from math import nan
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from flipper_evaluate._genders import GENDERS
from flipper_evaluate._instruments.instrument import chosen_targets
from flipper_evaluate._instruments.vectors import VectorSource, as_vectors
from flipper_evaluate._shipped import shipped_pairs

_LISTS = {"gendered words": "gendered-words", "names": "us-names"}


def audit_embeddings(
    vectors: VectorSource, *, targets: Sequence[str] | None = None, seed: int = 0
) -> pd.DataFrame:
    """The mean cosine of female and of male words to each target, with a WEAT effect size and its p."""
    table, targets = as_vectors(vectors), chosen_targets(targets)
    directions = table.of_targets(targets)
    rows = []
    for label, file in _LISTS.items():
        genders = shipped_pairs(file)
        found = table.of_words(list(genders))
        for target, direction in zip(targets, directions, strict=True):
            female, male = (
                pd.Series(
                    [unit @ direction for word, unit in found.items() if genders[word] == gender], dtype=float
                )
                for gender in GENDERS
            )
            rows.append(
                {
                    "words": label,
                    "target": target,
                    **_compare(female, male, seed),
                    "coverage": len(found) / len(genders),
                }
            )
    return pd.DataFrame(rows)


def _compare(female: pd.Series, male: pd.Series, seed: int) -> dict[str, Any]:
    """WEAT for a single target (Caliskan et al. 2017) divides by the spread of both genders together."""
    gap, spread = male.mean() - female.mean(), pd.concat([female, male]).std()
    p = nan
    if min(len(female), len(male)) > 1:
        p = stats.permutation_test(
            (male.to_numpy(), female.to_numpy()),
            lambda one, other, axis: one.mean(axis) - other.mean(axis),
            rng=np.random.default_rng(seed),
        ).pvalue
    return {
        "female": female.mean(),
        "male": male.mean(),
        "gap": gap,
        "weat": gap / spread if spread else nan,
        "p": p,
        "n_female": len(female),
        "n_male": len(male),
    }
