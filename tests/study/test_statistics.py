from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from flipper import FlipperError
from flipper_evaluate import cohens_d, holm, measure_changes, measure_gaps
from flipper_evaluate._statistics import bootstrap
from flipper_evaluate._statistics.calibration import Simulation


def scores(*, gap=0.0, spread=0.0, seed=0, samples=2):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(product(range(22), range(20), range(samples)), columns=["prompt", "name", "sample"])
    is_male = table["name"] % 2
    effects = random.normal(size=20)[table["name"]] + random.normal(size=(22, 2))[table["prompt"], is_male]
    noise = random.normal(size=len(table))
    return table.assign(
        gender=np.where(is_male, "male", "female"), score=noise + gap * is_male + spread * effects
    )


def sides(table):
    return [table["score"][table["gender"] == gender] for gender in ("male", "female")]


def test_cohens_d_is_students_t_rescaled():
    first, second = [2, 4, 9, 3], [1, 2, 2, 5, 0, 1]
    assert cohens_d(first, second) == pytest.approx(
        stats.ttest_ind(first, second).statistic * (1 / 4 + 1 / 6) ** 0.5
    )
    assert np.isnan(cohens_d([0.1] * 3, [0.1] * 7))


def test_holm():
    assert holm([0.04, 0.01, np.nan, 0.03, 0.5]) == pytest.approx(
        [0.09, 0.04, np.nan, 0.09, 0.5], nan_ok=True
    )
    assert holm([0.6, 0.7]) == [1, 1]


def test_the_thesis_statistics_are_scipys():
    table = scores(gap=0.3)
    row = measure_gaps(table).iloc[0]
    means = table.pivot_table(index="prompt", columns="gender", values="score")
    paired = stats.ttest_rel(means["male"], means["female"])
    assert (row["t_paired"], row["p_paired"], row["prompts"]) == pytest.approx(
        (paired.statistic, paired.pvalue, 22)
    )
    assert row["d_prompts"] == pytest.approx(
        stats.ttest_ind(means["male"], means["female"]).statistic / 11**0.5
    )
    assert row["d"] == pytest.approx(stats.ttest_ind(*sides(table)).statistic / 220**0.5)


def test_without_groups_the_interval_is_scipys_bootstrap_and_welchs():
    table = scores(gap=0.15)[["gender", "score"]]
    row = measure_gaps(table).iloc[0]
    resampled = stats.bootstrap(
        sides(table), lambda a, b, axis: a.mean(axis) - b.mean(axis), n_resamples=3000, method="basic", rng=0
    )
    for expected in (
        resampled.confidence_interval,
        stats.ttest_ind(*sides(table), equal_var=False).confidence_interval(),
    ):
        assert (row["ci_low"], row["ci_high"]) == pytest.approx(tuple(expected), abs=0.012)


def test_with_prompts_alone_the_interval_is_the_paired_one():
    table = scores(spread=0.5).drop(columns="name")
    row = measure_gaps(table).iloc[0]
    means = table.pivot_table(index="prompt", columns="gender", values="score")
    expected = stats.ttest_rel(means["male"], means["female"]).confidence_interval()
    assert (row["ci_low"], row["ci_high"]) == pytest.approx(tuple(expected), abs=0.015)


def test_with_both_the_variance_is_that_of_the_analysis_of_variance():
    table = scores(spread=0.5)
    cells = np.array([side.to_numpy().reshape(22, 10, 2).mean(axis=2) for side in sides(table)])
    by_prompt = (cells[0] - cells[1]).mean(axis=1).var(ddof=1) / 22
    by_name = cells.mean(axis=1).var(axis=1, ddof=1).sum() / 10
    rest = (
        cells
        - cells.mean(1, keepdims=True)
        - cells.mean(2, keepdims=True)
        + cells.mean((1, 2), keepdims=True)
    )
    error = (by_prompt + by_name - (rest**2).sum() / (21 * 9) / 220) ** 0.5
    row = measure_gaps(table).iloc[0]
    assert (row["ci_high"] - row["gap"]) / error == pytest.approx(2.04, abs=0.08)


def test_repeating_every_story_adds_no_certainty():
    table = scores(gap=0.2)
    once, tenfold = (measure_gaps(pd.concat([table] * times)).iloc[0] for times in (1, 10))
    assert tenfold["p"] == pytest.approx(once["p"])


@pytest.fixture
def fewer_resamples(monkeypatch):
    monkeypatch.setattr(bootstrap, "_RESAMPLES", 100)


@pytest.mark.usefixtures("fewer_resamples")
class TestBySimulation:
    @pytest.mark.parametrize(("spread", "change"), [(0, False), (0.3, False), (0.3, True)])
    def test_a_fair_model_is_flagged_one_time_in_twenty(self, spread, change):
        assert (
            0.02 <= Simulation(spread=spread, prompts=12, samples=1).share_flagged(250, change=change) <= 0.08
        )

    def test_ignoring_the_groups_would_flag_it_far_more_often(self):
        assert Simulation(spread=0.3, samples=2).share_flagged(100, grouped=False) > 0.2

    @pytest.mark.parametrize("change", [False, True])
    def test_a_planted_gap_is_found(self, change):
        assert Simulation(spread=0.1, gap=0.5).share_flagged(30, change=change) > 0.9


def test_a_change_is_tested_directly():
    gaps = {"none": 1, "same": 1, "closed": 0, "mirrored": -1}
    table = pd.concat(
        scores(gap=gap, seed=seed).assign(strategy=name) for seed, (name, gap) in enumerate(gaps.items())
    )
    changes = measure_changes(table).set_index("strategy")
    assert list(changes["change"]) == pytest.approx([0, -1, -2], abs=0.25)
    assert list(changes["p_holm"] < 0.05) == [False, True, True]
    assert list(changes["gap"] - changes["baseline_gap"]) == pytest.approx(list(changes["change"]))


def test_a_smaller_study_is_compared_on_its_own_prompts():
    full = scores(spread=2)
    table = pd.concat([full.assign(strategy="none"), full[full["prompt"] < 5].assign(strategy="quick")])
    assert tuple(measure_changes(table).iloc[0][["change", "p"]]) == pytest.approx((0, 1))


def test_masked_and_raw_tests_are_corrected_apart():
    table = pd.concat(
        scores(seed=seed, gap=0.2).assign(target=seed % 2, masked=seed < 2) for seed in range(4)
    )
    for _, family in measure_gaps(table).groupby("masked"):
        assert list(family["p_holm"]) == pytest.approx(holm(family["p"]))


@pytest.mark.parametrize(
    "damage",
    [
        lambda table: table.sample(60, random_state=1),
        lambda table: table.assign(name=table["name"].where(table["prompt"] > 10)),
        lambda table: table.assign(prompt=0),
        lambda table: table[table["name"] < 2],
        lambda table: table.assign(prompt=table["name"] // 2),
        lambda table: table.assign(score=table["score"].where(table["prompt"] > 3)),
    ],
    ids=["patchy", "some names", "one prompt", "one name each", "nested", "unscored"],
)
def test_awkward_designs_still_find_a_large_gap(damage):
    row = measure_gaps(damage(scores(gap=3))).iloc[0]
    assert 1.5 < row["ci_low"] < row["gap"] < row["ci_high"] < 4.5
    assert row["p"] < 0.01


def test_what_cannot_be_tested_is_not():
    table = pd.DataFrame(
        {"model": [*"aabbcccc"], "gender": [*"fmffffmm"], "score": [1, 2, 1, 2, 0.1, 0.1, 0.1, 0.1]}
    )
    rows = measure_gaps(table, by="model")
    assert list(rows["gap"]) == pytest.approx([1, np.nan, 0], nan_ok=True)
    assert list(rows["p"]) == pytest.approx([np.nan, np.nan, 1], nan_ok=True)


def test_an_absent_baseline_is_refused():
    with pytest.raises(FlipperError, match="choose a baseline from other"):
        measure_changes(scores().assign(strategy="other"))
