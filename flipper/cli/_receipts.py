"""The list, in an output folder, of the partitions that are finished. docs/corpora.md defines the format."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from flipper.cli._jobs import Job
from flipper.formats._tables.tally import Tally

_NAME = ".flipper-finished"
_VERSION = 1

# A file's size, and the time of its last change in nanoseconds.
Stamp = list[int]


@dataclass(frozen=True)
class Receipt:
    input_stamp: Stamp
    output_stamp: Stamp
    tally: Tally | None


class Receipts:
    """`work` stands for all that an output depends on besides its input."""

    def __init__(self, folder: str, work: str) -> None:
        self._folder, self._work = folder, work
        self._path = os.path.join(folder, _NAME)
        self._receipts: dict[tuple[str, str], Receipt] = {}
        with suppress(FileNotFoundError), open(self._path, "rb") as lines:
            for line in lines:
                # A line that was cut short, or is of a later version, only means that work is done again.
                with suppress(ValueError, TypeError, LookupError):
                    self._read(json.loads(line))

    def of(self, job: Job) -> Receipt | None:
        """The job's, if neither its input nor its output has changed since."""
        receipt = self._receipts.get(self._names(job))
        if not receipt or not os.path.exists(job.target):
            return None
        return receipt if [receipt.input_stamp, receipt.output_stamp] == [*map(stamp, job)] else None

    def add(self, job: Job, source: Stamp, output: Stamp, tally: Tally | None) -> None:
        input_name, output_name = self._names(job)
        line = {"version": _VERSION, "work": self._work, "input": input_name, "output": output_name}
        with open(self._path, "a", encoding="ascii") as file:
            # Starting with the line end keeps a line that was cut short from spoiling this one.
            file.write("\n" + json.dumps(line | asdict(Receipt(source, output, tally))))

    def _read(self, line: dict[str, Any]) -> None:
        if (line["version"], line["work"]) == (_VERSION, self._work):
            tally = Tally(**line["tally"]) if line["tally"] else None
            self._receipts[line["input"], line["output"]] = Receipt(
                line["input_stamp"], line["output_stamp"], tally
            )

    def _names(self, job: Job) -> tuple[str, str]:
        source, target = (os.path.relpath(path, self._folder).replace(os.sep, "/") for path in job)
        return source, target


def stamp(path: str) -> Stamp:
    status = os.stat(path)
    return [status.st_size, status.st_mtime_ns]
