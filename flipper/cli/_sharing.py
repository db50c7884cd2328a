"""Sharing a run among workers: a large table by batches of rows, and any other file whole."""

import os
import pickle
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from flipper import FlipperError
from flipper.cli._conversion import Conversion
from flipper.cli._failures import blaming
from flipper.cli._formats import TABLES, format_of
from flipper.cli._jobs import Job
from flipper.cli._progress import size_of
from flipper.cli._series import Series
from flipper.cli._settings import Account, Settings
from flipper.cli._workers import Workers

_LARGE_TABLE = 1 << 21


class Sharing:
    """Workers write to temporary files, which are passed on in order, as if the work were done here."""

    def __init__(self, workers: Workers, jobs: Sequence[Job], series: Series, settings: Settings) -> None:
        self._workers, self._series, self._settings = workers, series, settings
        self._folder = tempfile.TemporaryDirectory(prefix="flipper-", ignore_cleanup_errors=True)
        whole = [job for job in jobs if len(jobs) > 1 and self._goes_whole(job)]
        self._whole = set(whole)
        self._spools = workers.map(partial(_spool, settings, self._folder.name), whole)

    def output(self, job: Job, account: Account) -> Iterable[bytes]:
        """Jobs must come in order."""
        if job in self._whole:
            return _replay(next(self._spools), account)
        return Conversion(job, self._series, self._settings, account, self._workers.map)

    def close(self) -> None:
        self._folder.cleanup()

    def _goes_whole(self, job: Job) -> bool:
        size = size_of(job)
        # /dev/stdin and /dev/fd/3 mean something else in another process.
        if (
            not size
            or not self._workers.share_files
            or os.path.abspath(job.source).startswith(("/dev/", "/proc/"))
        ):
            return False
        if format_of(job.source, self._settings.format) in TABLES:
            return size < _LARGE_TABLE
        return not self._series.carries_names


def _spool(settings: Settings, folder: str, job: Job) -> str:
    with blaming(folder, FlipperError), tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:

        def put(kind: str, value: object) -> None:
            pickle.dump((kind, value), file)

        account = Account(partial(put, "warning"), partial(put, "edits"))
        try:
            for block in Conversion(job, Series(settings.options), settings, account):
                if not os.path.exists(file.name):
                    break  # The run has been stopped, and has removed its folder.
                put("output", block)
        except FlipperError as error:
            put("failure", error)
        else:
            put("end", (account.summary, account.tally))
    return file.name


def _replay(path: str, account: Account) -> Iterator[bytes]:
    try:
        with open(path, "rb") as file:
            while True:
                match pickle.load(file):
                    case "output", block:
                        yield block
                    case "warning", message:
                        account.warn(message)
                    case "edits", edits:
                        account.record(edits)
                    case "failure", error:
                        raise error
                    case "end", totals:
                        account.summary, account.tally = totals
                        return
    finally:
        if os.path.exists(path):
            os.unlink(path)
