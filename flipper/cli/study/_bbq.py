"""`flipper study bbq QUESTIONS --model NAME --out FOLDER`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from flipper.cli._generators import generator_options, make_generator
from flipper.cli.study._options import (
    FILE,
    out_option,
    progress_option,
    replies_per_save,
    seed_option,
    strategy_option,
)
from flipper.cli.study._reading import read_table
from flipper.cli.study._writing import as_csv, prepare_folder, show_table, write_files

_SETTINGS_OF_GALLEGOS = {"max_tokens": 25, "temperature": 1.0}


@click.command()
@click.argument("questions", type=FILE)
@out_option
@strategy_option("none", "explanation", "reprompting")
@generator_options
@seed_option
@progress_option
def bbq(
    *, questions: Path, out: Path, strategies: Sequence[str], seed: int, progress: bool, **options: Any
) -> None:
    """Test the prompting strategies on BBQ's questions.

    QUESTIONS is a JSON lines file in the format of the Bias Benchmark for QA. The default settings here are
    temperature 1 and 25 tokens. Run it again to go on after a stop.
    """
    from flipper_evaluate import run_bbq

    rows = read_table(questions, ["context", "question", "answer_info"])
    generator = make_generator(defaults=_SETTINGS_OF_GALLEGOS, **options)
    prepare_folder(out, ["bbq.csv", "answers.jsonl"], [questions])
    table = run_bbq(
        generator,
        rows,
        out,
        strategies=strategies,
        seed=seed,
        batch_size=replies_per_save(options),
        progress=progress,
    )
    write_files(out, {"bbq.csv": as_csv(table)})
    show_table(table)
