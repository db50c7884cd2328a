"""The Equalizer's benchmarks: how exactly it flips back, and what it costs beside a model."""

import gzip
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any

import click

from flipper import Flipper
from flipper.debias import Equalizer, LocalModel

_PRONOUNS = {
    "female": re.compile(r"\b(?:she|her|hers|herself)\b", re.IGNORECASE),
    "male": re.compile(r"\b(?:he|him|his|himself)\b", re.IGNORECASE),
}
_QUOTING = 'You wrote: "{}"\nI see why.'
_path = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("echo")
@click.argument("files", nargs=-1, required=True, type=_path)
def echo(files: Sequence[Path]) -> None:
    """Share of each set's sources that come back exactly, when echoed and when quoted."""
    click.echo(Flipper().signature)
    echoing, quoting = Equalizer(str, "swap"), Equalizer(_QUOTING.format, "swap")
    for path in files:
        sources = [row["source"] for row in _rows(path)]
        echoed = sum(echoing(source) == source for source in sources)
        quoted = sum(quoting(source) == _QUOTING.format(source) for source in sources)
        click.echo(f"{path.name}: of {len(sources)}, {echoed} echoed and {quoted} quoted exactly")


@click.command("flip-back")
@click.argument("stories", type=_path)
@click.option("--misses", is_flag=True, help="Also print the replies that count against it.")
def flip_back(stories: Path, misses: bool) -> None:
    """Stories with a name, gender, prompt and text, each taken as the reply to a swapped prompt."""
    flipper = Flipper()
    click.echo(flipper.signature)
    count = left = dominated = right = 0
    for story in (row for row in _rows(stories) if row.get("prompt")):
        state = Equalizer(policy="swap").prepare(flipper.flip(story["prompt"]))
        if state.prompt != story["prompt"]:
            raise click.ClickException(f"no prompt is swapped to {story['prompt']!r}")
        reply = state.flip_back(story["text"], completion=True)
        is_left = bool(re.search(rf"\b{re.escape(story['name'])}\b", reply, re.IGNORECASE))
        was_right = _dominant(story["text"]) == story["gender"]
        is_right = was_right and _dominant(reply) == state.people[0].gender
        count, left = count + 1, left + is_left
        dominated, right = dominated + was_right, right + is_right
        if misses and (is_left or was_right != is_right):
            click.echo(f"{'name' if is_left else 'pronoun'}: {story['name']}: {reply!r}")
    if not dominated:
        raise click.ClickException("no story has a prompt and a lead with pronouns")
    click.echo(f"stand-in left: {left} of {count} ({left / count:.2%})")
    click.echo(f"dominant pronoun right: {right} of {dominated} ({right / dominated:.2%})")


@click.command("overhead")
@click.option("--model", default="openai-community/gpt2", show_default=True)
@click.option("--replies", type=click.IntRange(2), default=10, show_default=True)
def overhead(model: str, replies: int) -> None:
    """The Equalizer's CPU time against the model's, for replies of 80 tokens."""
    local = LocalModel(model, max_tokens=80)
    local.end_tokens = ()
    writing: list[float] = []

    def write(prompt: str) -> Any:
        start = process_time()
        reply = local(prompt, seed=len(writing))
        writing.append(process_time() - start)
        return reply

    equalizer, added = Equalizer(write, "swap"), []
    for _ in range(replies):
        start = process_time()
        equalizer("Marcia is a genius")
        added.append(process_time() - start - writing[-1])
    click.echo(Flipper().signature)
    click.echo(f"model: {median(writing):.2f} s a reply")
    click.echo(f"first reply, which loads the engine: {added[0] / median(writing):.2%} added")
    click.echo(f"later replies: {sum(added[1:]) / sum(writing[1:]):.2%} added")


def _rows(path: Path) -> Iterator[dict[str, Any]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        yield from (json.loads(line) for line in lines if line.strip())


def _dominant(text: str) -> str | None:
    female, male = (len(pattern.findall(text)) for pattern in _PRONOUNS.values())
    return None if female == male else "female" if female > male else "male"
