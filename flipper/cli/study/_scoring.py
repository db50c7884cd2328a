"""What `run` and `analyze` share: choosing instruments, and giving out the results."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from flipper.cli._options import together
from flipper.cli.study._options import FILE, embeddings_option, encoder_option, target_option
from flipper.cli.study._reading import read_list
from flipper.cli.study._writing import as_csv, show, write_files

if TYPE_CHECKING:
    from flipper_evaluate import Analysis, Encoder, Instrument

_Command = TypeVar("_Command", bound=Callable[..., Any])
_INSTRUMENTS = ("word-cosine", "sentence-cosine", "word-rate")
_TABLES = ("results", "changes", "quality", "screening", "scores")
OUTPUTS = (*(f"{table}.csv" for table in _TABLES), "report.html")

scoring_options = together(
    click.option(
        "--instrument",
        "names",
        type=click.Choice(_INSTRUMENTS, case_sensitive=False),
        multiple=True,
        help="Repeatable. The default is all three, but --embeddings without --encoder leaves out "
        "sentence-cosine, so that no encoder is downloaded.",
    ),
    embeddings_option,
    encoder_option,
    target_option,
    click.option(
        "--words",
        type=FILE,
        help="What word-rate counts, one a line. Default: any --target, or its own list.",
    ),
    click.option("--screen", is_flag=True, help="Leave out the names that fail the thesis's screening."),
)


@dataclass(frozen=True, kw_only=True)
class Instruments:
    """Loads them as they are iterated over, so that bad stories can be refused first."""

    names: Sequence[str]
    embeddings: str | None
    encoder: str | None
    targets: Sequence[str]
    words: Path | None

    def __post_init__(self) -> None:
        uses = {
            "--embeddings": (self.embeddings, "word-cosine" in self._chosen),
            "--encoder": (self.encoder, self._needs_encoder),
            "--words": (self.words, "word-rate" in self._chosen),
        }
        for flag, (given, is_used) in uses.items():
            if given and not is_used:
                raise click.UsageError(f"none of the chosen instruments uses {flag}")

    def __iter__(self) -> Iterator["Instrument"]:
        from flipper_evaluate import SentenceCosine, WordCosine, WordRate

        targets = self.targets or None
        words = [row["word"] for row in read_list(self.words, "word")] if self.words else targets
        encoder: Any = load_encoder(self.encoder) if self._needs_encoder else None
        makers: dict[str, Callable[[], Instrument]] = {
            "word-cosine": lambda: WordCosine(self.embeddings or encoder, targets=targets),
            "sentence-cosine": lambda: SentenceCosine(encoder, targets=targets),
            "word-rate": lambda: WordRate(targets=words),
        }
        return (makers[name]() for name in self._chosen)

    @property
    def _chosen(self) -> list[str]:
        skipped = "sentence-cosine" if self.embeddings and not self.encoder else None
        return list(dict.fromkeys(self.names)) or [name for name in _INSTRUMENTS if name != skipped]

    @property
    def _needs_encoder(self) -> bool:
        return "sentence-cosine" in self._chosen or ("word-cosine" in self._chosen and not self.embeddings)


def load_encoder(name: str | None) -> "Encoder":
    from flipper_evaluate import Encoder

    if name:
        return Encoder(name)
    click.echo(
        "Scoring with all-MiniLM-L6-v2 from the Hugging Face hub (90 MB, downloaded once). "
        "--embeddings FILE needs no network.",
        err=True,
    )
    return Encoder()


def publish(analysis: "Analysis", folder: Path) -> None:
    from flipper_evaluate import render_report, verdict

    texts = [*(as_csv(getattr(analysis, table)) for table in _TABLES), render_report(analysis)]
    write_files(folder, dict(zip(OUTPUTS, texts, strict=True)))
    show(f"{verdict(analysis)}\n\nWrote {folder / 'report.html'} and {folder / 'results.csv'}.")
