"""Which format a file is in, and the pairings of formats and options that cannot work."""

import os
from collections.abc import Sequence

import click

from flipper.cli._inputs import GZIP, STANDARD, label
from flipper.cli._jobs import Job

MARKUP = ("markdown", "html", "srt", "vtt")
ARCHIVES = ("epub", "docx")
TABLES = ("csv", "tsv", "jsonl", "parquet")
FORMATS = ("text", *MARKUP, *ARCHIVES, *TABLES)
BINARY = (*ARCHIVES, "parquet")

_BY_EXTENSION = {
    **{kind: kind for kind in FORMATS},
    **dict.fromkeys(("md", "mdown", "mkd", "qmd", "rmd"), "markdown"),
    **dict.fromkeys(("htm", "xhtml"), "html"),
    **dict.fromkeys(("docm", "dotm", "dotx"), "docx"),
    **dict.fromkeys(("parq", "pq"), "parquet"),
    "ndjson": "jsonl",
    "tab": "tsv",
}


def format_of(name: str, given: str | None = None) -> str:
    extension = os.path.splitext(name.lower().removesuffix(GZIP))[1]
    return given or _BY_EXTENSION.get(extension[1:], "text")


def check_formats(jobs: Sequence[Job], given: str | None, *, only_reports: bool, records: bool) -> None:
    for job in () if only_reports else jobs:
        kind, named = format_of(job.source, given), format_of(job.target)
        if kind in (*ARCHIVES, *TABLES) and not given and named not in (kind, "text"):
            raise click.UsageError(f"{job.source} stays {kind}, so it cannot be written to {job.target}")
        if kind in BINARY and job.target == STANDARD and (len(jobs) > 1 or os.isatty(1)):
            raise click.UsageError(f"{label(job.source)} is not text, so its output needs -o or --in-place")
        if kind == "parquet" and records:
            raise click.UsageError(
                "Parquet is encoded anew, so no --edits record could give its bytes back; "
                "keep the input and use -o"
            )
