"""Reads LitBank and GAP into passages with gold coreference."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

Span = tuple[int, int]
_CLOSING = re.compile(r"[.,;:!?)\]”’]+|['’](?:s|d|ll|ve|re|m)|n['’]t")


@dataclass(frozen=True)
class Novel:
    text: str
    people: dict[Span, str]
    """Every mention of a person, with the name of its chain."""


@dataclass(frozen=True, eq=False)
class Question:
    """A passage of GAP: one pronoun, and two names of which it means at most one."""

    text: str
    pronoun: int
    names: dict[Span, bool]
    article: str


def gap(path: Path) -> Iterator[Question]:
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            starts = {side: int(row[f"{side}-offset"]) for side in "AB"}
            names = {(at, at + len(row[side])): row[f"{side}-coref"] == "TRUE" for side, at in starts.items()}
            yield Question(row["Text"], int(row["Pronoun-offset"]), names, row["URL"])


def litbank(folder: Path) -> Iterator[Novel]:
    for path in sorted(folder.glob("*.txt")):
        text, spans = _joined([line.split(" ") for line in path.read_text("utf-8").splitlines()])
        rows = [line.split("\t") for line in path.with_suffix(".ann").read_text("utf-8").splitlines()]
        chains = {row[1]: row[2] for row in rows if row[0] == "COREF"}
        chains |= {row[1]: chains[row[2]] for row in rows if row[0] in ("COP", "APPOS") and row[2] in chains}
        people = {
            (spans[int(row[2]), int(row[3])][0], spans[int(row[4]), int(row[5])][1]): chains.get(
                row[1], row[1]
            )
            for row in rows
            if row[0] == "MENTION" and row[7] == "PER"
        }
        yield Novel(text, people)


def _joined(lines: list[list[str]]) -> tuple[str, dict[tuple[int, int], Span]]:
    """Tokens as running text, since the engine tells an opening quotation mark by the spaces around it."""
    text, spans, is_open, holds_next = "", {}, False, True
    for line, tokens in enumerate(lines):
        for n, token in enumerate(tokens):
            opens = token in ("“", "‘", "(", "[") or (token == '"' and (not is_open or n == 0))
            closes = _CLOSING.fullmatch(token) or (token == '"' and not opens)
            if token == '"':
                is_open = opens
            if not (holds_next or closes):
                # The corpus has lost its paragraphs, but a line that opens a quotation mostly began one.
                text += "\n\n" if opens and n == 0 else " "
            spans[line, n] = len(text), len(text) + len(token)
            text, holds_next = text + token, opens
    return text, spans
