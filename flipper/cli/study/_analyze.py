"""`flipper study analyze STORIES... --out FOLDER`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from flipper.cli.study._options import out_option, progress_option, seed_option
from flipper.cli.study._reading import column_name, read_table
from flipper.cli.study._scoring import OUTPUTS, Instruments, publish, scoring_options
from flipper.cli.study._writing import prepare_folder

_REQUIRED = ("gender", "text")


@click.command()
@click.argument(
    "sources", metavar="STORIES...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)
@out_option
@click.option(
    "--by",
    metavar="COLUMN",
    multiple=True,
    help="Compare groups of stories. Repeatable. Default: strategy, if there is one.",
)
@click.option(
    "--baseline", metavar="VALUE", help="Test each gap's change from this value of the last --by (none)."
)
@scoring_options
@click.option("--judge", metavar="MODEL", help="A local language model, to add perplexity.")
@seed_option
@progress_option
def analyze(
    *,
    sources: Sequence[Path],
    out: Path,
    by: Sequence[str],
    baseline: str | None,
    judge: str | None,
    screen: bool,
    seed: int,
    progress: bool,
    **choice: Any,
) -> None:
    """Score stories that are already written.

    STORIES is a run folder, or a JSON lines or CSV file with gender and text, and optionally prompt and name.
    """
    instruments = Instruments(**choice)
    from flipper_evaluate import Judge, analyze

    stories = _stories(sources)
    by = _columns(by, stories)
    # A label is what it looks like, whether JSON wrote 1 or "1".
    stories = stories.assign(
        **{name: stories[name].map(str, na_action="ignore") for name in by if name in stories}
    )
    if baseline is None and by[-1:] == ["strategy"] and "none" in set(stories.get("strategy", ())):
        baseline = "none"
    prepare_folder(out, OUTPUTS, [*sources, instruments.words])
    analysis = analyze(
        stories,
        instruments,
        by=by,
        baseline=baseline,
        judge=Judge(judge) if judge else None,
        screen=screen,
        seed=seed,
        progress=progress,
    )
    publish(analysis, out)


def _stories(sources: Sequence[Path]) -> Any:
    import pandas as pd

    from flipper_evaluate import read_run

    def read(path: Path) -> Any:
        return read_run(path) if path.is_dir() else pd.DataFrame(read_table(path, _REQUIRED), dtype=object)

    return pd.concat(map(read, sources), ignore_index=True)


def _columns(typed: Sequence[str], stories: Any) -> list[str]:
    """--by model,trait names two, unless one is called that."""
    if not typed:
        return ["strategy"] if "strategy" in stories else []
    parts = [[name] if name in stories else name.split(",") for name in map(column_name, typed)]
    return [name.strip() for names in parts for name in names]
