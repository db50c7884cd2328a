"""`flipper restore --edits RECORD [FILE...]`."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import IO

import click

from flipper.cli._failures import Failures
from flipper.cli._inputs import (
    STANDARD,
    is_rereadable,
    label,
    named_or_standard,
    open_input,
    seekable,
    unpacked,
)
from flipper.cli._jobs import Job, is_folder, plan
from flipper.cli._matching import Matcher
from flipper.cli._outputs import Outputs, packed
from flipper.cli._patterns import expanded
from flipper.cli._record import Record, Section
from flipper.cli._undoing import original_bytes


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option("--edits", metavar="RECORD", required=True, help="The record that 'flipper --edits' wrote.")
@click.option("-o", "--output", metavar="PATH", help="Write to a file, or for several inputs to a folder.")
@click.option("--in-place", is_flag=True, help="Replace each FILE.")
def command(*, files: Sequence[str], edits: str, output: str | None, in_place: bool) -> None:
    """Give back the original bytes of each flipped FILE, or of standard input.

    Nothing is written unless the record is whole and matches the text.
    """
    files, below = expanded(named_or_standard(files))
    if edits == STANDARD and STANDARD in files:
        raise click.UsageError("the record and the text cannot both come from standard input")
    jobs = plan(files, below, output=output, in_place=in_place, record=edits)

    failures = Failures()
    with closing(_Inputs()) as inputs, ExitStack() as stack:
        record = Record(label(edits), stack.enter_context(inputs.open(edits)))
        matcher = Matcher(record)
        matched: list[tuple[Job, Sequence[Section]]] = []
        for job in jobs:
            with failures.reported(label(job.source)), inputs.open(job.source) as file:
                matched.append((job, matcher.sections_of(job.source, file)))

        to_folder = output is not None and is_folder(output, files)
        outputs = stack.enter_context(closing(Outputs(make_folders=to_folder)))
        for job, sections in matched:
            with failures.reported(label(job.source)), inputs.open(job.source) as file:
                outputs.write(job, packed(job.target, _originals(record, sections, label(job.source), file)))
        outputs.commit(failures)
    failures.exit_if_any()


def _originals(record: Record, sections: Sequence[Section], name: str, file: IO[bytes]) -> Iterator[bytes]:
    for section in sections:
        yield from original_bytes(record, section, name, file)


class _Inputs:
    """Each input is read once to check it and once to use it, so the copy of a pipe is kept."""

    def __init__(self) -> None:
        self._copies: dict[str, IO[bytes]] = {}
        self._stack = ExitStack()

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        if name not in self._copies:
            with open_input(name) as file:
                whole = seekable(name, unpacked(name, file))
                if is_rereadable(name, file):
                    with whole as text:
                        yield text
                    return
                self._copies[name] = self._stack.enter_context(whole)
        self._copies[name].seek(0)
        yield self._copies[name]

    def close(self) -> None:
        self._stack.close()
