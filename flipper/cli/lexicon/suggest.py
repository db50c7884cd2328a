"""`flipper lexicon suggest [FILE]...`."""

import os
from collections.abc import Sequence
from dataclasses import astuple, fields

import click

from flipper import Lexicon
from flipper.cli._failures import Failures, complain
from flipper.cli._lexicons import lexicon_option
from flipper.cli.lexicon import _writing
from flipper.cli.lexicon._corpus import encoding_option, texts, wordnet_option
from flipper.curate import Suggestion, suggest

_FORMATS = ("csv", "tsv")


@click.command("suggest")
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option("--word", "words", metavar="WORD", multiple=True, help="Ask about this word. Repeatable.")
@lexicon_option
@wordnet_option
@click.option(
    "--vectors", metavar="FILE", help="Also use these word vectors, in word2vec's or GloVe's format."
)
@click.option(
    "--wordhoard",
    is_flag=True,
    help="Also use wordhoard, which sends each --word to the web sites that it scrapes.",
)
@encoding_option
@_writing.format_option(*_FORMATS)
@_writing.output_option
def command(
    *,
    files: Sequence[str],
    words: Sequence[str],
    lexicon: Lexicon,
    wordnet: bool | None,
    vectors: str | None,
    wordhoard: bool,
    encoding: str | None,
    form: str | None,
    output: str,
) -> None:
    """Draft an overlay for you to review. No lexicon is changed.

    The candidates are each --word and the words of each FILE (- is standard input). With neither, they are
    all the words of WordNet and the vectors.
    """
    if output != "-" and os.path.isfile(output) and os.path.getsize(output):
        raise click.UsageError(f"{output} exists, and may hold rows that you have reviewed; name a new file")
    failures = Failures()
    rows = suggest(
        words=words,
        texts=texts(files, encoding, failures) if files else None,
        lexicon=lexicon,
        wordnet=wordnet,
        vectors=vectors,
        wordhoard=wordhoard,
    )
    if not rows:
        failures.exit_if_any()
    header = [field.name for field in fields(Suggestion)]
    form = _writing.chosen_format(form, output, _FORMATS)
    _writing.write(_writing.as_sheet(header, map(astuple, rows), form), output)
    skipped = sum(row.action == "skip" for row in rows)
    complain(
        f"review the {len(rows)} rows; the {skipped} with the action skip do nothing until you change that"
        if rows
        else "found nothing that the lexicon lacks"
    )
    failures.exit_if_any()
