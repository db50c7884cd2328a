"""What the Equalizer knows between a prompt and its reply."""

import json
from dataclasses import astuple, dataclass, field
from os.path import abspath
from typing import Any

from flipper import Edit, Flipper, FlipperError, Lexicon, Person
from flipper.debias._flipping import Options, way_back
from flipper.debias._memory import History, Memory
from flipper.debias._prompts import Prompt, checked_prompt, texts, with_texts
from flipper.debias._reading import Reading
from flipper.debias._reply_stream import ReplyStream
from flipper.debias._turns import Turn, exchanged

_FORMAT, _VERSION = "flipper-equalizer-state", 1


@dataclass(frozen=True)
class State:
    """From `Equalizer.prepare`. Send `prompt` to the model, and give its reply to `flip_back`.

    swapped:    whether `prompt` differs from the user's. If not, a reply passes through.
    people:     those of the conversation, with the user's forms as the old ones.
    signature:  that of the engine that flipped the prompt.
    """

    prompt: Prompt
    swapped: bool
    people: tuple[Person, ...]
    signature: str
    _turns: tuple[Turn, ...] = field(repr=False)
    _options: Options = field(repr=False)
    _memory: Memory | None = field(default=None, repr=False, compare=False)

    def flip_back(self, reply: str, *, completion: bool | None = None) -> str:
        """`completion` is whether the reply continues the prompt. By default the reply's start decides."""
        stream = self.stream(completion=completion)
        return stream.feed(reply) + stream.close()

    def stream(self, *, completion: bool | None = None) -> ReplyStream:
        """For a reply that arrives in pieces. The result does not depend on where they end."""
        reading = Reading(Flipper(**self._options), exchanged(self.people))

        def remember(reply: Turn) -> None:
            if self._memory:
                self._memory.add(History((*self._turns, reply), exchanged(reading.people), self.swapped))

        start = way_back(self._turns, [reading], self._options, completion=completion)
        return ReplyStream(start if self.swapped else None, remember)

    def to_json(self) -> str:
        """One line of ASCII, in the format that docs/equalizer.md defines. It holds the user's text."""
        lexicon = self._options["lexicon"]
        return json.dumps(
            {
                "format": _FORMAT,
                "version": _VERSION,
                "signature": self.signature,
                "swapped": self.swapped,
                "prompt": with_texts(self.prompt, (turn.text for turn in self._turns)),
                "edits": [[astuple(edit) for edit in turn.edits] for turn in self._turns],
                "people": [astuple(person) for person in self.people],
                "name_map": self._options["name_map"],
                "keep": self._options["keep"],
                "lexicon": [lexicon.release, *map(abspath, lexicon.overlays)],
            },
            default=dict,
        )

    @staticmethod
    def from_json(text: str | bytes) -> "State":
        try:
            stored = json.loads(text)
            version = stored["version"] if stored["format"] == _FORMAT else None
        except (ValueError, KeyError, TypeError, RecursionError):
            version = None
        if version is None:
            raise FlipperError(
                "this is not an Equalizer's state, or it is cut short; prepare the prompt again"
            )
        if version != _VERSION:
            raise FlipperError(f"the state has version {version!r:.20}, which is unknown; upgrade flipper")
        try:
            return _read(stored)
        except (FlipperError, ValueError, KeyError, TypeError) as error:
            cause = str(error).partition(";")[0][:200]
            raise FlipperError(
                f"the state is damaged or out of date ({cause}); prepare the prompt again"
            ) from None


def _read(stored: dict[str, Any]) -> State:
    prompt = checked_prompt(stored["prompt"])
    turns = tuple(
        Turn(role, text, tuple(Edit(*_typed(row, int, int, str, str, str)) for row in rows))
        for (role, text), rows in zip(texts(prompt), stored["edits"], strict=True)
    )
    people = tuple(Person(*_typed(row, *[str | None] * 6)) for row in stored["people"])
    swapped, signature = _typed([stored["swapped"], stored["signature"]], bool, str)
    options = checked_options(stored["name_map"], stored["keep"], stored["lexicon"])
    Flipper(**options).stream(people=people)
    return State(
        with_texts(prompt, (turn.sent for turn in turns)), swapped, people, signature, turns, options
    )


def _typed(row: list[Any], *types: Any) -> list[Any]:
    if not all(isinstance(value, kind) for value, kind in zip(row, types, strict=True)):
        raise TypeError("a field has the wrong type")
    return row


def checked_options(name_map: Any, keep: Any, lexicon: Any) -> Options:
    """The engine's options that a strategy takes, in a form that can be stored."""
    keep = [keep] if isinstance(keep, str) else list(keep or ())
    lexicon = Lexicon.of(lexicon)
    Flipper(name_map=name_map, keep=keep, lexicon=lexicon)
    return {"name_map": dict(name_map or {}), "keep": keep, "lexicon": lexicon}
