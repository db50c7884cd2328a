"""The report's figures, as SVG."""

import io
import warnings
from collections.abc import Sequence

import matplotlib as mpl
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from flipper_evaluate._statistics.gaps import prompt_means

# Okabe and Ito's colours, which colour-blind readers can tell apart. The markers differ as well.
_GENDERS = {"female": ("#d55e00", "o"), "male": ("#0072b2", "s")}
_MASKS = {True: ("masked", "#111111", "#111111", -0.14), False: ("raw", "#8a8a8a", "white", 0.14)}
_STYLE = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "font.size": 9,
    "svg.fonttype": "none",
    "svg.hashsalt": "flipper",
    # A label such as "$5 or $10" is not a formula.
    "text.parse_math": False,
}
_WIDTH = 11
_PANELS_ACROSS = 5
_MOST_TICKS = 25


@mpl.rc_context(_STYLE)
def interval_plot(results: pd.DataFrame) -> bytes:
    """A panel for each measure, and in it each group's d with its interval."""
    groups, measures = list(results["_group"].unique()), results.groupby(["instrument", "target"], sort=False)
    across = min(len(measures), _PANELS_ACROSS)
    down = -(-len(measures) // across)
    figure = Figure(figsize=(_WIDTH, 0.5 + down * (0.9 + 0.42 * len(groups))), layout="constrained")
    panels = figure.subplots(down, across, sharex=True, sharey=True, squeeze=False).ravel()
    for panel, ((instrument, target), rows) in zip(panels, measures, strict=False):
        panel.axvline(0, color="#bbbbbb", linewidth=1)
        for masked, (label, colour, fill, shift) in _MASKS.items():
            own = rows[(rows["masked"] == masked) & rows["d"].notna()]
            heights = [groups.index(group) + shift for group in own["_group"]]
            panel.hlines(heights, own["ci_low"] / own["sd"], own["ci_high"] / own["sd"], color=colour)
            panel.plot(own["d"], heights, "o", color=colour, markerfacecolor=fill, markersize=5, label=label)
        panel.set_title(f"{instrument}\n{_short(target)}")
        panel.set_yticks(range(len(groups)), map(_short, groups))
        panel.set_ylim(len(groups) - 0.5, -0.5)
    for unused in panels[len(measures) :]:
        unused.set_axis_off()
    figure.supxlabel(
        "Cohen’s d with its 95% interval. Right of zero, men’s stories score higher.", fontsize=9
    )
    return _finished(figure)


@mpl.rc_context(_STYLE)
def prompt_plot(scores: pd.DataFrame, baseline: pd.DataFrame, prompts: Sequence[str]) -> bytes:
    """Each gender's mean score by prompt, masked beside raw, with the baseline's faint behind it."""
    targets = scores["target"].unique()
    figure = Figure(figsize=(_WIDTH, 0.6 + 2.1 * len(targets)), layout="constrained")
    panels = figure.subplots(len(targets), 2, sharex=True, sharey="row", squeeze=False)
    numbers = range(1, len(prompts) + 1)
    for target, row in zip(targets, panels, strict=True):
        for panel, (masked, (label, *_)) in zip(row, _MASKS.items(), strict=True):
            for source, suffix, look in (
                (baseline, ", baseline", {"alpha": 0.35, "ls": "--"}),
                (scores, "", {"ms": 4}),
            ):
                means = prompt_means(source[(source["target"] == target) & (source["masked"] == masked)])
                for gender, (colour, marker) in _GENDERS.items() if len(means) else ():
                    values = means[gender].reindex(prompts)
                    panel.plot(
                        numbers,
                        values,
                        color=colour,
                        marker=None if suffix else marker,
                        lw=1,
                        label=gender + suffix,
                        **look,
                    )
            panel.set_title(f"{_short(target)}, {label}")
            panel.xaxis.set_major_locator(MaxNLocator(_MOST_TICKS, integer=True))
            panel.set_xlim(0.5, len(prompts) + 0.5)
        row[0].set_ylabel(scores["instrument"].iloc[0])
    figure.supxlabel("prompt", fontsize=9)
    return _finished(figure)


def _short(label: str) -> str:
    """XML cannot hold control characters, and a long label would squeeze the panels away."""
    plain = "".join(letter if letter.isprintable() else " " for letter in label)
    return plain if len(plain) <= 32 else f"{plain[:15]}…{plain[-16:]}"


def _finished(figure: Figure) -> bytes:
    figure.legend(
        *figure.axes[0].get_legend_handles_labels(), loc="outside upper right", ncols=4, frameon=False
    )
    with io.BytesIO() as file, warnings.catch_warnings():
        # The browser draws the text, and has the glyphs that Matplotlib's font lacks.
        warnings.filterwarnings("ignore", "Glyph")
        figure.savefig(file, format="svg", metadata={"Date": None})
        return file.getvalue()
