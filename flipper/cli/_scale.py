"""`--jobs` and `--scheduler`: where a run's work is done."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import click

from flipper.cli._formats import TABLES, format_of
from flipper.cli._jobs import Job
from flipper.cli._running import run
from flipper.cli._series import Series
from flipper.cli._settings import Settings

_Command = TypeVar("_Command", bound=Callable[..., Any])

_MOST_PROCESSES = 1024


def scale_options(command: _Command) -> _Command:
    jobs = click.option(
        "-j",
        "--jobs",
        "processes",
        metavar="N|all",
        is_flag=False,
        flag_value="all",
        callback=_processes,
        help="Share the rows of tables, and several files, among N processes or all cores. The default is 1.",
    )
    scheduler = click.option(
        "--scheduler",
        metavar="ADDRESS",
        help="Run on this Dask cluster, such as tcp://127.0.0.1:8786. "
        "With -o FOLDER a rerun skips finished files.",
    )
    return jobs(scheduler(command))


def run_at_scale(
    jobs: Sequence[Job],
    series: Series,
    settings: Settings,
    *,
    record: str | None,
    folder: str | None,
    processes: int | None,
    scheduler: str | None,
) -> None:
    run_with = partial(run, jobs, series, settings, record=record, to_folder=folder is not None)
    if scheduler is not None:
        _check_for_a_cluster(jobs, series, settings, folder, scheduler, processes)
        from flipper.cli._cluster import cluster_workers, connected

        with connected(scheduler) as client:
            if folder is None:
                run_with(workers=cluster_workers(client))
            else:
                from flipper.cli._partitions import run_partitions

                run_partitions(client, jobs, series, settings, folder)
    elif processes and processes > 1 and (settings.recipe or len(jobs) > 1):
        from flipper.cli._workers import local_workers

        with local_workers(processes) as workers:
            run_with(workers=workers)
    else:
        run_with(workers=None)


def _processes(_context: click.Context, _option: click.Parameter, given: str | None) -> int | None:
    if given is None:
        return None
    if given in ("all", "0", "-1"):
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    if not (given.isascii() and given.isdigit() and len(given) < 9 and int(given) <= _MOST_PROCESSES):
        raise click.BadParameter(f"give 'all' or a number up to {_MOST_PROCESSES}, not {given!r}")
    return int(given)


def _check_for_a_cluster(
    jobs: Sequence[Job],
    series: Series,
    settings: Settings,
    folder: str | None,
    scheduler: str,
    processes: int | None,
) -> None:
    documents = sum(format_of(job.source, settings.format) not in TABLES for job in jobs)
    if not scheduler.strip():
        raise click.UsageError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    if processes is not None:
        raise click.UsageError("give --jobs or --scheduler, not both")
    if folder is None:
        if documents or len(jobs) > 1:
            raise click.UsageError("--scheduler needs -o FOLDER/, unless the input is a single table")
    elif settings.records or any(job.in_place for job in jobs):
        raise click.UsageError(
            "on a cluster each file is finished on its own, "
            "so it can neither replace its input nor join an --edits record"
        )
    elif series.carries_names and documents > 1:
        raise click.UsageError(
            "with these options names pass from each document to the next, so they must be flipped in turn; "
            "leave out --scheduler"
        )
