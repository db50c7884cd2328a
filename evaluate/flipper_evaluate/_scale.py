"""What formats cost the command, and how it scales with rows and cores. These need a POSIX system."""

import filecmp
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

from flipper import Flipper, FlipperError
from flipper_evaluate._command import _RSS_UNIT
from flipper_evaluate._corpora import passages, write

_TERABYTE = 10**12

_files = click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
_megabytes = click.FloatRange(0, min_open=True)


@dataclass(frozen=True)
class _Cost:
    wall: float
    cpu: float
    peak: int


@click.command()
@_files
@click.option("--megabytes", type=_megabytes, default=3, show_default=True, help="How much prose to flip.")
@click.option("--runs", type=click.IntRange(1), default=3, show_default=True)
def formats(files: Sequence[Path], megabytes: float, runs: int) -> None:
    """The command's CPU time on each format, against the same prose as plain text."""
    click.echo(Flipper().signature)
    with TemporaryDirectory() as folder:
        for unit, kinds in (("paragraph", ("jsonl", "csv", "md", "html")), ("sentence", ("jsonl", "csv"))):
            texts = list(passages(files, int(megabytes * 10**6), by_sentence=unit == "sentence"))
            paths = [write(Path(folder, f"prose.{kind}"), texts) for kind in ("txt", *kinds)]
            rounds = [_side_by_side(paths) for _ in range(runs)]
            for i, kind in enumerate(kinds, 1):
                ratios = sorted(times[i] / times[0] for times in rounds)
                length = sum(map(len, texts)) / len(texts)
                click.echo(
                    f"{kind}, by the {unit} ({length:.0f} characters): {median(ratios):.2f} times plain text "
                    f"({ratios[0]:.2f} to {ratios[-1]:.2f})"
                )


@click.command()
@_files
@click.option("--megabytes", type=_megabytes, default=100, show_default=True, help="How much prose to flip.")
@click.option("--jobs", type=click.IntRange(2), default=2, show_default=True)
def scale(files: Sequence[Path], megabytes: float, jobs: int) -> None:
    """JSON Lines with a tenth of the rows, with all of them, and with more jobs."""
    click.echo(Flipper().signature)
    with TemporaryDirectory() as folder:
        large = write(Path(folder, "large.jsonl"), passages(files, int(megabytes * 10**6)))
        small = _every_tenth_row(large, Path(folder, "small.jsonl"))
        outputs = Path(folder, "one.jsonl"), Path(folder, "many.jsonl")
        tenth, one, many = _flip(small, outputs[0]), _flip(large, outputs[0]), _flip(large, outputs[1], jobs)
        if not filecmp.cmp(*outputs, shallow=False):
            raise FlipperError(f"{jobs} jobs gave another output than one; please report this")
        size = large.stat().st_size
    click.echo(f"one job: {size / 10**6:.1f} MB at {size / one.wall / 10**6:.2f} MB/s")
    click.echo(f"{jobs} jobs: {one.wall / many.wall:.2f} times as fast, with the same output")
    click.echo(f"ten times the rows: {one.wall / tenth.wall:.1f} times as long")
    click.echo(f"peak memory: {tenth.peak / 10**6:.0f} MB, then {one.peak / 10**6:.0f} MB")
    click.echo(f"a terabyte: {one.wall / size * _TERABYTE / 3600:.0f} core hours")


def _side_by_side(paths: Sequence[Path]) -> list[float]:
    """CPU times, taken at once on one core. A machine's speed drifts by more than formats differ."""

    def cpu(path: Path) -> float:
        if sys.platform == "linux":  # this pins the thread, and so the process that it starts
            os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
        return _flip(path, Path(os.devnull)).cpu

    with ThreadPoolExecutor(len(paths)) as pool:
        return list(pool.map(cpu, paths))


def _every_tenth_row(source: Path, target: Path) -> Path:
    """Books differ in cost, so the small file must be a sample of the large one and not its start."""
    with source.open("rb") as rows, target.open("wb") as file:
        file.writelines(islice(rows, 0, None, 10))
    return target


def _flip(path: Path, output: Path, jobs: int = 1) -> _Cost:
    field = ["--field", "text"] if path.suffix in (".jsonl", ".csv") else []
    options = [*field, "--encoding", "utf-8", "--jobs", str(jobs), "-o", str(output)]
    start = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "flipper", path, *options], stderr=subprocess.PIPE
    ) as process:
        assert process.stderr is not None
        message = process.stderr.read().decode().strip()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise FlipperError(f"the command failed: {message}")
    return _Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * _RSS_UNIT)
