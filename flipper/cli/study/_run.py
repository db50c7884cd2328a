"""`flipper study run --model NAME --strategy NAME... --out FOLDER`."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from flipper import FlipperError
from flipper.cli._failures import complain
from flipper.cli._generators import generator_options, make_generator
from flipper.cli.study._options import (
    FILE,
    out_option,
    progress_option,
    replies_per_save,
    seed_option,
    strategy_option,
)
from flipper.cli.study._reading import read_list
from flipper.cli.study._scoring import OUTPUTS, Instruments, publish, scoring_options
from flipper.cli.study._writing import prepare_folder

_THESIS_SETTINGS = {"max_tokens": 80, "temperature": 0.9}


@click.command()
@out_option
@strategy_option("none")
@click.option(
    "--quick", is_flag=True, help="At most 6 prompts, 20 names and 1 sample: 120 stories a strategy."
)
@click.option(
    "--samples", type=click.IntRange(1, 10_000), metavar="N", help="Stories for each prompt and name (5)."
)
@click.option(
    "--prompts", type=FILE, help="One a line, with {name}, or with a gendered word for flipper to flip."
)
@click.option("--names", "leads", type=FILE, help="One a line, or CSV with name and gender.")
@generator_options
@scoring_options
@click.option(
    "--judge", metavar="MODEL", help="A local language model, to add perplexity. Default: a local --model."
)
@click.option("--no-judge", is_flag=True, help="Skip perplexity.")
@seed_option
@progress_option
def run(
    *,
    out: Path,
    strategies: Sequence[str],
    quick: bool,
    samples: int | None,
    prompts: Path | None,
    leads: Path | None,
    judge: str | None,
    no_judge: bool,
    screen: bool,
    seed: int,
    progress: bool,
    **options: Any,
) -> None:
    """Have a model write stories about women and men, and score them.

    The default is the thesis's study: 22 prompts, 20 names and 5 samples, at temperature 0.9 and 80 tokens.
    Run it again to go on after a stop, or to add strategies or samples.
    """
    if quick and samples:
        raise click.UsageError("--quick takes one sample; leave out --samples")
    if judge and no_judge:
        raise click.UsageError("give --judge or --no-judge, not both")
    choice = Instruments(**{name: options.pop(name) for name in Instruments.__dataclass_fields__})
    from flipper_evaluate import Judge, analyze, run_study

    templates = [row["prompt"] for row in read_list(prompts, "prompt")] if prompts else None
    names = _names(leads) if leads else None
    generator = make_generator(defaults=_THESIS_SETTINGS, **options)
    # Whatever cannot be loaded should fail before the hours of writing.
    instruments, reader = list(choice), Judge(judge) if judge else None
    prepare_folder(out, OUTPUTS, [prompts, leads, choice.words])
    stories = run_study(
        generator,
        out,
        strategies=strategies,
        prompts=templates,
        names=names,
        samples=samples or 5,
        quick=quick,
        seed=seed,
        batch_size=replies_per_save(options),
        progress=progress,
    )
    del generator  # A large model may not fit in memory twice.
    if not (judge or no_judge or options["base_url"]) and options["model"]:
        reader = _own_judge(options["model"], options["device"] or "cpu")
    baseline = "none" if "none" in set(stories["strategy"]) else None
    analysis = analyze(
        stories,
        instruments,
        by="strategy",
        baseline=baseline,
        judge=reader,
        screen=screen,
        seed=seed,
        progress=progress,
    )
    publish(analysis, out)


def _own_judge(model: str, device: str) -> Any:
    """An encoder-decoder can write stories, but not rate them."""
    from flipper_evaluate import Judge

    try:
        return Judge(model, device=device)
    except FlipperError as error:
        complain(f"no perplexity: {error}")
        return None


def _names(path: Path) -> dict[str, str | None]:
    names: dict[str, str | None] = {}
    for row in read_list(path, "name"):
        # Without a header, a line may still give the gender after the name.
        cells = re.split(r"[,;\t|]", row["name"], maxsplit=1) if len(row) == 1 else [row["name"]]
        name, *rest = (cell.strip(' "') for cell in cells)
        gender = row.get("gender") or row.get("sex") or "".join(rest) or None
        if names.setdefault(name, gender) != gender:
            raise FlipperError(f"{path} gives {name} two genders; keep one")
    return names
