"""The shell command: picks the verb, and turns whatever stops it into one line and an exit status."""

import sys
from importlib import import_module
from typing import NoReturn

import click

from flipper import FlipperError
from flipper.cli._failures import complain

# Each verb is a module of this package that defines `command`, and is imported only when it runs.
VERBS = {
    "restore": "Undo a flip, from the record that --edits wrote.",
    "generate": "Put the Equalizer, or another debiasing strategy, around a language model.",
    "equalize": "The Equalizer's two halves, to stand on either side of any program.",
    "study": "Measure a model's brilliance bias, and whether a strategy helps.",
    "lexicon": "Check, inspect, compare and extend lexicons.",
    "serve": "Run the Equalizer as an OpenAI-compatible proxy, with a page to try it.",
}


def main() -> NoReturn:
    arguments = sys.argv[1:]
    if arguments and arguments[0] in VERBS:
        verb = arguments.pop(0)
        sys.exit(_run(verb, f"flipper {verb}", arguments))
    sys.exit(_run("flip", "flipper", arguments))


def _run(module: str, name: str, arguments: list[str]) -> int:
    try:
        command: click.Command = import_module(f"flipper.cli.{module}").command
        with command.make_context(name, arguments, help_option_names=["-h", "--help"]) as context:
            command.invoke(context)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.UsageError as error:
        complain(f"{error.format_message()} (see '{name} --help')")
        return 2
    # Shells report a death by SIGINT or SIGPIPE as 128 plus the signal's number.
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 141
    except (FlipperError, OSError) as error:
        complain(str(error))
        return 1
    return 0
