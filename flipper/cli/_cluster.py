"""`--scheduler`: reaching a Dask cluster, and saying in one line whatever goes wrong on it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from flipper import FlipperError
from flipper.cli._failures import complain
from flipper.cli._workers import Workers

_PATIENCE = 10
"""Seconds to wait for a scheduler to answer."""


@contextmanager
def connected(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise FlipperError("--scheduler needs Dask; run: pip install 'gender-flipper[corpus]'") from None
    # Dask logs a traceback for each trouble, even those that it gets over.
    logging.disable(logging.CRITICAL)
    try:
        client = Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError, RuntimeError, ImportError) as error:
        raise FlipperError(
            f"no Dask scheduler answers at {address} ({_gist(error)}); "
            "give the address that 'dask scheduler' prints"
        ) from None
    try:
        if not client.nthreads():
            complain(f"waiting for a worker to join {address}")
        yield client
    except (FlipperError, BrokenPipeError, click.exceptions.Exit, click.UsageError):
        raise
    except Exception as error:
        # A worker can raise anything, such as an ImportError if flipper is not installed there.
        raise FlipperError(
            f"the cluster at {address} failed ({type(error).__name__}: {_gist(error)}); "
            "check that it is up and has this version of gender-flipper, then run the command again"
        ) from error
    finally:
        client.close()


def cluster_workers(client: Any) -> Workers:
    return Workers(
        client.get_executor(pure=False), max(sum(client.nthreads().values()), 1), share_files=False
    )


def _gist(error: BaseException) -> str:
    return " ".join(str(error).split())[:200]
