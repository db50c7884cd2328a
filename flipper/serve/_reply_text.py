"""One field of one choice, flipped back as it arrives."""

import re

from flipper.debias import State

_LAST_WORD = re.compile(r"\b\w+\Z")


class ReplyText:
    """`echo` is the user's prompt, if the text may start with the model's."""

    def __init__(self, state: State, *, completion: bool | None, echo: str | None = None) -> None:
        self._state, self._echo, self._start = state, echo, ""
        self._stream = state.stream(completion=completion)

    def feed(self, chunk: str) -> str:
        if self._echo is None:
            return self._stream.feed(chunk)
        self._start += chunk
        sent = str(self._state.prompt)
        if len(self._start) < len(sent) and sent.startswith(self._start):
            return ""
        start, echo, self._start, self._echo = self._start, self._echo, "", None
        # Several servers ignore `echo`.
        return (echo if start.startswith(sent) else "") + self._stream.feed(start.removeprefix(sent))

    def close(self, *, is_cut: bool) -> str:
        rest = self._stream.feed(self._start) + self._stream.close()
        word = _LAST_WORD.search(rest) if is_cut else None
        return rest[: word.start()] if word and self._starts_a_stand_in(word[0]) else rest

    def _starts_a_stand_in(self, word: str) -> bool:
        """A limit on tokens can leave "Terr" of Terrence."""
        renamed = [(p.old_name, p.new_name) for p in self._state.people if p.old_name != p.new_name]
        return all(word != old for old, _ in renamed) and any(
            new and new.startswith(word) for _, new in renamed
        )
