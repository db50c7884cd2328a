"""What `flipper serve` adds to a call, beside the same call made directly to a mock on loopback."""

import asyncio
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from flipper import Flipper, FlipperError


@click.command("proxy")
@click.option("--calls", type=click.IntRange(2), default=200, show_default=True, help="For each latency.")
@click.option("--conversations", type=click.IntRange(1, 100), default=50, show_default=True)
@click.option(
    "--pace", type=click.IntRange(1), default=50, show_default=True, help="The mock's words a second."
)
def proxy(calls: int, conversations: int, pace: int) -> None:
    """The proxy's latency against the direct call's, and its errors under concurrent conversations."""
    try:
        from flipper_evaluate._proxy_calls import measure_proxy
        from flipper_evaluate._proxy_mock import mock_upstream
    except ModuleNotFoundError as error:
        raise FlipperError(f"this needs {error.name}; run: pip install 'gender-flipper[serve]'") from None

    async def run() -> None:
        async with mock_upstream() as direct:
            with _serving(direct) as proxied:
                async for line in measure_proxy(direct, proxied, calls, conversations, pace):
                    click.echo(line)

    click.echo(Flipper().signature)
    asyncio.run(run())


@contextmanager
def _serving(upstream: str) -> Iterator[str]:
    """The command itself, in a process of its own. Gives its base URL."""
    command = [sys.executable, "-m", "flipper", "serve", "--upstream", upstream, "--port=0", "--policy=swap"]
    environment = {**os.environ, "FLIPPER_TOKEN": ""}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            url = next((line.split()[-1] for line in server.stdout or () if line.startswith("Base")), None)
            if url is None:
                raise FlipperError("flipper serve did not start; see its message above")
            yield url
        finally:
            server.kill()
