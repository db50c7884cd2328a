"""`flipper [FILE...]`, the command that needs no verb."""

import codecs
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from io import BufferedReader
from typing import Any

import click

from flipper import Edit, FlipperError
from flipper.cli import VERBS
from flipper.cli._detection import PROVEN, detect_encoding
from flipper.cli._failures import Failures, complain
from flipper.cli._inputs import STANDARD, blocks, is_rereadable, label, named_or_standard, open_input
from flipper.cli._jobs import is_folder, plan
from flipper.cli._lexicons import lexicon_option
from flipper.cli._name_sources import name_sources
from flipper.cli._outputs import Outputs
from flipper.cli._series import Series
from flipper.cli._terminal import shows_colour
from flipper.cli._text import Text

Report = Callable[[Series, Text], Iterator[str]]


def _name_map(_context: click.Context, _option: click.Parameter, pins: Sequence[str]) -> dict[str, str]:
    names: dict[str, str] = {}
    for pin in pins:
        old, _, new = (part.strip() for part in pin.partition("="))
        if not old or not new or "=" in new:
            raise click.BadParameter(f"write {pin!r} as Old=New, such as Emma=Noah")
        if names.setdefault(old, new) != new:
            raise click.BadParameter(f"{old} cannot become both {names[old]} and {new}")
    return names


def _encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    if name is not None:
        try:
            # Unlike a look-up alone, this refuses the codecs that are not for text, such as hex.
            "".encode(name)
            codecs.getincrementaldecoder(name)
        except (LookupError, ValueError):
            raise click.BadParameter(f"{name!r} is unknown; try utf-8, utf-16 or cp1252") from None
    return name


_OTHER_COMMANDS = "\b\nOther commands (give a file with such a name as ./NAME):\n" + "\n".join(
    f"  flipper {verb}  {summary}" for verb, summary in VERBS.items()
)


@click.command(epilog=_OTHER_COMMANDS)
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option(
    "--to",
    type=click.Choice(["opposite", "male", "female", "neutral"]),
    default="opposite",
    help="Swap both genders (the default), make everyone male or female, or write singular they.",
)
@click.option("--only", metavar="NAME", multiple=True, help="Flip this person and nobody else. Repeatable.")
@click.option(
    "--names/--no-names",
    default=None,
    help="Change first names, or leave them alone. By default they change, except with --to neutral.",
)
@click.option("--no-nouns", "nouns", flag_value=False, default=True, help="Leave nouns such as aunt alone.")
@click.option("--no-titles", "titles", flag_value=False, default=True, help="Leave titles such as Mr. alone.")
@click.option("--neutral-roles", is_flag=True, help="While swapping, write chairperson for chairman.")
@click.option(
    "--reflexive",
    type=click.Choice(["themself", "themselves"]),
    default="themself",
    help="The reflexive for --to neutral. The default is themself.",
)
@click.option(
    "--name", "name_map", metavar="OLD=NEW", multiple=True, callback=_name_map, help="Pin a name. Repeatable."
)
@click.option("--keep", metavar="PHRASE", multiple=True, help="Leave a word or phrase alone. Repeatable.")
@click.option("--seed", type=int, metavar="N", help="Pick another pairing of the names.")
@lexicon_option
@click.option(
    "--analyzer",
    metavar="NAME",
    default="embedded",
    help="What reads the grammar: embedded (the default), nltk, spacy or spacy:PIPELINE.",
)
@click.option(
    "--name-source",
    type=click.Choice(["gender-guesser", "genderize"]),
    multiple=True,
    help="Ask about first names that the lexicon lacks. With genderize those names leave this machine: they "
    "are sent to genderize.io, with the key in GENDERIZE_API_KEY. Repeatable.",
)
@click.option("--genderize-url", metavar="URL", help="Send the names here. Overrides GENDERIZE_BASE_URL.")
@click.option(
    "--genderize-min-probability", type=float, metavar="P", help="Ignore answers less sure than this (0.9)."
)
@click.option("--genderize-min-count", type=int, metavar="N", help="Ignore answers from fewer people (10).")
@click.option("--encoding", metavar="NAME", callback=_encoding, help="Read and write in this encoding.")
@click.option("-o", "--output", metavar="PATH", help="Write to a file, or for several inputs to a folder.")
@click.option("--in-place", is_flag=True, help="Replace each FILE.")
@click.option("--edits", metavar="RECORD", help="Write a record for 'flipper restore'.")
@click.option("--diff", is_flag=True, help="Show the changed lines, word by word.")
@click.option("--explain", is_flag=True, help="List each edit with its rule, and the notes.")
@click.option("--json", is_flag=True, help="Explain as JSON, one line for each input.")
@click.option("--version", is_flag=True, help="Print the signature: versions, hashes and options.")
def command(
    *,
    files: Sequence[str],
    only: Sequence[str],
    name_source: Sequence[str],
    genderize_url: str | None,
    genderize_min_probability: float | None,
    genderize_min_count: int | None,
    encoding: str | None,
    output: str | None,
    in_place: bool,
    edits: str | None,
    diff: bool,
    explain: bool,
    json: bool,
    version: bool,
    **options: Any,
) -> None:
    """Flip the gender of English text, from each FILE or standard input.

    \b
      echo "She gave her brother her bike." | flipper
      flipper --diff story.txt
      flipper --to neutral --only Emma story.txt
      flipper --in-place --edits story.edits story.txt
    """
    try:
        sources = name_sources(
            name_source,
            url=genderize_url,
            min_probability=genderize_min_probability,
            min_count=genderize_min_count,
        )
        series = Series({**options, "only": only or None, "name_sources": sources})
    except FlipperError as error:
        raise click.UsageError(str(error)) from error
    if version:
        click.echo(series.flipper.signature)
        return

    files = named_or_standard(files)
    jobs = plan(files, output=output, in_place=in_place, record=edits)
    to_folder = output is not None and is_folder(output, files)
    report = _report(diff=diff, explain=explain, json=json, to_stdout=output in (None, STANDARD))
    if report and (edits is not None or to_folder or any(job.in_place for job in jobs)):
        raise click.UsageError(
            "--diff, --explain and --json only report: they cannot replace an input, fill a folder "
            "or write --edits"
        )

    failures = Failures()
    with ExitStack() as stack:
        outputs = stack.enter_context(closing(Outputs(make_folders=to_folder)))
        recorder = None
        if edits is not None:
            from flipper.cli._recording import Recorder

            recorder = stack.enter_context(closing(Recorder(edits, series.flipper.signature)))
        for job in jobs:
            with failures.reported(label(job.source)), open_input(job.source) as file:
                codec = encoding or _find_encoding(job.source, file)
                source = blocks(job.source, file)
                if recorder:
                    with recorder.section(job, source, codec) as section:
                        outputs.write(job, section.tally(_flip(series, section.text, section.add)))
                else:
                    text = Text(label(job.source), source, codec)
                    result = map(str.encode, report(series, text)) if report else _flip(series, text)
                    outputs.write(job, result)
                if not encoding and codec not in PROVEN:
                    complain(
                        f"{job.source}: not UTF-8, so taken as {codec}; --encoding confirms or overrides"
                    )
        if recorder:
            recorder.commit()
        outputs.commit(failures)
    failures.exit_if_any()


def _report(*, diff: bool, explain: bool, json: bool, to_stdout: bool) -> Report | None:
    if diff:
        if explain or json:
            raise click.UsageError("--diff cannot be combined with --explain or --json")
        from flipper.cli._diff import word_diff

        return partial(word_diff, colour=to_stdout and shows_colour())
    if json:
        from flipper.cli._explanations import as_json

        return as_json
    if explain:
        from flipper.cli._explanations import as_lines

        return as_lines
    return None


def _find_encoding(name: str, file: BufferedReader) -> str:
    # Detection reads ahead, and a pipe's output must not wait for that.
    if not is_rereadable(name, file):
        return "utf-8"
    encoding = detect_encoding(blocks(name, file))
    file.seek(0)
    return encoding


def _flip(series: Series, text: Text, on_edit: Callable[[Edit], None] | None = None) -> Iterator[bytes]:
    for _, flipped in series.flip(text, on_edit):
        yield text.encode(flipped)
    yield text.encode("", final=True)
