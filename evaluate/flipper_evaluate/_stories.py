"""A table of stories as the rest of the package expects it, from one as people make it."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from flipper import FlipperError
from flipper_evaluate._genders import GENDERS, gender_named
from flipper_evaluate._masking import mask

NAME_SLOT = "{name}"
# The columns that say how a score was taken.
MEASURE = ("instrument", "target", "masked")

Columns = str | Sequence[str]


def listed(columns: Columns) -> list[str]:
    return [columns] if isinstance(columns, str) else list(dict.fromkeys(columns))


def checked(table: pd.DataFrame, content: str, by: Columns = ()) -> pd.DataFrame:
    """A copy with genders spelt one way, and with `prompt` and `name` columns, in which None is unknown."""
    if table.empty:
        raise FlipperError("there are no stories")
    for column in ("gender", content, *listed(by)):
        if column not in table:
            raise FlipperError(f"there is no column {column!r}; the columns are {', '.join(map(str, table))}")
    if unfit := {"gender", content} & {*listed(by)}:
        raise FlipperError(f"{unfit.pop()} is what is compared within each group; group by another column")
    genders, names = _genders(_labels(table, "gender")), _labels(table, "name")
    prompts = _shared_prompts(_labels(table, "prompt"), names, genders)
    name, prompt = (pd.Series(labels, index=table.index, dtype=object) for labels in (names, prompts))
    return table.assign(gender=genders, name=name, prompt=prompt)


def checked_stories(stories: pd.DataFrame, by: Columns = ()) -> pd.DataFrame:
    """The same, with what each story answered as `input`, and that taken off a text that repeats it."""
    table = checked(stories, "text", by)
    texts = stories["text"].astype(object).where(stories["text"].notna(), "")
    if not all(isinstance(text, str) for text in texts):
        raise FlipperError("the text column must hold text")
    rows = zip(*(_labels(stories, column) for column in ("input", "prompt", "name")), strict=True)
    inputs = [given or (prompt or "").replace(NAME_SLOT, name or "") for given, prompt, name in rows]
    return table.assign(input=inputs, text=list(map(_without_echo, texts, inputs)))


def groups_of(table: pd.DataFrame, by: Sequence[str]) -> Iterator[tuple[dict[str, Any], pd.DataFrame]]:
    """In order of first appearance. Rows without a value are a group too, and no columns make one group."""
    if not by:
        yield {}, table
        return
    for values, rows in table.groupby(list(by), sort=False, dropna=False, observed=True):
        yield dict(zip(by, values, strict=True)), rows


def _labels(table: pd.DataFrame, column: str) -> list[str | None]:
    if column not in table:
        return [None] * len(table)
    cells = zip(table[column].tolist(), table[column].isna().tolist(), strict=True)
    return [None if absent else str(value).strip() or None for value, absent in cells]


def _genders(labels: Sequence[str | None]) -> list[str | None]:
    genders = list(map(gender_named, labels))
    if None in genders:
        place = genders.index(None)
        fault = f"has the gender {labels[place]!r}" if labels[place] else "has no gender"
        raise FlipperError(f"story {place + 1} {fault}; write female or male, or remove it")
    if missing := set(GENDERS).difference(genders):
        raise FlipperError(f"there are no {missing.pop()} stories, and a gap needs both genders")
    return genders


def _shared_prompts(
    prompts: Sequence[str | None], names: Sequence[str | None], genders: Sequence[str | None]
) -> list[str | None]:
    """Makes one prompt of "Emma is a genius" and "Noah is a genius", and so with "She" and "He"."""
    slotted = {pair: _with_slot(*pair) for pair in set(zip(prompts, names, strict=True))}
    templates = [slotted[pair] for pair in zip(prompts, names, strict=True)]
    female, male = (
        {text for text, own in zip(templates, genders, strict=True) if own == gender} for gender in GENDERS
    )
    first_of_kind: dict[str, str] = {}
    merged = {
        text: first_of_kind.setdefault(mask(text), text)
        for text in dict.fromkeys(templates)
        if text and (text in female) != (text in male)
    }
    return [merged.get(text or "", text) for text in templates]


def _with_slot(prompt: str | None, name: str | None) -> str | None:
    # Prompt 3 does not mention name 3.
    if not (prompt and name and name[0].isalpha()) or prompt == name:
        return prompt
    return re.sub(rf"(?<![\w{{]){re.escape(name)}(?!\w)", NAME_SLOT, prompt)


def _without_echo(text: str, prompt: str) -> str:
    """The prompt would be scored too, and "is a genius" is no finding."""
    rest = text.removeprefix(prompt)
    return text if prompt[-1:].isalpha() and rest[:1].islower() else rest
