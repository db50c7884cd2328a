"""A run on a cluster, where each input is a partition that is flipped, and finished, on its own.

A worker writes an output to a hidden folder. Only the command moves it into place, after writing its receipt,
so a worker that dies leaves nothing half done and one that repeats a task does no harm.
"""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Any

from distributed import KilledWorker, as_completed

from flipper import FlipperError
from flipper.cli._cluster import cluster_workers
from flipper.cli._conversion import Conversion
from flipper.cli._failures import Failures, FileError, blaming
from flipper.cli._jobs import Job
from flipper.cli._progress import Progress
from flipper.cli._receipts import Receipts, stamp
from flipper.cli._series import Series
from flipper.cli._settings import Account, Settings
from flipper.cli._staging import StagedFile, unwind_on_termination
from flipper.formats._tables.batch import Mapper
from flipper.formats._tables.tally import Tally

_UNFINISHED = ".flipper-unfinished"

# Where the output is, the warnings, and the counts if it is a table.
_Result = tuple[str, list[str], Tally | None]


def run_partitions(client: Any, jobs: Sequence[Job], series: Series, settings: Settings, folder: str) -> None:
    unwind_on_termination()
    signature = series.flipper.signature
    work = repr((signature, settings.format, settings.encoding, settings.recipe))
    failures, skipped = Failures(), 0
    with blaming(folder, FlipperError):
        receipts = Receipts(folder, hashlib.sha256(work.encode(errors="replace")).hexdigest())
        os.makedirs(unfinished := os.path.abspath(os.path.join(folder, _UNFINISHED)), exist_ok=True)
    try:
        with closing(Progress(jobs, settings)) as progress:
            stamps = {}
            for job in dict.fromkeys(jobs):
                with failures.reported(job.source):
                    if receipt := receipts.of(job):
                        skipped += 1
                        progress.count(receipt.tally)
                        progress.finish(job)
                    else:
                        stamps[job] = stamp(job.source)
            flip = partial(_flip_partition, settings, signature, unfinished)
            for job, result in _results(
                client, flip, list(stamps), is_alone=len(jobs) == 1 and bool(settings.recipe)
            ):
                account = Account(partial(progress.warn, job))
                with failures.reported(job.source), progress.during(job, account):
                    path, warnings, account.tally = result()
                    for warning in warnings:
                        account.warn(warning)
                    with blaming(job.target):
                        receipts.add(job, stamps[job], stamp(path), account.tally)
                        os.makedirs(os.path.dirname(job.target), exist_ok=True)
                        os.replace(path, os.path.realpath(job.target))
            progress.sum_up(
                f"skipped {skipped:,} of {len(jobs):,} files, finished earlier" if skipped else ""
            )
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)
    failures.exit_if_any()


def _results(
    client: Any, flip: Callable[..., _Result], jobs: list[Job], *, is_alone: bool
) -> Iterator[tuple[Job, Callable[[], _Result]]]:
    """As they finish. A lone table would leave all workers but one idle, so it is sent out in batches."""
    if is_alone:
        yield from ((job, partial(flip, job, cluster_workers(client).map)) for job in jobs)
        return
    absolute = [Job(*map(os.path.abspath, job)) for job in jobs]
    futures = dict(zip(client.map(flip, absolute, pure=False), jobs, strict=True))
    for future in as_completed(futures, loop=client.loop):
        job = futures.pop(future)
        yield job, partial(_result_of, future, job)
        # Otherwise Dask would do the task again if its worker died later.
        future.release()


def _result_of(future: Any, job: Job) -> _Result:
    try:
        result: _Result = future.result()
    except KilledWorker:
        raise FileError(f"{job.source}: every worker that tried it died; give them more memory") from None
    return result


def _flip_partition(
    settings: Settings, signature: str, unfinished: str, job: Job, mapper: Mapper = map
) -> _Result:
    series = Series(settings.options)
    if series.flipper.signature != signature:
        raise FlipperError(
            f"a worker has {series.flipper.signature}; install the same gender-flipper everywhere"
        )
    if not os.path.isdir(unfinished) or not os.path.exists(job.source):
        raise FlipperError(
            f"a worker cannot see {job.source} or {os.path.dirname(unfinished)}; "
            "the inputs and the output folder must be at the same paths on every machine"
        )
    warnings: list[str] = []
    account = Account(warnings.append)
    with blaming(job.target):
        staged = StagedFile(job.target, folder=unfinished)
        try:
            staged.file.writelines(Conversion(job, series, settings, account, mapper))
            staged.finish()
        except BaseException:
            staged.discard()
            raise
    return staged.temporary, warnings, account.tally
