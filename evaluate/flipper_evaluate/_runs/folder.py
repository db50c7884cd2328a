"""The run folder, version 1: settings in run.json, and replies appended to a file of JSON lines."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from flipper import FlipperError

_FORMAT = "flipper-study"
_VERSION = 1
_KINDS = ("stories", "answers")
_ELSEWHERE = "repeat the first command, or use another folder"

Record = dict[str, Any]


class Journal:
    """The replies of one folder. Each is known by its strategy and its `key`, and is written once."""

    def __init__(self, folder: Path, kind: str) -> None:
        self.path = folder / f"{kind}.jsonl"

    def read(self) -> list[Record]:
        if not self.path.exists():
            return []
        # What follows the last line end is a write that a kill cut short.
        *lines, _ = self.path.read_bytes().split(b"\n")
        return [self._parse(line, number) for number, line in enumerate(lines, 1)]

    def append(self, records: Sequence[Record]) -> None:
        with self.path.open("ab") as file:
            file.write("".join(json.dumps(record) + "\n" for record in records).encode())
            file.flush()
            os.fsync(file.fileno())

    def drop_unfinished_line(self) -> None:
        if self.path.exists():
            os.truncate(self.path, self.path.read_bytes().rfind(b"\n") + 1)

    def _parse(self, line: bytes, number: int) -> Record:
        try:
            record = json.loads(line)
        except ValueError:
            record = None
        if not isinstance(record, dict) or not {"strategy", "key"} <= record.keys():
            raise FlipperError(f"{self.path}, line {number} is damaged; delete that line and run again")
        return record


@contextmanager
def open_run(
    folder: Path, kind: str, settings: Mapping[str, Any], strategies: Mapping[str, str]
) -> Iterator[Journal]:
    """Start a run or go on with it. It may gain strategies, but no setting or signature may change."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        # The system frees the lock of a killed process, so none is ever stale.
        lock = FileLock(folder / ".lock").acquire(blocking=False)
    except Timeout:
        raise FlipperError(f"another run is writing to {folder}; wait for it to end") from None
    with lock:
        journal = Journal(folder, kind)
        wanted = {"format": _FORMAT, "version": _VERSION, "kind": kind, **settings, "strategies": strategies}
        if (folder / "run.json").exists():
            stored = read_settings(folder)
            # Only replies bind a run, so a first try with a mistyped address spoils nothing.
            if begun := {record["strategy"] for record in Journal(folder, stored["kind"]).read()}:
                binding = {name: value for name, value in stored["strategies"].items() if name in begun}
                wanted = _merge(folder, {**stored, "strategies": binding}, wanted)
        elif journal.path.exists():
            raise FlipperError(f"{folder} has a {journal.path.name} but no run.json; use another folder")
        _replace(folder / "run.json", json.dumps(wanted, indent=1) + "\n")
        journal.drop_unfinished_line()
        yield journal


def read_settings(folder: Path) -> Record:
    path = folder / "run.json"
    if not path.exists():
        raise FlipperError(f"{folder} is not a run folder: it has no run.json")
    try:
        stored = json.loads(path.read_bytes())
    except ValueError:
        stored = None
    if not isinstance(stored, dict) or stored.get("format") != _FORMAT:
        raise FlipperError(f"{path} is damaged, or not the settings of a flipper study; use another folder")
    if stored.get("version") != _VERSION:
        raise FlipperError(f"{path} has version {stored.get('version')}; upgrade flipper to read it")
    if stored.get("kind") not in _KINDS or not isinstance(stored.get("strategies"), dict):
        raise FlipperError(f"{path} is damaged; use another folder")
    return stored


def _merge(folder: Path, stored: Record, wanted: Record) -> Record:
    strategies = {**stored["strategies"], **wanted["strategies"]}
    pairs = [(name, stored.get(name), value) for name, value in wanted.items() if name != "strategies"]
    pairs += [(f"strategy {name}", old, strategies[name]) for name, old in stored["strategies"].items()]
    for name, old, new in pairs:
        if old != new:
            change = f"other {name}" if isinstance(new, list | dict) else f"{name} {old!r}, not {new!r}"
            raise FlipperError(f"{folder} was begun with {change}; {_ELSEWHERE}")
    return {**stored, "strategies": strategies}


def _replace(path: Path, text: str) -> None:
    staged = path.with_suffix(".new")
    with staged.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    staged.replace(path)
