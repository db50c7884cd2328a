"""Writing a token at a time from a model's logits, with several branches to a prompt if need be."""

from collections.abc import Iterator, Sequence
from random import Random

from flipper.debias._exchange import Request
from flipper.debias._generator import Backend
from flipper.debias._logits import Array, LogitModel
from flipper.debias._outputs import Output
from flipper.debias._prompts import Prompt

_PART_OF_A_CHARACTER = "\ufffd"


class Sampler(Backend):
    """Each reply has a random sequence of its own, so it does not depend on what else is in the batch."""

    _width = 1
    """The number of branches to a prompt."""

    def __init__(self, model: LogitModel, batch_size: int, seeds: Random) -> None:
        super().__init__(batch_size)
        self._model, self._seeds = model, seeds

    def _branches(self, prompt: Prompt) -> list[Prompt]:
        return [prompt]

    def _combined(self, distributions: Array) -> Array:
        """One distribution from those of the branches, before temperature and top-k."""
        return distributions[0]

    def _output(self, request: Request, *, streamed: bool) -> Output:
        return self._stream(request) if streamed else self._replies([request])[0]

    def _replies(self, requests: Sequence[Request]) -> list[str]:
        size = max(1, self._batch_size // self._width)
        replies = []
        for first in range(0, len(requests), size):
            *_, written = self._write(requests[first : first + size])
            replies += [self._model.decode(tokens) for tokens in written]
        return replies

    def _stream(self, request: Request) -> Iterator[str]:
        text, given = "", 0
        for (tokens,) in self._write([request]):
            text = self._model.decode(tokens)
            whole = text.rstrip(_PART_OF_A_CHARACTER)
            yield whole[given:]
            given = max(given, len(whole))
        yield text[given:]

    def _write(self, requests: Sequence[Request]) -> Iterator[list[list[int]]]:
        """The tokens of every reply, after each step."""
        from flipper.debias._distributions import Die, softmax

        sampling, ends, width = self._model.sampling, self._model.end_tokens, self._width
        dice = [Die(self._seeds.getrandbits(64) if seed is None else seed, sampling) for _, seed in requests]
        decoding = self._model.start([branch for prompt, _ in requests for branch in self._branches(prompt)])
        written: list[list[int]] = [[] for _ in requests]
        latest = [0] * len(requests)
        unfinished = list(range(len(requests)))
        for step in range(sampling.max_tokens):
            if step:
                decoding.advance([token for token in latest for _ in range(width)])
            logits = decoding.logits
            for row in unfinished:
                distribution = self._combined(softmax(logits[row * width : (row + 1) * width]))
                latest[row] = dice[row].draw(distribution)
            unfinished = [row for row in unfinished if latest[row] not in ends]
            for row in unfinished:
                written[row].append(latest[row])
            yield written
            if not unfinished:
                return
