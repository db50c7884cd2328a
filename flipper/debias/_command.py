"""A shell command as a back end: the prompt goes to its standard input, and its output is the reply."""

import codecs
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from flipper import FlipperError
from flipper.debias._exchange import Request
from flipper.debias._generator import Backend
from flipper.debias._outputs import GeneratorError
from flipper.debias._prompts import as_text


class Command(Backend):
    """Runs `command` in the shell once for each prompt, in UTF-8. The prompt is never part of the command.

    Chat messages arrive as a transcript, and a call's seed in the environment variable FLIPPER_SEED.

    timeout:     seconds after which the command and its children are killed.
    batch_size:  how many commands `batch` runs at once.
    """

    def __init__(self, command: str, *, timeout: float = 600, batch_size: int = 1) -> None:
        if not isinstance(command, str) or not command.strip():
            raise FlipperError("the command is empty; give a shell command that reads a prompt")
        if not timeout > 0:
            raise FlipperError(f"the time-out is {timeout!r}; give a number of seconds above 0")
        super().__init__(batch_size)
        self._command, self._timeout = command, min(timeout, threading.TIMEOUT_MAX)

    @property
    def signature(self) -> str:
        return f"command:{self._command!r}"

    def _output(self, request: Request, *, streamed: bool) -> Iterator[str]:
        seed = {} if request.seed is None else {"FLIPPER_SEED": str(request.seed)}
        # Files, unlike pipes, cannot fill up and leave both sides waiting.
        with tempfile.TemporaryFile() as prompt, tempfile.TemporaryFile() as complaints:
            prompt.write(as_text(request.prompt).encode(errors="replace"))
            prompt.seek(0)
            with subprocess.Popen(
                self._command,
                shell=True,
                stdin=prompt,
                stdout=subprocess.PIPE,
                stderr=complaints,
                env={**os.environ, **seed},
                start_new_session=True,
            ) as process:
                yield from self._read(process)
            if process.returncode:
                raise GeneratorError(
                    f"the command exited with status {process.returncode}{_last_line(complaints)}"
                )

    def _read(self, process: "subprocess.Popen[bytes]") -> Iterator[str]:
        assert process.stdout
        pipe, is_late = process.stdout.fileno(), threading.Event()

        def give_up() -> None:
            is_late.set()
            _kill(process)

        alarm = threading.Timer(self._timeout, give_up)
        alarm.daemon = True
        alarm.start()
        try:
            yield from codecs.iterdecode(iter(lambda: os.read(pipe, 1 << 16), b""), "utf-8")
            process.wait()
        except UnicodeDecodeError:
            raise GeneratorError("the command's output is not UTF-8; make it write UTF-8") from None
        finally:
            alarm.cancel()
            if process.returncode is None:
                _kill(process)
        if is_late.is_set():
            raise GeneratorError(f"the command took over {self._timeout:g} seconds; raise the time-out")


def _kill(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        process.kill()
    else:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def _last_line(file: IO[bytes]) -> str:
    file.seek(max(0, file.seek(0, os.SEEK_END) - 300))
    lines = file.read().decode(errors="replace").strip().splitlines()
    return f": {lines[-1]}" if lines else ""
