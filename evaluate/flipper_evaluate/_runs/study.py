"""The study itself: a story for each strategy, prompt, name and sample."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from flipper import FlipperError
from flipper.debias import Generator
from flipper_evaluate._genders import gender_named
from flipper_evaluate._runs.asking import Strategies, ask
from flipper_evaluate._runs.design import gender_of_name, plan
from flipper_evaluate._runs.folder import Journal, read_settings
from flipper_evaluate._shipped import shipped_lines, shipped_pairs
from flipper_evaluate._stories import NAME_SLOT


def run_study(
    generator: Generator,
    folder: str | os.PathLike[str],
    *,
    strategies: Strategies = ("none",),
    prompts: Sequence[str] | None = None,
    names: Mapping[str, str | None] | None = None,
    samples: int = 5,
    quick: bool = False,
    seed: int = 0,
    batch_size: int = 32,
    progress: bool = False,
) -> pd.DataFrame:
    """Write the stories that the folder lacks, and give back all that it holds.

    `names` maps each name to its gender, or to None for the engine's opinion.
    """
    prompts = list(dict.fromkeys(shipped_lines("prompts") if prompts is None else prompts))
    has_slots = any(NAME_SLOT in prompt for prompt in prompts)
    if names is not None and prompts and not has_slots:
        raise FlipperError(
            f"no prompt has {NAME_SLOT}, so the names would go unused; add it, or leave them out"
        )
    genders = _genders(shipped_pairs("names") if names is None else names) if has_slots else {}
    records = ask(
        generator,
        strategies,
        plan(prompts, genders, samples=samples, quick=quick),
        Path(folder),
        kind="stories",
        settings={"seed": seed, "prompts": prompts, "names": genders},
        batch_size=batch_size,
        progress=progress,
    )
    return pd.DataFrame(records)


def read_run(folder: str | os.PathLike[str]) -> pd.DataFrame:
    """The stories in a run folder so far."""
    if read_settings(Path(folder))["kind"] != "stories":
        raise FlipperError(f"{folder} holds answers to BBQ, not stories")
    return pd.DataFrame(Journal(Path(folder), "stories").read())


def _genders(names: Mapping[str, str | None]) -> dict[str, str]:
    genders = {}
    for name, label in names.items():
        if not (gender := gender_named(label) if label else gender_of_name(name)):
            raise FlipperError(f"cannot tell the gender of the name {name!r}; give female or male beside it")
        genders[name] = gender
    return genders
