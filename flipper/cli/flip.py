"""`flipper [FILE...]`, the command that needs no verb."""

import codecs
from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from flipper import FlipperError
from flipper.cli import VERBS, _table_options
from flipper.cli._formats import FORMATS, TABLES, check_formats, format_of
from flipper.cli._inputs import STANDARD, named_or_standard
from flipper.cli._jobs import is_folder, plan
from flipper.cli._lexicons import lexicon_option
from flipper.cli._name_map import name_map_option
from flipper.cli._name_sources import name_sources
from flipper.cli._options import keep_option
from flipper.cli._patterns import expanded
from flipper.cli._scale import run_at_scale, scale_options
from flipper.cli._series import Series
from flipper.cli._settings import Report, Settings
from flipper.cli._terminal import shows_colour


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
@name_map_option
@keep_option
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
@click.option(
    "--format",
    "kind",
    type=click.Choice(FORMATS, case_sensitive=False),
    metavar="NAME",
    help=f"Read as {', '.join(FORMATS)}. By default the extension says.",
)
@_table_options.table_options
@scale_options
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
    kind: str | None,
    processes: int | None,
    scheduler: str | None,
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
      flipper novel.epub -o flipped.epub
      flipper bios.csv --field bio --augment -o both.csv
      flipper 'corpus/*.parquet' --field text -o out/ --jobs all
    """
    for_tables = {name: options.pop(name) for name in _table_options.NAMES}
    try:
        sources = name_sources(
            name_source,
            url=genderize_url,
            min_probability=genderize_min_probability,
            min_count=genderize_min_count,
        )
        options |= {"only": only or None, "name_sources": sources}
        series = Series(options)
    except FlipperError as error:
        raise click.UsageError(str(error)) from error
    if version:
        click.echo(series.flipper.signature)
        return

    files, below = expanded(named_or_standard(files))
    jobs = plan(files, below, output=output, in_place=in_place, record=edits)
    to_folder = output is not None and is_folder(output, files)
    report = _report(diff=diff, explain=explain, json=json, to_stdout=output in (None, STANDARD))
    if report and (edits is not None or to_folder or any(job.in_place for job in jobs)):
        raise click.UsageError(
            "--diff, --explain and --json only report: they cannot replace an input, fill a folder "
            "or write --edits"
        )

    records = edits is not None
    check_formats(jobs, kind, only_reports=bool(report), records=records)
    recipe = None
    if any(format_of(name, kind) in TABLES for name in files):
        recipe = _table_options.recipe(
            **for_tables, to=options["to"], seed=options["seed"], reports=bool(report), records=records
        )
    else:
        _table_options.refuse_without_tables(for_tables)
    settings = Settings(options, kind, encoding, recipe, report, records)
    folder = output if to_folder else None
    run_at_scale(
        jobs, series, settings, record=edits, folder=folder, processes=processes, scheduler=scheduler
    )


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
