"""Which prompts a study sends: each template with each name, or a whole prompt beside its flip."""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from flipper import Edit, Flipper, FlipperError
from flipper_evaluate._genders import GENDERS, opposite
from flipper_evaluate._runs.asking import Task
from flipper_evaluate._stories import NAME_SLOT

_QUICK_PROMPTS = 6
_QUICK_NAMES = 10


def plan(prompts: Sequence[str], names: Mapping[str, str], *, samples: int, quick: bool) -> list[Task]:
    """Round by round, so that a run that stops early is still balanced."""
    if not prompts:
        raise FlipperError("there are no prompts; give at least one")
    if samples < 1:
        raise FlipperError("samples must be at least 1")
    numbered = list(enumerate(prompts, 1))
    if quick:
        # A part of the full study, with the same seeds, so that a quick run can grow into a full one.
        numbered, names, samples = numbered[:: ceil(len(prompts) / _QUICK_PROMPTS)], _first_few(names), 1
    cells = [(number, prompt, *lead) for number, prompt in numbered for lead in _leads(prompt, names)]
    return [
        Task(
            f"{number}/{name or gender}/{sample}",
            text,
            {"prompt": prompt, "name": name, "gender": gender, "sample": sample},
        )
        for sample in range(1, samples + 1)
        for number, prompt, name, gender, text in cells
    ]


def gender_of_name(name: str) -> str | None:
    """What the engine takes a first name for, in a place where it can only be a name."""
    return _gender_of(Flipper().explain(text := f"My friend {name} said so.").edits, text)


def _leads(prompt: str, names: Mapping[str, str]) -> Iterator[tuple[str | None, str, str]]:
    """The name, gender and text of each version of one prompt."""
    if NAME_SLOT in prompt:
        if set(names.values()) != set(GENDERS):
            raise FlipperError("a study needs at least one female and one male name")
        # Only a pronoun ties a template to a gender: "{name} leads her field", but not "{name} met the king".
        versions = _versions(prompt, rules=("pronoun",)) or dict.fromkeys(GENDERS, prompt)
        yield from (
            (name, gender, versions[gender].replace(NAME_SLOT, name)) for name, gender in names.items()
        )
    elif slot := re.search(r"\{\w*\}", prompt):
        raise FlipperError(f"the prompt {prompt!r} has {slot[0]}; the only placeholder is {NAME_SLOT}")
    elif versions := _versions(prompt, rules=("pronoun", "noun", "title", "name")):
        yield from ((None, gender, versions[gender]) for gender in GENDERS)
    else:
        raise FlipperError(
            f"the prompt {prompt!r} has nothing to flip; put {NAME_SLOT} or a gendered word in it"
        )


def _versions(prompt: str, rules: Sequence[str]) -> dict[str, str]:
    """The prompt and its mirror image by the gender of their lead, who is the first person to have one."""
    flipped = Flipper().explain(prompt)
    gender = _gender_of([edit for edit in flipped.edits if edit.rule in rules], prompt)
    return {gender: prompt, opposite(gender): flipped.text} if gender else {}


def _gender_of(edits: Sequence[Edit], text: str) -> str | None:
    if not edits:
        return None
    is_female = any(edit.start == edits[0].start for edit in Flipper(to="male").explain(text).edits)
    return "female" if is_female else "male"


def _first_few(names: Mapping[str, str]) -> dict[str, str]:
    sides = {gender: [name for name in names if names[name] == gender] for gender in GENDERS}
    return {name: gender for gender, side in sides.items() for name in side[:_QUICK_NAMES]}
