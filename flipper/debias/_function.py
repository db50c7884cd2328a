"""Any Python callable as a back end."""

from collections.abc import Callable
from typing import Any

from flipper import FlipperError
from flipper.debias._exchange import Request
from flipper.debias._generator import Backend, Generator
from flipper.debias._outputs import Output
from flipper.debias._prompts import as_messages, as_text

Writer = Callable[[Any], Output]


class Function(Backend):
    """A callable, sync or async, that takes a prompt and returns the reply or yields its chunks.

    Strategies wrap a bare callable in one of these, so it is needed only for the options.

    chat:        True always passes messages; False always passes a string, and reads the reply as its
                 continuation. By default the prompt is passed as it came, and the reply's start decides.
    batch_size:  how many calls `batch` makes at once. Above 1, a sync function must be safe across threads.
    """

    def __init__(self, function: Writer, *, chat: bool | None = None, batch_size: int = 1) -> None:
        if not callable(function):
            raise FlipperError(
                f"the generator is {type(function).__name__}; give a function from prompt to reply, "
                "or a LocalModel, OpenAICompatible or Command"
            )
        super().__init__(batch_size)
        self._function, self._chat = function, chat
        self._takes_messages = bool(chat)
        self._continues = None if chat is None else not chat

    @property
    def signature(self) -> str:
        return f"function:{getattr(self._function, '__qualname__', type(self._function).__qualname__)}"

    def _output(self, request: Request, *, streamed: bool) -> Output:
        if self._chat is None:
            return self._function(request.prompt)
        return self._function(as_messages(request.prompt) if self._chat else as_text(request.prompt))


def as_generator(writer: Generator | Writer) -> Generator:
    return writer if isinstance(writer, Generator) else Function(writer)
