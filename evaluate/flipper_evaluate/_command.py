"""The shell command's start-up time and peak memory. These need a POSIX system."""

import os
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, cycle
from pathlib import Path
from statistics import median

from flipper import FlipperError

_FLIPPER = os.path.join(sysconfig.get_path("scripts"), "flipper")
_SENTENCE = b"Mrs. Lee gave her daughter Emma her old bike.\n"
# ru_maxrss is in bytes on macOS and in kilobytes elsewhere.
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def measure_start_up(runs: int) -> float:
    """Median wall time to flip one sentence, as a multiple of that of `python -c "import click"`."""
    times = [
        (_wall_time([_FLIPPER]), _wall_time([sys.executable, "-c", "import click"])) for _ in range(runs)
    ]
    own, plain = map(median, zip(*times, strict=True))
    return float(own / plain)


def measure_memory(files: Sequence[Path], size: int) -> int:
    """Peak resident bytes of the command while the files are piped in, over and over, up to `size` bytes.

    They are read a line at a time, because a child's peak starts from its parent's size.
    """
    with subprocess.Popen([_FLIPPER], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        assert process.stdin is not None
        lines = chain.from_iterable(map(_lines, cycle(files)))
        with suppress(BrokenPipeError):
            while size > 0:
                size -= process.stdin.write(next(lines))
            process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise FlipperError("the command failed; give texts in UTF-8")
    return usage.ru_maxrss * _RSS_UNIT


def _lines(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from file
    yield b"\n"


def _wall_time(command: Sequence[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, input=_SENTENCE, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start
