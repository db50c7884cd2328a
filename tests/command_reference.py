"""Writes docs/commands.md from the commands' own help: python tests/command_reference.py"""

from importlib import import_module
from pathlib import Path

import click

from flipper.cli import VERBS

PAGE = Path(__file__).parents[1] / "docs/commands.md"
INTRODUCTION = """# Command reference

Each command's `--help`. `python tests/command_reference.py` writes this page, and a test keeps it current.
"""


def sections(command, name, parent=None):
    context = click.Context(
        command, parent, info_name=name, terminal_width=110, help_option_names=["-h", "--help"]
    )
    yield f"\n## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    if isinstance(command, click.Group):
        for verb in command.list_commands(context):
            yield from sections(command.get_command(context, verb), verb, context)


def reference():
    modules = {"flipper": "flip", **{f"flipper {verb}": verb for verb in VERBS}}
    commands = {name: import_module(f"flipper.cli.{module}").command for name, module in modules.items()}
    return INTRODUCTION + "".join(
        text for name, command in commands.items() for text in sections(command, name)
    )


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
