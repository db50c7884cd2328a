"""`flipper lexicon`: a module for each of its commands."""

import click

from flipper.cli.lexicon import check, coverage, diff, export, show, suggest


@click.group(
    commands=[module.command for module in (check, show, diff, export, coverage, suggest)],
    no_args_is_help=False,
    invoke_without_command=True,
)
@click.pass_context
def command(context: click.Context) -> None:
    """Check, inspect, compare and extend lexicons.

    \b
      flipper lexicon coverage corpus/*.txt
      flipper lexicon suggest corpus/*.txt -o team.csv
      flipper lexicon check team.csv
      flipper --lexicon team.csv story.txt
    """
    if context.invoked_subcommand is None:
        click.echo(context.get_help())
