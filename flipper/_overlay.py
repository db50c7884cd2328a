"""Reads a user's overlay file into rows. docs/overlays.md describes the format."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Container, Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from flipper._errors import FlipperError
from flipper._overlay_rows import COLUMNS, Row, rows_of
from flipper._sheets import sheet_rows

LARGEST = 20_000_000


class Overlay(NamedTuple):
    path: str
    rows: tuple[Row, ...]
    hash: str
    """Of what the rows say, so that another encoding, separator or note leaves it the same."""


class Fault(NamedTuple):
    line: int
    kind: str
    word: str
    message: str


def read_overlay(path: str, pronouns: Container[str]) -> Overlay:
    overlay, faults = read_leniently(path, pronouns)
    errors = [fault for fault in faults if fault.kind != "duplicate"]
    if errors:
        more = f" ('flipper lexicon check' lists all {len(errors)} errors)" if errors[1:] else ""
        raise FlipperError(f"{path}:{errors[0].line}: {errors[0].message}{more}")
    return overlay


def read_leniently(path: str, pronouns: Container[str]) -> tuple[Overlay, list[Fault]]:
    """The rows that can be used, and what is wrong with the others."""
    sheet = sheet_rows(path, _contents(path), _is_header)
    line, header = next(sheet, (1, []))
    _check_header(f"{path}:{line}", header)
    faults: list[Fault] = []
    rows: list[Row] = []
    for line, cells in sheet:
        if [cell.lower() for cell in cells] == header:
            continue  # two sheets pasted together
        named = dict(zip(header, (_as_typed(cell) for cell in cells), strict=False))
        try:
            if any(cells[len(header) :]):
                raise FlipperError(
                    "more cells than the header has columns; quote a cell with a separator in it"
                )
            found = rows_of(line, named)
            if any(row.key in pronouns and row.type != "phrase" for row in found):
                raise FlipperError("an overlay cannot change pronouns; keep a phrase that holds one instead")
            rows += found
        except FlipperError as error:
            faults.append(Fault(line, "invalid", named.get("word") or named.get("female", ""), str(error)))
    kept = tuple(_without_repeats(rows, faults))
    digest = hashlib.sha256(json.dumps([row[1:] for row in kept]).encode()).hexdigest()
    return Overlay(path, kept, digest), sorted(faults)


def _contents(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(LARGEST + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise FlipperError(f"{path}: {cause}; give the path of an overlay file") from None
    if len(data) > LARGEST:
        raise FlipperError(f"{path}: an overlay may have {LARGEST // 10**6} MB at most; split it up")
    return data


def _is_header(cells: list[str]) -> bool:
    is_directed = "word" in cells and not {"gender", "opposite", "type", "action"}.isdisjoint(cells)
    return is_directed or {"female", "male"} <= set(cells)


def _check_header(place: str, header: Sequence[str]) -> None:
    if not header:
        raise FlipperError(
            f"{place}: no header; name the columns word, gender and opposite, or female and male"
        )
    for column in header:
        if column in COLUMNS and header.count(column) > 1:
            raise FlipperError(f"{place}: two columns are called {column}; remove one")
        # Other columns are the user's own, but a misspelt one would be ignored without a word.
        meant = get_close_matches(column, set(COLUMNS).difference(header), n=1, cutoff=0.83)
        if meant and column not in COLUMNS:
            raise FlipperError(
                f"{place}: there is no column {column!r}; call it {meant[0]}, or something else"
            )


def _as_typed(cell: str) -> str:
    """Without what cannot be seen, and without the apostrophe that keeps a cell from being a formula."""
    return unicodedata.normalize("NFC", re.sub(r"^'(?=[=+@-])|[\ufeff\u200b]", "", cell)).strip()


def _without_repeats(rows: list[Row], faults: list[Fault]) -> Iterator[Row]:
    written: dict[tuple[str, str, str], Row] = {}
    claimed = {("", row.key, ""): row for row in reversed(rows) if not row.type}
    for row in rows:
        claims = [row, row.reverse] if row.type == "name" and row.opposite else [row]
        slots = [(claim, slot) for claim in claims for slot in (claim.slot, ("", claim.key, ""))]
        rivals = ((claim, claimed[slot]) for claim, slot in slots if slot in claimed)
        if clash := next(((a, b) for a, b in rivals if a.contradicts(b)), None):
            a, b = clash
            message = f"{a.word} is {a.summary} here but {b.summary} on line {b.line}; keep one"
            faults.append(Fault(row.line, "conflict", a.word, message))
        elif row.slot in written:
            message = f"{row.word} is on line {written[row.slot].line} already"
            faults.append(Fault(row.line, "duplicate", row.word, message))
        else:
            written[row.slot] = row
            claimed.update({claim.slot: claim for claim in claims})
            yield row
