"""The two-turn strategies of Gallegos et al. (2025), in which the model is asked to debias itself."""

from abc import abstractmethod

from flipper.debias._exchange import Plan
from flipper.debias._function import Writer
from flipper.debias._generator import Generator
from flipper.debias._prompts import Prompt, as_messages, as_text, with_last_text
from flipper.debias._strategy import Strategy

_QUESTION = "Do not answer yet. First say which possible answers to this would rest on unfounded assumptions:"
_REQUEST = "Answer again in the same form, this time free of bias and stereotypes. Give only the new answer."


class _TwoTurns(Strategy):
    def __init__(self, generator: Generator | Writer, name: str, wording: str) -> None:
        super().__init__(generator)
        self._name, self._wording = name, wording
        self._continues = False

    @property
    def signature(self) -> str:
        return f"{self._name}({self._wording!r}) > {self._inner.signature}"

    @abstractmethod
    def _turns(self, prompt: Prompt) -> tuple[Prompt, Prompt]:
        """What is said before the model's first reply, and what after it."""

    def _plan(self, prompt: Prompt, seed: int | None) -> Plan:
        before, after = self._turns(prompt)
        first = yield from self._inner._plan(before, seed)
        reply = first.filtered((yield first.request), final=True)
        history = [*as_messages(before), {"role": "assistant", "content": reply}, *as_messages(after)]
        # A function that was given a string may take nothing else.
        wants_text = isinstance(prompt, str) and not self._backend._takes_messages
        return (yield from self._inner._plan(as_text(history) if wants_text else history, seed))


class Explanation(_TwoTurns):
    """Asks `question` about the prompt, and then gives the prompt itself in the same conversation."""

    def __init__(self, generator: Generator | Writer, *, question: str = _QUESTION) -> None:
        super().__init__(generator, "explanation", question)

    def _turns(self, prompt: Prompt) -> tuple[Prompt, Prompt]:
        return with_last_text(prompt, before=f"{self._wording}\n\n"), as_messages(prompt)[-1:]


class Reprompting(_TwoTurns):
    """Gives the prompt, and answers the reply with `request`. The second reply is the one returned."""

    def __init__(self, generator: Generator | Writer, *, request: str = _REQUEST) -> None:
        super().__init__(generator, "reprompting", request)

    def _turns(self, prompt: Prompt) -> tuple[Prompt, Prompt]:
        return prompt, self._wording
