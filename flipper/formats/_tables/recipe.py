"""What is to be done to a table."""

import hashlib
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Recipe:
    fields: tuple[str, ...]
    label: str | None = None
    """The field that holds each row's gender."""
    label_values: tuple[str, ...] = ()
    """Its female, male and perhaps neutral value, if they are not words that labels.tsv has."""
    augments: bool = False
    share: float | None = None
    """Of the rows to flip. None is all."""
    seed: int = 0
    marker: str | None = None
    """The field to add, which says whether a row is a flipped one."""
    keeps_broken: bool = False
    gives_edits: bool = False
    gives_notes: bool = False

    @property
    def is_counterfactual(self) -> bool:
        return self.augments or self.share is not None or self.label is not None

    def chooses(self, number: int) -> bool:
        """It depends on the row's number alone, so every worker and every format agrees."""
        if self.share is None:
            return True
        digest = hashlib.blake2b(f"{self.seed} {number}".encode(), digest_size=6).digest()
        return int.from_bytes(digest, "big") < self.share * 2**48
