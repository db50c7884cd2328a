"""Other processes to do the work, on this machine or on a cluster. Results come back in order."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from typing import Any

from flipper import FlipperError
from flipper.cli._staging import unwind_on_termination

# Enough for no worker to idle behind one slow task, and few enough to keep memory flat.
_TASKS_EACH = 4


class Workers:
    def __init__(self, executor: Executor, count: int, *, share_files: bool) -> None:
        self.count = count
        self.share_files = share_files
        """Whether they can read the inputs and write to the temporary folder."""
        self._executor = executor

    def map(self, function: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        pickled = pickle.dumps(function)
        waiting: deque[Future[Any]] = deque()
        try:
            for item in items:
                waiting.append(self._executor.submit(_call, pickled, item))
                while waiting and (len(waiting) >= _TASKS_EACH * self.count or waiting[0].done()):
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except BrokenExecutor:
            raise FlipperError(
                "a worker process died, perhaps for lack of memory; try fewer --jobs"
            ) from None
        finally:
            for future in waiting:
                future.cancel()


class _Pool(ProcessPoolExecutor):
    """Starts workers with Ctrl-C blocked, or one that is still importing would die with a traceback."""

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        with ExitStack() as stack:
            if sys.platform != "win32":
                mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
                stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
            return super().submit(function, *arguments, **options)


@contextmanager
def local_workers(count: int) -> Iterator[Workers]:
    unwind_on_termination()
    # A fork would copy the locks of pyarrow's and the progress bar's threads in whatever state they are in.
    executor = _Pool(count, multiprocessing.get_context("spawn"), _become_a_worker)
    try:
        yield Workers(executor, count, share_files=True)
    finally:
        # Killing a worker as it sends a result would leave the pool waiting for the rest.
        executor.shutdown(cancel_futures=True)


def _become_a_worker() -> None:
    """Ctrl-C is the parent's to deal with. If the parent is killed, its workers go too."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _call(function: bytes, item: object) -> object:
    return _unpickled(function)(item)


@lru_cache(maxsize=4)
def _unpickled(function: bytes) -> Any:
    """A Flipper sets itself up once in each worker, and not for each task."""
    return pickle.loads(function)
