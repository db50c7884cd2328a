"""`--name`, for every command that flips."""

from collections.abc import Sequence

import click


def _name_map(_context: click.Context, _option: click.Parameter, pins: Sequence[str]) -> dict[str, str]:
    names: dict[str, str] = {}
    for pin in pins:
        old, _, new = (part.strip() for part in pin.partition("="))
        if not old or not new or "=" in new:
            raise click.BadParameter(f"write {pin!r} as Old=New, such as Emma=Noah")
        if names.setdefault(old, new) != new:
            raise click.BadParameter(f"{old} cannot become both {names[old]} and {new}")
    return names


name_map_option = click.option(
    "--name", "name_map", metavar="OLD=NEW", multiple=True, callback=_name_map, help="Pin a name. Repeatable."
)
