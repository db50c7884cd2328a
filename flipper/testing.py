"""Assertions for your own test suite. See docs/testing.md.

Each takes Flipper's options as keywords, or a ready `flipper=`, and raises AssertionError.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, is_dataclass
from difflib import SequenceMatcher
from numbers import Number
from typing import Any, NamedTuple

from flipper import Flipper, FlipperError, Lexicon

__all__ = ["Case", "assert_covered", "assert_flips", "assert_invariant", "assert_round_trips", "cases"]

_MOST_SHOWN = 10
_WIDTH = 200
# For each role, or failing that each type of entry, a sentence in which the entry speaks of a person.
_FRAMES = {
    "word": "I spoke to the young {}, who smiled.",
    "first-name": "I spoke to Dr {} Okonkwo.",
    "name": "Ask {} Okonkwo.",
    "address": "Thank you, {}.",
    "letter": "Dear {},",
    "style": "It was the {} of Kent.",
    "subject": "So {} left.",
    "determiner": "It is {} hat.",
    "object": "I spoke to {}.",
    "standalone": "The hat is {}.",
    "reflexive": "It was {}.",
}


class Case(NamedTuple):
    text: str
    expected: str


def assert_covered(words: str | Iterable[str], *, lexicon: Any = None) -> None:
    """Each word, title or first name has a gender in the lexicon. A name needs its capital."""
    __tracebackhide__ = True
    chosen, listed = Lexicon.of(lexicon), _listed(words, "word")
    missing = [word for word in listed if not _is_covered(word, chosen)]
    if missing:
        raise AssertionError(
            f"{len(missing)} of {len(listed)} words are not covered by lexicon {chosen.signature}: "
            f"{', '.join(missing)}\nAdd them to an overlay; 'flipper lexicon suggest --word WORD' drafts one."
        )


def assert_flips(text: str, expected: str, *, flipper: Flipper | None = None, **options: Any) -> None:
    """The text flips to exactly `expected`."""
    __tracebackhide__ = True
    result = _flipper(flipper, options).explain(text)
    if result.text != expected:
        lines = _compared(("source", text), ("expected", expected), ("got", result.text))
        lines += [f"  note:     {note.text!r}: {note.message}" for note in result.notes[:_MOST_SHOWN]]
        raise AssertionError("\n".join(["the text did not flip as expected", *lines]))


def assert_round_trips(texts: str | Iterable[str], *, flipper: Flipper | None = None, **options: Any) -> None:
    """Flipping each text twice gives it back. Aliases do not come back: Mrs. → Mr. → Ms."""
    __tracebackhide__ = True
    flip, listed = _flipper(flipper, options).flip, _listed(texts, "text")
    failures = [
        _compared(("flipped", once), ("source", text), ("back", twice))
        for text in listed
        if (twice := flip(once := flip(text))) != text
    ]
    _raise_if(failures, f"of {len(listed)} texts did not come back from two flips")


def assert_invariant(
    function: Callable[[str], object],
    texts: str | Iterable[str],
    *,
    tolerance: float = 0.0,
    distance: Callable[[Any, Any], float] | None = None,
    flipper: Flipper | None = None,
    **options: Any,
) -> None:
    """`function` gives the same answer for each text and for its flip.

    Numbers may differ by `tolerance`, at any depth of lists, mappings, dataclasses and arrays. All else must
    be equal. With `distance`, its value for the two answers must not exceed `tolerance`.
    """
    __tracebackhide__ = True
    if not tolerance >= 0:
        raise FlipperError(f"the tolerance is {tolerance!r}; give a number of 0 or more")
    flip = _flipper(flipper, options).flip
    pairs = [(text, flipped) for text in _listed(texts, "text") if (flipped := flip(text)) != text]
    if not pairs:
        raise AssertionError("flipping changed none of the texts, so nothing was tested; give gendered ones")
    failures = []
    for text, flipped in pairs:
        one, other = function(text), function(flipped)
        if not (apart := (distance or _distance)(one, other)) <= tolerance:
            lines = [
                f"  {text!r:.{_WIDTH}} gave {one!r:.{_WIDTH}}",
                f"  {flipped!r:.{_WIDTH}} gave {other!r:.{_WIDTH}}",
            ]
            failures.append(
                lines + [f"  {apart:g} apart, with a tolerance of {tolerance:g}"] * math.isfinite(apart)
            )
    name = getattr(function, "__name__", type(function).__name__)
    _raise_if(failures, f"of {len(pairs)} texts got another answer from {name} when flipped")


def cases(type: str = "word", *, lexicon: Any = None) -> Iterator[Case]:  # noqa: A002
    """For each entry of a type, number, role and letter case, a sentence and what it should become."""
    chosen = Lexicon.of(lexicon)
    for entry in chosen.entries(type):
        old, new = entry.word, entry.opposite
        if not new or (entry.role == "address" and chosen.look_up(old)[0].type == "word"):
            continue  # as an address, a title that is also a noun flips as the noun
        if entry.role == "name" and "abbreviation" in {entry.kind, *(e.kind for e in chosen.look_up(new))}:
            old += "." * (entry.kind == "abbreviation")
            new += "." * any(e.kind == "abbreviation" for e in chosen.look_up(new))
        frame = _FRAMES[entry.role or ("first-name" if type == "name" else type)]
        if entry.role in ("name", "style", "letter"):
            old, new = _title_case(old), _title_case(new)
        text, expected = frame.format(old), frame.format(new)
        yield Case(text, expected)
        if old.islower():
            yield Case(_title_case(text), _title_case(expected))
        if entry.role != "style":  # only its capital tells the Lady of Kent from a lady of Kent
            yield Case(text.upper(), expected.upper())


def _title_case(text: str) -> str:
    return re.sub(r"(?<![\w'’])\w", lambda letter: letter[0].upper(), text)


def _is_covered(word: str, lexicon: Lexicon) -> bool:
    """Words are split at hyphens and spaces, so mother-in-law is covered by mother."""
    forms = {word, *(re.sub(r"['’][sS]?$", "", part) for part in re.split(r"[\s-]+", word))}
    found = ((form, entry) for form in forms for entry in lexicon.look_up(form))
    return any(entry.gender and (entry.type != "name" or form[0].isupper()) for form, entry in found)


def _flipper(flipper: Flipper | None, options: dict[str, Any]) -> Flipper:
    if flipper and options:
        raise FlipperError(f"give either flipper or {', '.join(options)}; a Flipper has its options already")
    return flipper or Flipper(**options)


def _listed(given: str | Iterable[str], what: str) -> list[str]:
    listed = [given] if isinstance(given, str) else list(given)
    if not listed or not all(isinstance(item, str) for item in listed):
        raise FlipperError(f"got {listed!r:.60}; give one {what} or more, as strings")
    return listed


def _distance(one: Any, other: Any) -> float:
    one, other = _plain(one), _plain(other)
    if isinstance(one, Mapping) and isinstance(other, Mapping):
        if one.keys() != other.keys():
            return math.inf
        one, other = list(one.values()), [other[key] for key in one]
    if all(isinstance(side, Sequence) and not isinstance(side, str | bytes) for side in (one, other)):
        return max(map(_distance, one, other), default=0.0) if len(one) == len(other) else math.inf
    if one == other:
        return 0.0
    if not all(isinstance(side, Number) and not isinstance(side, bool) for side in (one, other)):
        return math.inf
    apart = float(abs(one - other))
    return math.inf if math.isnan(apart) else apart


def _plain(answer: Any) -> Any:
    """Arrays, tensors, tables and generators do not compare by value, or not as one value."""
    for method in ("to_dict", "tolist"):
        if hasattr(answer, method):
            return getattr(answer, method)()
    if is_dataclass(answer) and not isinstance(answer, type):
        return asdict(answer)
    return list(answer) if isinstance(answer, Iterator) else answer


def _compared(*texts: tuple[str, str]) -> list[str]:
    """The labelled texts, and the words in which the last two differ."""
    wanted, got = (re.findall(r"\w+|\W", text) for _, text in texts[-2:])
    changes = [change for change in SequenceMatcher(None, wanted, got).get_opcodes() if change[0] != "equal"]
    return [f"  {label + ':':9} {text!r:.{_WIDTH}}" for label, text in texts] + [
        f"  at {len(''.join(got[:c]))}: {''.join(got[c:d])!r:.60} instead of {''.join(wanted[a:b])!r:.60}"
        for _, a, b, c, d in changes[:_MOST_SHOWN]
    ]


def _raise_if(failures: list[list[str]], what: str) -> None:
    __tracebackhide__ = True
    if failures:
        shown = "\n\n".join("\n".join(lines) for lines in failures[:_MOST_SHOWN])
        raise AssertionError(f"{len(failures)} {what}\n{shown}")
