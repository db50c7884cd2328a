"""Writing a run's output: to streams as it comes, and to files only once the run is complete."""

import os
import zlib
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from flipper import FlipperError
from flipper.cli._failures import Failures, blaming
from flipper.cli._inputs import GZIP, STANDARD
from flipper.cli._jobs import Job, is_device

if TYPE_CHECKING:
    from flipper.cli._staging import StagedFile


class Outputs:
    """Holding files back lets the edit record reach the disk before any text that it undoes is replaced."""

    def __init__(self, *, make_folders: bool) -> None:
        self._make_folders = make_folders
        self._staged: list[tuple[str, StagedFile]] = []

    def write(self, job: Job, blocks: Iterable[bytes]) -> None:
        if job.target == STANDARD or is_device(job.target):
            self._stream(job.target, blocks)
        else:
            with blaming(job.target):
                self._stage(job, blocks)

    def commit(self, failures: Failures) -> None:
        for target, staged in self._staged:
            with failures.reported(target):
                staged.commit()

    def close(self) -> None:
        for _, staged in self._staged:
            staged.discard()

    def _stream(self, target: str, blocks: Iterable[bytes]) -> None:
        standard = target == STANDARD
        # Bypassing sys.stdout leaves nothing for Python to flush, and complain of, after a closed pipe.
        with (
            blaming("<stdout>" if standard else target, FlipperError),
            open(1 if standard else target, "wb", closefd=not standard) as stream,
        ):
            for block in blocks:
                stream.write(block)
                stream.flush()

    def _stage(self, job: Job, blocks: Iterable[bytes]) -> None:
        from flipper.cli._staging import StagedFile

        if self._make_folders:
            os.makedirs(os.path.dirname(job.target), exist_ok=True)
        staged = StagedFile(job.target)
        try:
            staged.file.writelines(blocks)
            staged.finish()
            if job.in_place and staged.changes_nothing():
                staged.discard()
            else:
                self._staged.append((job.target, staged))
        except BaseException:
            staged.discard()
            raise


def packed(target: str, blocks: Iterable[bytes]) -> Iterator[bytes]:
    """In gzip if the target's name calls for it. With no date in them, equal texts give equal files."""
    if not target.lower().endswith(GZIP):
        yield from blocks
        return
    packer = zlib.compressobj(wbits=16 + zlib.MAX_WBITS)
    yield from map(packer.compress, blocks)
    yield packer.flush()
