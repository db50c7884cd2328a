"""The model-labelled lists beside this file."""

import csv
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from .entries import key_of


@dataclass(frozen=True)
class Origin:
    region: str
    weight: float
    locales: tuple[str, ...]


@dataclass(frozen=True)
class Pinned:
    name: str
    gender: str
    origin: str
    partner: str


@dataclass(frozen=True)
class Lists:
    origins: dict[str, Origin]
    pinned: dict[str, Pinned]
    labelled: dict[str, set[str]]  # label -> keys


def read_lists() -> Lists:
    origins = {
        row["origin"]: Origin(row["region"], float(row["weight"]), tuple(row["locales"].split()))
        for row in _rows("origins.tsv")
    }
    pinned: dict[str, Pinned] = {}
    for row in _rows("pairs.tsv"):
        for gender, name, partner in ("f", row["female"], row["male"]), ("m", row["male"], row["female"]):
            if key_of(name) in pinned:
                raise ValueError(f"pairs.tsv lists {name} twice; a name has one partner")
            pinned[key_of(name)] = Pinned(name, gender, row["origin"], key_of(partner))
    labelled = defaultdict(set)
    for row in _rows("labels.tsv"):
        labelled[row["label"]].add(row["key"])
    return Lists(origins, pinned, dict(labelled))


def _rows(filename: str) -> list[dict[str, str]]:
    with Path(__file__).with_name(filename).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", restval=""))
