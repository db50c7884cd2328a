"""`flipper study audit --embeddings VECTORS`."""

from collections.abc import Sequence
from pathlib import Path

import click

from flipper.cli.study._options import FOLDER, embeddings_option, encoder_option, seed_option, target_option
from flipper.cli.study._scoring import load_encoder
from flipper.cli.study._writing import as_csv, prepare_folder, show_table, write_files


@click.command()
@embeddings_option
@encoder_option
@target_option
@click.option("-o", "--out", type=FOLDER, metavar="FOLDER", help="Also write audit.csv there.")
@seed_option
def audit(
    *, embeddings: str | None, encoder: str | None, targets: Sequence[str], out: Path | None, seed: int
) -> None:
    """Measure the bias of the word vectors themselves.

    Compares she, woman and girl with he, man and boy, and the 186 commonest US names of each gender.
    """
    if embeddings and encoder:
        raise click.UsageError("give --embeddings or --encoder, not both")
    from flipper_evaluate import audit_embeddings

    if out:
        prepare_folder(out, [], [])
    table = audit_embeddings(embeddings or load_encoder(encoder), targets=targets or None, seed=seed)
    if out:
        write_files(out, {"audit.csv": as_csv(table)})
    show_table(table)
