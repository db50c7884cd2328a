"""python -m flipper_evaluate: the benchmarks behind docs/benchmarks.md."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from flipper import Flipper, FlipperError
from flipper_evaluate import _calibration, _equalizer, _lexicon, _proxy, _scale
from flipper_evaluate._accuracy import measure_accuracy
from flipper_evaluate._command import measure_memory, measure_start_up
from flipper_evaluate._oracle import is_name_for
from flipper_evaluate._round_trip import measure_round_trip
from flipper_evaluate._sets import read_set
from flipper_evaluate._speed import measure_speed

_files = click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
_analyzer = click.option(
    "--analyzer", default="embedded", show_default=True, help="As for the flipper command."
)


class _Benchmarks(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except FlipperError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Benchmarks)
def _main() -> None:
    """Measure flipper. Each benchmark prints the signature, then its figures."""


@_main.command()
@_files
@click.option(
    "--name-lists", type=click.Path(path_type=Path), help="Folder of the name lists. Default: the set's."
)
@click.option("--misses", type=click.IntRange(0), default=0, help="Also print up to this many wrong rows.")
@_analyzer
def accuracy(files: Sequence[Path], name_lists: Path | None, misses: int, analyzer: str) -> None:
    """Share of rows right in each test set, and word error rate."""
    click.echo(Flipper(analyzer=analyzer).signature)
    for path in files:
        result = measure_accuracy(read_set(path), partial(is_name_for, name_lists or path.parent), analyzer)
        for row, output in result.misses[:misses]:
            click.echo(json.dumps({**row, "output": output}))
        errors = "" if result.word_error_rate is None else f", WER {result.word_error_rate:.2%}"
        click.echo(f"{path.stem}: {result.share_right:.1%} of {result.rows} right{errors}")


@_main.command("round-trip")
@_files
def round_trip(files: Sequence[Path]) -> None:
    """Pronouns unchanged by flipping twice, and texts restored exactly."""
    click.echo(Flipper().signature)
    results = [measure_round_trip(text) for text in map(_text, files)]
    pronouns = sum(result.pronouns for result in results)
    if not pronouns:
        raise FlipperError("the texts have no gendered pronouns; give some prose")
    click.echo(
        f"unchanged: {sum(result.unchanged for result in results) / pronouns:.2%} of {pronouns} pronouns"
    )
    click.echo(f"restored exactly: {sum(result.is_restored for result in results)} of {len(results)} texts")


@_main.command()
@_files
@click.option("--spacy", "pipeline", metavar="PIPELINE", help="Also time this spaCy pipeline's tagger.")
@click.option("--to", default="opposite", show_default=True, help="As for the flipper command.")
@_analyzer
def speed(files: Sequence[Path], pipeline: str | None, **options: Any) -> None:
    """CPU time against a plain re.sub of words."""
    flipper = Flipper(**options)
    ratios = measure_speed(flipper, [_text(path) for path in files], pipeline)
    click.echo(flipper.signature)  # only now, since it loads tables that the first pass should pay for
    for method, ratio in ratios.items():
        click.echo(f"{method}: {ratio:.1f} times re.sub")


@_main.command("start-up")
@click.option("--runs", type=click.IntRange(1), default=40, show_default=True)
def start_up(runs: int) -> None:
    """One sentence from the shell against importing click."""
    click.echo(Flipper().signature)
    click.echo(f"one sentence: {measure_start_up(runs):.2f} times importing click")


@_main.command()
@_files
@click.option("--megabytes", type=click.IntRange(1), multiple=True, default=(20, 200), show_default=True)
def memory(files: Sequence[Path], megabytes: Sequence[int]) -> None:
    """The command's peak memory as its input grows."""
    click.echo(Flipper().signature)
    for size in megabytes:
        click.echo(f"{size} MB of input: {measure_memory(files, size * 10**6) / 10**6:.0f} MB at the peak")


def _text(path: Path) -> str:
    try:
        return path.read_bytes().decode()
    except UnicodeDecodeError:
        raise FlipperError(f"{path} is not UTF-8; convert it first") from None


for _benchmark in (
    _calibration.calibration,
    _equalizer.echo,
    _equalizer.flip_back,
    _equalizer.overhead,
    _lexicon.edit_sample,
    _lexicon.wordnet_coverage,
    _proxy.proxy,
    _scale.formats,
    _scale.scale,
):
    _main.add_command(_benchmark)

if __name__ == "__main__":
    _main()
