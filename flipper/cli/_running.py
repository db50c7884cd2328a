"""A run on this machine: each job in order, with its outputs and its record held back until the end."""

from collections.abc import Sequence
from contextlib import ExitStack, closing, nullcontext
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from flipper.cli._conversion import Conversion
from flipper.cli._failures import Failures
from flipper.cli._formats import ARCHIVES, format_of
from flipper.cli._inputs import label
from flipper.cli._jobs import Job
from flipper.cli._outputs import Outputs
from flipper.cli._progress import Progress
from flipper.cli._series import Series
from flipper.cli._settings import Account, Settings

if TYPE_CHECKING:
    from flipper.cli._workers import Workers


def run(
    jobs: Sequence[Job],
    series: Series,
    settings: Settings,
    *,
    record: str | None,
    to_folder: bool,
    workers: "Workers | None",
) -> None:
    failures = Failures()
    with ExitStack() as stack:
        outputs = stack.enter_context(closing(Outputs(make_folders=to_folder)))
        recorder = sharing = None
        if record is not None:
            from flipper.cli._recording import Recorder

            has_archives = any(format_of(job.source, settings.format) in ARCHIVES for job in jobs)
            recorder = Recorder(record, series.flipper.signature, has_archives=has_archives)
            stack.enter_context(closing(recorder))
        if workers:
            from flipper.cli._sharing import Sharing

            sharing = stack.enter_context(closing(Sharing(workers, jobs, series, settings)))
        progress = stack.enter_context(closing(Progress(jobs, settings)))
        for job in jobs:
            account = Account(partial(progress.warn, job), recorder.write if recorder else None)
            output = sharing.output(job, account) if sharing else Conversion(job, series, settings, account)
            with (
                failures.reported(label(job.source)),
                recorder.section(job, account) if recorder else nullcontext(),
                progress.during(job, account),
            ):
                blocks = progress.watching(output, account)
                # An input that cannot even be opened makes no folder.
                outputs.write(job, chain([next(blocks, b"")], blocks))
        if recorder:
            recorder.commit()
        outputs.commit(failures)
        progress.sum_up()
    failures.exit_if_any()
