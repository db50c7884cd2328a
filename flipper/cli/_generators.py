"""The options that choose a model, for every command that generates text."""

import json
import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click

from flipper import FlipperError
from flipper.cli._options import together

if TYPE_CHECKING:
    from flipper.debias import Generator

_Command = TypeVar("_Command", bound=Callable[..., Any])

# The settings that each kind of back end takes. Any other is refused, so that none is silently ignored.
_LOCAL = {"chat", "max_tokens", "temperature", "top_p", "top_k", "batch_size", "device"}
_SERVER = {"chat", "max_tokens", "temperature", "top_p", "batch_size", "timeout", "retries", "extra"}
_SHELL = {"batch_size", "timeout"}


def _fields(_context: click.Context, _option: click.Parameter, pairs: Sequence[str]) -> dict[str, Any] | None:
    fields = {}
    for pair in pairs:
        name, _, value = pair.partition("=")
        try:
            fields[name] = json.loads(value)
        except ValueError:
            raise click.BadParameter(f"write {pair!r} as NAME=JSON, such as top_k=40") from None
    return fields or None


generator_options = together(
    click.option(
        "--model",
        metavar="NAME",
        help="A local model: a folder, or a name on the Hugging Face hub, which is downloaded. With "
        "--base-url, the model to ask for.",
    ),
    click.option("--base-url", metavar="URL", help="An OpenAI-style server: http://127.0.0.1:11434/v1."),
    click.option("--command", metavar="COMMAND", help="A shell command: prompt in, reply out."),
    click.option(
        "--chat/--completion",
        default=None,
        help="Answer the prompt, or continue it. By default a server chats, as does a model with a template.",
    ),
    click.option("--max-tokens", type=click.IntRange(1), metavar="N", help="The longest reply (local: 80)."),
    click.option("--temperature", type=click.FloatRange(0), metavar="T", help="0 is greedy (local: 0.9)."),
    click.option(
        "--top-p", type=click.FloatRange(0, 1, min_open=True), metavar="P", help="Nucleus sampling."
    ),
    click.option("--top-k", type=click.IntRange(0), metavar="K", help="Top-k sampling, for a local model."),
    click.option("--batch-size", type=click.IntRange(1), metavar="N", help="Texts to work on at once."),
    click.option("--device", metavar="NAME", help="Where a local model runs, such as cuda (cpu)."),
    click.option(
        "--timeout",
        type=click.FloatRange(0, min_open=True),
        metavar="SECONDS",
        help="How long a server may stay silent (120), or a command may run (600).",
    ),
    click.option("--retries", type=click.IntRange(0), metavar="N", help="Tries after a server's first (2)."),
    click.option(
        "--api-key-env", metavar="VARIABLE", help="Where the server's key is found (OPENAI_API_KEY)."
    ),
    click.option(
        "--extra",
        metavar="NAME=JSON",
        multiple=True,
        callback=_fields,
        help="A further field for the server's requests. Repeatable.",
    ),
)


def make_generator(
    *,
    model: str | None,
    base_url: str | None,
    command: str | None,
    api_key_env: str | None,
    defaults: dict[str, Any] | None = None,
    **settings: Any,
) -> "Generator":
    """`defaults` are for the settings that the user left out, and apply only to back ends that take them."""
    from flipper.debias import Command, LocalModel, OpenAICompatible

    if (command is None) == (model is None) or (command is not None and base_url is not None):
        raise click.UsageError("give --model NAME, or --base-url URL with --model NAME, or --command COMMAND")
    kind, taken = ("a command", _SHELL) if model is None else ("a local model", _LOCAL)
    kind, taken = ("a server", _SERVER) if base_url is not None else (kind, taken)
    given = {name: value for name, value in settings.items() if value is not None}
    if unfit := sorted(given.keys() - taken) or (["api_key_env"] if api_key_env and not base_url else []):
        flag = "--chat or --completion" if unfit[0] == "chat" else f"--{unfit[0].replace('_', '-')}"
        raise click.UsageError(f"{flag} does not apply to {kind}")
    given = {name: value for name, value in (defaults or {}).items() if name in taken} | given
    if model is not None and base_url is None:
        # The libraries' bars and advice would bury the reply. A download still shows its progress.
        os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
        if not os.isatty(2):
            os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
        return LocalModel(model, **given)
    if api_key_env and api_key_env not in os.environ:
        raise click.UsageError("the variable that --api-key-env names is not set; give its name, not the key")
    try:
        if model is None or base_url is None:
            return Command(command or "", **given)
        key = os.environ[api_key_env] if api_key_env else None
        return OpenAICompatible(base_url, model, api_key=key, **given)
    except FlipperError as error:
        raise click.UsageError(str(error)) from error
