"""`flipper lexicon coverage FILE...`."""

import math
from collections.abc import Sequence
from dataclasses import asdict, astuple, fields

import click

from flipper import FlipperError, Lexicon
from flipper.cli._failures import Failures
from flipper.cli._inputs import named_or_standard
from flipper.cli._lexicons import lexicon_option
from flipper.cli.lexicon import _writing
from flipper.cli.lexicon._corpus import encoding_option, texts, wordnet_option
from flipper.curate import Gap, coverage

_FORMATS = ("table", "json", "csv", "tsv")


@click.command("coverage")
@click.argument("files", metavar="[FILE]...", nargs=-1)
@lexicon_option
@click.option(
    "--fail-under",
    type=click.FloatRange(0, 100),
    metavar="N",
    default=0,
    help="Exit 1 if under N per cent of the distinct gendered words are covered.",
)
@wordnet_option
@encoding_option
@_writing.format_option(*_FORMATS)
@_writing.output_option
def command(
    *,
    files: Sequence[str],
    lexicon: Lexicon,
    fail_under: float,
    wordnet: bool | None,
    encoding: str | None,
    form: str | None,
    output: str,
) -> None:
    """List the words that look gendered and that the lexicon lacks.

    Reads each FILE, or standard input. To dismiss a word, disable it in an overlay.
    """
    if math.isnan(fail_under):
        raise click.UsageError("--fail-under takes a number from 0 to 100")
    files, failures = named_or_standard(files), Failures()
    _writing.refuse_overwriting(output, [*files, *lexicon.overlays])
    found = coverage(texts(files, encoding, failures), lexicon=lexicon, wordnet=wordnet)
    if not found.covered and not found.gaps:
        failures.exit_if_any()
    # Rounding down, so that 99.96 is never shown as the 100 that it falls short of.
    percent = math.floor(found.percent * 10) / 10
    summary = f"{percent}% covered: {found.covered} of {found.covered + len(found.gaps)} gendered words"
    header, rows = [field.name for field in fields(Gap)], list(map(astuple, found.gaps))
    form = _writing.chosen_format(form, output, _FORMATS)
    if form == "json":
        text = _writing.as_json(lexicon=lexicon.signature, percent=percent, **asdict(found))
    elif form == "table":
        text = _writing.as_table(header, rows) if rows else ""
        text += f"{summary} ({'with' if found.used_wordnet else 'without'} WordNet)\n"
    else:
        text = _writing.as_sheet(header, rows, form)
    _writing.write(text, output)
    if found.percent < fail_under:
        raise FlipperError(
            f"{summary}, which is under {fail_under:g}%; add or disable the others in an overlay"
        )
    failures.exit_if_any()
