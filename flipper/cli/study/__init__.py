"""`flipper study run`, `analyze`, `audit` and `bbq`."""

import click

from flipper.cli.study._analyze import analyze
from flipper.cli.study._audit import audit
from flipper.cli.study._bbq import bbq
from flipper.cli.study._run import run


@click.group(commands=[run, analyze, audit, bbq], invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Measure a model's brilliance bias, and whether a strategy helps."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())
