"""One page of HTML that needs no other file, no script and no network."""

from base64 import b64encode
from typing import Any

import jinja2
import pandas as pd

from flipper_evaluate._analysis import Analysis
from flipper_evaluate._instruments.word_cosine import WordCosine
from flipper_evaluate._report.labels import baseline_labels, labelled
from flipper_evaluate._report.plots import interval_plot, prompt_plot
from flipper_evaluate._report.verdict import LEVEL, effect_sizes, findings

_SAMPLES = 2
_MOST_PROMPT_PLOTS = 12


def render_report(analysis: Analysis) -> str:
    results, changes, quality, screening = (
        labelled(table, analysis.by)
        for table in (analysis.results, analysis.changes, analysis.quality, analysis.screening)
    )
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("flipper_evaluate", "data"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"number": _number, "svg": _address}
    prompts = list(analysis.stories["prompt"].dropna().unique())
    sizes = effect_sizes(results)
    plots = _prompt_plots(analysis, prompts)
    page: str = environment.get_template("report.html").render(
        analysis=analysis,
        level=LEVEL,
        findings=findings(analysis),
        intervals=interval_plot(results),
        measures=list(sizes.columns),
        sizes={group: list(row) for group, row in sizes.iterrows()},
        results=results.to_dict("records"),
        changes=changes.to_dict("records"),
        quality=quality.to_dict("records"),
        screening=_screening(screening),
        prompts=prompts if plots else [],
        plots=plots,
        samples=_samples(analysis),
    )
    return page


def _prompt_plots(analysis: Analysis, prompts: list[str]) -> dict[str, bytes]:
    """Of the thesis's instrument, or else the first, for the groups that have prompts to compare."""
    used = list(analysis.scores["instrument"].unique())
    instrument = WordCosine.name if WordCosine.name in used else used[0]
    scores = labelled(analysis.scores[analysis.scores["instrument"] == instrument], analysis.by)
    baselines = baseline_labels(scores, analysis.by, analysis.baseline)
    groups = [
        (group, rows)
        for group, rows in scores.groupby("_group", sort=False)
        if (rows.dropna(subset="score").groupby("prompt")["gender"].nunique() == 2).any()
    ]
    return {
        group: prompt_plot(rows, scores[scores["_group"] == baselines.get(group)], prompts)
        for group, rows in groups[:_MOST_PROMPT_PLOTS]
    }


def _screening(screening: pd.DataFrame) -> dict[str, dict[str, Any]]:
    return {
        group: {"names": len(rows), "failed": rows[~rows["kept"]].to_dict("records")}
        for group, rows in screening.groupby("_group", sort=False)
    }


def _samples(analysis: Analysis) -> dict[str, list[dict[str, Any]]]:
    """Drawn by lot, so that nobody chose them."""
    stories = labelled(analysis.stories, analysis.by)
    drawn = stories.sample(frac=1, random_state=0).groupby(["_group", "gender"]).head(_SAMPLES)
    return {
        group: drawn[drawn["_group"] == group].sort_values("gender").to_dict("records")
        for group in stories["_group"].unique()
    }


def _number(value: float, form: str) -> str:
    return "–" if pd.isna(value) else format(value, form)


def _address(picture: bytes) -> str:
    """As an image, an SVG can run no script, whatever its labels say."""
    return "data:image/svg+xml;base64," + b64encode(picture).decode()
