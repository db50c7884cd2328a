"""Everything that is wrong with a lexicon, at once."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from flipper._dictionary import Entry
from flipper._errors import FlipperError
from flipper._lexicon import (
    Lexicon,
    LexiconChoice,
    load_entries,
    overlays_of,
    release_and_paths,
    with_overlays,
)
from flipper._overlay import Overlay, read_leniently
from flipper._overlay_rows import Row
from flipper._plurals import plurals

_UNCOUNTED = ("abstract", "adjective")
_Finding = tuple[str, str]


@dataclass(frozen=True)
class Problem:
    """`path` is an overlay's, or the release's name. `line` is None where no one line is at fault.

    `kind` is invalid, duplicate, conflict, missing-reverse, chain, missing-plural or invariant.
    """

    path: str
    line: int | None
    kind: str
    word: str
    message: str


def check(lexicon: LexiconChoice = None) -> tuple[Problem, ...]:
    """The problems of a release with its overlays. Given as paths, these may have unreadable rows."""
    problems: list[Problem] = []
    if not isinstance(lexicon, Lexicon):
        release, paths = release_and_paths(() if lexicon is None else lexicon)
        lexicon = with_overlays(release, filter(None, [_readable(release, path, problems) for path in paths]))
    rows = [(overlay.path, row) for overlay in overlays_of(lexicon) for row in overlay.rows]
    origins = {(row.type or type_, row.key): (path, row) for path, row in rows for type_ in ("word", "title")}
    tables = {type_: _by_word(lexicon, type_) for type_ in ("word", "title")}
    for type_, table in tables.items():
        for entry in (entry for roles in table.values() for entry in roles):
            # An entry of the release that an overlay has broken is blamed on the row that did it.
            second = _next(entry, table) or entry
            related = (entry.word, entry.opposite, entry.neutral, second.opposite, *plurals(entry.word))
            path, row = next(filter(None, (origins.get((type_, word or "")) for word in related)), ("", None))
            own = row if row and row.key == entry.word else None
            findings = [*_links(entry, table, own, row), *_invariants(entry, table)]
            findings += _plural(entry, table) if entry.number == "singular" else []
            line = row.line if row else None
            problems += [
                Problem(path or lexicon.release, line, kind, entry.word, text) for kind, text in findings
            ]
    problems += _names(lexicon)
    order = {path: n for n, path in enumerate(lexicon.overlays)}
    return tuple(sorted(dict.fromkeys(problems), key=lambda p: (order.get(p.path, -1), p.line or 0)))


def _readable(release: str, path: str, problems: list[Problem]) -> Overlay | None:
    try:
        overlay, faults = read_leniently(path, load_entries(Lexicon(release)).pronouns)
    except FlipperError as error:
        place, _, message = str(error).removeprefix(path).partition(": ")
        problems.append(Problem(path, int(place[1:]) if place else None, "invalid", "", message))
        return None
    problems += [Problem(path, *fault) for fault in faults]
    return overlay


def _by_word(lexicon: Lexicon, type_: str) -> dict[str, list[Entry]]:
    table: dict[str, list[Entry]] = {}
    for entry in lexicon.entries(type_):
        table.setdefault(entry.word, []).append(entry)
    return table


def _next(entry: Entry, table: Mapping[str, list[Entry]]) -> Entry | None:
    """The entry of this one's opposite, in the same role if it has that."""
    roles = table.get(entry.opposite or "", [])
    return next((other for other in roles if other.role == entry.role), roles[0] if roles else None)


def _links(
    entry: Entry, table: Mapping[str, list[Entry]], own: Row | None, blamed: Row | None
) -> Iterator[_Finding]:
    """A release's aliases (mum → dad → mom) and dated forms are meant so. An overlay's must say so."""
    word, opposite, second = entry.word, entry.opposite, _next(entry, table)
    if own:
        is_one_way = own.action == "one-way" or (second is None and entry.neutral == opposite)
    else:
        is_one_way = not (blamed and blamed.key == opposite and blamed.action == "disable")
    if second is None:
        if not is_one_way:
            yield (
                "missing-reverse",
                f"{word} → {opposite} has no way back; add {opposite} → {word}, or make it one-way",
            )
    elif second.opposite != word:
        third = _next(second, table)
        path = f"{word} → {opposite} → {second.opposite}"
        if third is None or third.opposite != opposite:
            yield "chain", f"{path}{f' → {third.opposite}' if third else ''}; make the last two a pair"
        elif not is_one_way:
            yield "chain", f"{path} does not come back; point {opposite} at {word}, or make it one-way"


def _invariants(entry: Entry, table: Mapping[str, list[Entry]]) -> Iterator[_Finding]:
    word, second = entry.word, _next(entry, table)
    if entry.opposite == word:
        if entry.neutral in (None, word):
            yield "invariant", f"{word} is its own opposite and has no neutral form; disable it instead"
    elif second:
        if second.gender == entry.gender:
            yield (
                "invariant",
                f"{word} and its opposite {second.word} are both {entry.gender}; correct a gender",
            )
        if (second.number == "plural") != (entry.number == "plural"):
            yield "invariant", f"{word} is {entry.number} but its opposite {second.word} is {second.number}"
        third = _next(second, table)
        if third and third.opposite != second.word:
            yield "invariant", f"three swaps turn {word} into {third.opposite}, but one into {second.word}"
    for again in table.get(entry.neutral or "", [])[:1]:
        if again.neutral not in (None, again.word):
            yield (
                "invariant",
                f"{word} has the neutral form {again.word}, which would change again to {again.neutral}",
            )


def _plural(entry: Entry, table: Mapping[str, list[Entry]]) -> Iterator[_Finding]:
    if entry.kind not in _UNCOUNTED and table.keys().isdisjoint(forms := plurals(entry.word)):
        stem = entry.word[: max(len(entry.word) - 3, 4)]  # as much as an irregular plural keeps
        singulars = {
            word for word, [other] in table.items() if word.startswith(stem) and other.number != "plural"
        }
        regular = {form for singular in singulars for form in plurals(singular)}
        if all(word in singulars or word in regular for word in table if word.startswith(stem)):
            yield (
                "missing-plural",
                f"{entry.word} has no plural; add {forms[0]}, or make its number singular-only",
            )


def _names(lexicon: Lexicon) -> Iterator[Problem]:
    names = {name.key: name for name in load_entries(lexicon).names}
    for name in (name for name in names.values() if name.partner):
        partner = names.get(name.partner)
        if not partner or partner.partner != name.key or {name.gender, partner.gender} != {"f", "m"}:
            message = f"{name.spelling} and {name.partner} are not each other's partners"
            yield Problem(lexicon.release, None, "invariant", name.spelling, message)
