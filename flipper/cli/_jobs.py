"""Pairing each input with the place its output goes, and refusing pairings that would destroy a file."""

import os
import stat
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import click

from flipper.cli._inputs import STANDARD, label


class Job(NamedTuple):
    source: str
    target: str

    @property
    def in_place(self) -> bool:
        place = _place(self.target, 1)
        return place is not None and place == _place(self.source, 0)


def plan(
    files: Sequence[str], below: Mapping[str, str], *, output: str | None, in_place: bool, record: str | None
) -> list[Job]:
    """`below` has the path that a file is to have in an output folder, if that is more than its base name."""
    jobs = _pair(files, below, output, in_place)
    sources = {_place(job.source, 0): job.source for job in jobs}
    writers: dict[object, Job] = {}
    for job in jobs:
        place = _place(job.target, 1)
        if place is None:
            continue
        if job.target == STANDARD:
            # `flipper a.txt >> a.txt` would read its own output for ever.
            if place in sources:
                raise click.UsageError(f"{label(sources[place])} is also standard output; use --in-place")
        elif not job.in_place:
            if place in sources:
                raise click.UsageError(f"the output for {job.source} would overwrite the input {job.target}")
            if place in writers and writers[place] != job:
                raise click.UsageError(
                    f"{writers[place].source} and {job.source} would both be written to {job.target}"
                )
        writers[place] = job
    if record is not None and (place := _place(record, 0)) and (place in sources or place in writers):
        raise click.UsageError(
            f"--edits {record} is also an input or an output; the record needs its own file"
        )
    return jobs


def is_folder(output: str, files: Sequence[str]) -> bool:
    if output == STANDARD or is_device(output):
        return False
    return len(files) > 1 or output.endswith(("/", os.sep)) or os.path.isdir(output)


def is_device(path: str) -> bool:
    """Whether it is something like /dev/null or a named pipe, which is written to and never replaced."""
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def _pair(files: Sequence[str], below: Mapping[str, str], output: str | None, in_place: bool) -> list[Job]:
    if output == "":
        raise click.UsageError("-o needs a path")
    if in_place:
        if output is not None:
            raise click.UsageError("give -o or --in-place, not both")
        if any(name == STANDARD or is_device(name) for name in files):
            raise click.UsageError("--in-place needs files, not standard input or a pipe")
        return [Job(name, name) for name in files]
    if output is None or not is_folder(output, files):
        return [Job(name, output or STANDARD) for name in files]
    if os.path.isfile(output):
        raise click.UsageError(f"-o {output} is a file, but several inputs need a folder")
    if STANDARD in files:
        raise click.UsageError(f"standard input has no name to take in the folder {output}; give -o a file")
    return [Job(name, os.path.join(output, below.get(name) or os.path.basename(name))) for name in files]


def _place(path: str, standard: int) -> object:
    """Equal for all names of one file, even of one yet to be made. None for what cannot be overwritten."""
    try:
        status = os.stat(standard if path == STANDARD else path)
    except OSError:
        return None if path == STANDARD else os.path.realpath(path)
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
