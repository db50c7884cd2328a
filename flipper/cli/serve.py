"""`flipper serve`: the proxy and the page, on a socket of their own."""

import logging
import os
import socket
from asyncio import CancelledError
from ipaddress import ip_address
from typing import Any

import click

from flipper import FlipperError
from flipper.cli._lexicons import lexicon_option
from flipper.cli._name_map import name_map_option
from flipper.cli._options import keep_option

_TOKEN = "FLIPPER_TOKEN"
# How long replies under way may go on after Ctrl-C, in seconds.
_GRACE = 3


@click.command()
@click.option("--upstream", metavar="URL", help="An OpenAI-style server: http://127.0.0.1:11434/v1.")
@click.option(
    "--host",
    metavar="ADDRESS",
    default="127.0.0.1",
    help=f"Where to listen (127.0.0.1). Others need {_TOKEN}.",
)
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", default=8000, help="0 takes a free one (8000)."
)
@click.option(
    "--policy",
    type=click.Choice(["random", "masculine", "swap"], case_sensitive=False),
    help="Swap half of the conversations (the default), those whose lead is female, or all.",
)
@click.option("--seed", type=int, metavar="N", help="Keep each conversation's random choice across restarts.")
@name_map_option
@keep_option
@lexicon_option
@click.option(
    "--api-key-env", metavar="VARIABLE", help="Where the upstream's key is found. By default clients give it."
)
@click.option("--timeout", type=float, metavar="SECONDS", help="How long the upstream may stay silent (600).")
@click.option("--max-body", type=click.IntRange(1), metavar="BYTES", help="The largest request (10000000).")
@click.option(
    "--memory", type=click.IntRange(0), metavar="CHARACTERS", help="How much of chats to remember (20000000)."
)
def command(*, host: str, port: int, api_key_env: str | None, **options: Any) -> None:
    """Run the Equalizer as an OpenAI-compatible proxy, with a page to try it.

    \b
      flipper serve
      flipper serve --upstream http://127.0.0.1:11434/v1 --policy swap

    Give your application http://127.0.0.1:8000/v1 as its base URL. If the environment variable FLIPPER_TOKEN
    is set, clients must give that access token as their API key.
    """
    token = os.environ.get(_TOKEN) or None
    family, address = _resolved(host, port)
    if not token and not ip_address(address[0]).is_loopback:
        raise click.UsageError(
            f"others could reach {address[0]}; set {_TOKEN} to a long, random access token"
        )
    if api_key_env and not os.environ.get(api_key_env):
        raise click.UsageError("the variable that --api-key-env names is not set; give its name, not the key")
    from flipper.serve import create_app

    try:
        import uvicorn
    except ModuleNotFoundError:
        raise FlipperError("serving needs uvicorn; run: pip install 'gender-flipper[serve]'") from None
    given = {name: value for name, value in options.items() if value is not None}
    try:
        app = create_app(api_key=os.environ[api_key_env] if api_key_env else None, token=token, **given)
    except FlipperError as error:
        raise click.UsageError(str(error)) from error
    # The access log would show queries, where some services take their key.
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        ws="none",
        timeout_graceful_shutdown=_GRACE,
    )
    # Uvicorn says in one line that it has cut replies short, and would add a traceback for each.
    logging.getLogger("uvicorn.error").addFilter(
        lambda record: not (record.exc_info and record.exc_info[0] is CancelledError)
    )
    with _listening(family, address) as listener:
        name = f"[{address[0]}]" if family == socket.AF_INET6 else address[0]
        url = f"http://{name}:{listener.getsockname()[1]}"
        click.echo(f"Page:     {url}/" + (f"\nBase URL: {url}/v1" if "upstream" in given else ""))
        uvicorn.Server(config).run([listener])


def _resolved(host: str, port: int) -> tuple[socket.AddressFamily, Any]:
    try:
        # Of the two addresses of localhost, the one that every machine has.
        family, *_, address = min(socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM))
    except (OSError, UnicodeError):
        raise click.UsageError(f"--host {host} is no address; give one such as 127.0.0.1") from None
    return family, address


def _listening(family: socket.AddressFamily, address: Any) -> socket.socket:
    """Uvicorn would log a failure and exit, and could not tell which port 0 gave."""
    try:
        listener = socket.create_server(address, family=family)
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise FlipperError(
            f"cannot listen on {address[0]} port {address[1]}: {reason}; give another --port or --host"
        ) from None
    # Connections inherit this. Without it, each small write waits up to 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
