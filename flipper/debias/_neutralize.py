"""The model sees singular they and unisex names, and the reply gets the user's genders back."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from flipper import Edit, Flipper, Lexicon, Person
from flipper.debias._exchange import Plan
from flipper.debias._flipping import flipped_turns, way_back
from flipper.debias._function import Writer
from flipper.debias._generator import Generator
from flipper.debias._passage import Passage, cased_like
from flipper.debias._policies import is_female, lead
from flipper.debias._prompts import Prompt, texts, with_texts
from flipper.debias._reading import Reading
from flipper.debias._reply_stream import ReplyStream
from flipper.debias._rewriter import Corrector
from flipper.debias._state import checked_options
from flipper.debias._strategy import Strategy
from flipper.debias._turns import Turn

# The engine follows people by name, so a lead without one is lent this, in the context alone.
_LENT_NAME = "Quillon"
_WORD = re.compile(r"[^\W\d_]+")


class Neutralize(Strategy):
    """Whatever the model calls the lead (they, he or she) becomes the lead's own pronoun, and likewise for
    the prompt's other named people. A "they" that may mean several stays. New characters stay as written.

    name_map, keep, lexicon:  as for Flipper.
    """

    def __init__(
        self,
        generator: Generator | Writer,
        *,
        name_map: Mapping[str, str] | None = None,
        keep: Iterable[str] | None = None,
        lexicon: Any = None,
    ) -> None:
        super().__init__(generator)
        self._options = checked_options(name_map, keep, lexicon)

    @property
    def signature(self) -> str:
        engine = Flipper(to="neutral", names=True, **self._options)
        return f"neutralize({engine.signature}) > {self._inner.signature}"

    def _plan(self, prompt: Prompt, seed: int | None) -> Plan:
        turns, people = flipped_turns(texts(prompt), (), (), self._options, to="neutral")
        if not (found := lead(turns)):
            return (yield from self._inner._plan(prompt, seed))
        ending = yield from self._inner._plan(with_texts(prompt, (turn.sent for turn in turns)), seed)
        completion = self._continues if isinstance(prompt, str) else False
        back = self._way_back(turns, people, found, completion=completion)
        return ending._replace(filters=(*ending.filters, back))

    def _way_back(
        self,
        turns: Sequence[Turn],
        people: Sequence[Person],
        found: tuple[Turn, Edit],
        *,
        completion: bool | None,
    ) -> ReplyStream:
        turn, edit = found
        gender = "female" if is_female(turn, edit, self._options) else "male"
        changed = {e.old.lower() for t in turns for e in t.edits if e.rule in ("name", "title")}
        names: dict[Any, list[str]] = {gender: []}
        for person in people:
            forms = (form.lower().rstrip(".") for form in (person.old_name, person.old_title) if form)
            if person.gender and any(word.startswith(form) for form in forms for word in changed):
                names.setdefault(person.gender, []).append(_name(person))
        context = [each.sent for each in turns]
        if not names[gender]:
            # In "Alex says she is tired" the lead has a name that tells nothing.
            named = [_name(p) for p in people if not p.gender and _name(p) in turn.text[: edit.start]]
            names[gender] = named[:1] or [_LENT_NAME]
            if not named:
                context[turns.index(turn)] = _with_lent_name(turn, edit)
        carried = [Person(None, p.new_name, p.old_name, surname=p.surname) for p in people]
        options: dict[str, Any] = {**self._options, "name_map": None}
        readings = [Reading(Flipper(to=to, only=only, **options), carried) for to, only in names.items()]
        more: list[Corrector] = [_Forms(turns), _Others(self._options["lexicon"])]
        start = way_back(turns, readings, options, completion=completion, context=context, more=more)
        return ReplyStream(start, lambda _reply: None)


class _Forms:
    """Titles and relatives, which the engine cannot make gendered: "Mx. Lee", "my sibling"."""

    def __init__(self, turns: Sequence[Turn]) -> None:
        self._forms: list[tuple[re.Pattern[str], Edit]] = []
        for turn in turns:
            for edit in turn.edits_back:
                word = re.escape(edit.old)
                name = re.match(r"\.?((?: [A-Z]\w+)+)", turn.sent[edit.end : edit.end + 80])
                if edit.rule == "title" and name:
                    pattern = rf"\b({word})\.? (?:{'|'.join(name[1].split())})\b"
                elif edit.rule == "noun":
                    pattern = rf"(?:\b(?:my|your|our|their|his|her)|['’]s) ({word})\b"
                else:
                    continue
                self._forms.append((re.compile(pattern, re.IGNORECASE), edit))

    def __call__(self, passage: Passage) -> None:
        for pattern, edit in reversed(self._forms):
            for found in pattern.finditer(passage.prose, passage.start, passage.end):
                passage.change(*found.span(1), cased_like(found[1], edit.new), edit.rule)


class _Others:
    """The resolver would give the "he" of "Jessie met Tom. He smiled" to Jessie, whose gender is open."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._contested: set[str | None] = set()
        """The genders of the reply's other people."""
        self._settled: set[str | None] = set()
        """Those that the model gave the user's people before anybody else had them."""

    def __call__(self, passage: Passage) -> None:
        for word in _WORD.finditer(passage.prose, max(passage.start, -passage.origin), passage.end):
            edit = passage.edit_at(*word.span())
            for entry in self._lexicon.look_up(word[0]):
                if entry.type != "pronoun":
                    if not edit and (entry.type == "word" or word[0].istitle()):
                        self._contested.add(entry.gender)
                elif edit and entry.gender:
                    if entry.gender in self._contested - self._settled:
                        passage.keep(edit)
                    else:
                        self._settled.add(entry.gender)


def _name(person: Person) -> str:
    return " ".join(filter(None, (person.new_name, person.surname)))


def _with_lent_name(turn: Turn, edit: Edit) -> str:
    """ "They are a genius" as "Quillon are a genius", and "my sibling" as "my sibling Quillon"."""
    back = turn.edits_back[turn.edits.index(edit)]
    if edit.rule != "pronoun":
        return f"{turn.sent[: back.end]} {_LENT_NAME}{turn.sent[back.end :]}"
    possessive = "'s" * back.old.lower().startswith("their")
    return turn.sent[: back.start] + _LENT_NAME + possessive + turn.sent[back.end :]
