"""What the strategies that stand around any generator have in common."""

from copy import copy

from flipper.debias._function import Writer, as_generator
from flipper.debias._generator import Generator


class Strategy(Generator):
    def __init__(self, generator: Generator | Writer) -> None:
        self._inner = as_generator(generator)
        self._backend, self._continues = self._inner._backend, self._inner._continues

    def _for_one_conversation(self) -> "Strategy":
        own = copy(self)
        own._inner = self._inner._for_one_conversation()
        return own
