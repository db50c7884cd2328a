"""`--lexicon`, for every command that flips."""

import click

lexicon_option = click.option(
    "--lexicon", metavar="RELEASE", help="Use this lexicon release, such as 2026.1."
)
