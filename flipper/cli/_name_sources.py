"""`--name-source` and the settings that go with it."""

from collections.abc import Sequence
from typing import Any

import click


def name_sources(
    chosen: Sequence[str], *, url: str | None, min_probability: float | None, min_count: int | None
) -> list[object]:
    sources: list[object] = list(dict.fromkeys(chosen))
    given = {"base_url": url, "min_probability": min_probability, "min_count": min_count}
    settings: dict[str, Any] = {setting: value for setting, value in given.items() if value is not None}
    if "genderize" in sources:
        from flipper.name_sources import Genderize

        sources[sources.index("genderize")] = Genderize(**settings)
    elif settings:
        raise click.UsageError("the --genderize options need --name-source genderize")
    return sources
