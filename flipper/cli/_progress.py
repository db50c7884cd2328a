"""What a run says on standard error: a bar on a terminal, its warnings, and the closing summary."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from flipper.cli._failures import complain
from flipper.cli._inputs import STANDARD, label
from flipper.cli._jobs import Job
from flipper.cli._settings import Account, Settings

if TYPE_CHECKING:
    from flipper.formats._tables.tally import Tally


class Progress:
    """Counts the bytes of the inputs."""

    def __init__(self, jobs: Sequence[Job], settings: Settings) -> None:
        self._bar: Any = None
        self._done = 0
        self._tally: Tally | None = None
        # A bar among the output's own lines would garble them.
        is_among_output = jobs[0].target == STANDARD and os.isatty(1)
        if (settings.recipe or len(jobs) > 1) and os.isatty(2) and not is_among_output:
            from tqdm import tqdm

            sizes = [size_of(job) for job in jobs]
            self._bar = tqdm(total=sum(sizes) if all(sizes) else None, unit="B", unit_scale=True, leave=False)

    @contextmanager
    def during(self, job: Job, account: Account) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self._clear()
            raise
        else:
            self.count(account.tally)
        finally:
            self.finish(job)

    def watching(self, blocks: Iterable[bytes], account: Account) -> Iterator[bytes]:
        for block in blocks:
            self._show(self._done + account.bytes_read)
            yield block

    def finish(self, job: Job) -> None:
        if self._bar is not None:
            self._done += size_of(job)
            self._show(self._done)

    def count(self, tally: "Tally | None") -> None:
        if tally:
            self._tally = self._tally + tally if self._tally else tally

    def warn(self, job: Job, message: str) -> None:
        self._clear()
        complain(f"{label(job.source)}: {message}")

    def sum_up(self, *more: str) -> None:
        self.close()
        if parts := [str(part) for part in (self._tally, *more) if part]:
            complain("; ".join(parts))

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _show(self, position: int) -> None:
        if self._bar is not None and position > self._bar.n:
            self._bar.update(position - self._bar.n)

    def _clear(self) -> None:
        if self._bar is not None:
            self._bar.clear()


def size_of(job: Job) -> int:
    """0 if it is not known."""
    return os.path.getsize(job.source) if job.source != STANDARD and os.path.isfile(job.source) else 0
