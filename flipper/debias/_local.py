"""A transformers model on this machine as a back end."""

import os
from collections.abc import Collection, Sequence
from random import Random

from flipper import FlipperError
from flipper.debias._logits import Decoding, Sampling
from flipper.debias._outputs import GeneratorError
from flipper.debias._prompts import Prompt, as_text, texts
from flipper.debias._sampler import Sampler


class LocalModel(Sampler):
    """Loads `name`, a folder or a model on the Hugging Face hub, which is downloaded if need be.

    The settings of sampling are those of `Sampling`, never the model's own.

    chat:        whether to use the model's chat template. By default it is used if there is one.
    seed:        makes the calls that give no seed of their own repeatable, as a series.
    batch_size:  how many texts the network works on at once.
    """

    def __init__(
        self,
        name: str | os.PathLike[str],
        *,
        chat: bool | None = None,
        max_tokens: int = Sampling.max_tokens,
        temperature: float = Sampling.temperature,
        top_k: int = Sampling.top_k,
        top_p: float = Sampling.top_p,
        seed: int | None = None,
        batch_size: int = 32,
        device: str = "cpu",
    ) -> None:
        self.sampling = Sampling(max_tokens=max_tokens, temperature=temperature, top_k=top_k, top_p=top_p)
        try:
            from flipper.debias._transformers import load
        except ImportError as error:
            raise FlipperError(
                f"local models need transformers ({error}); run: pip install 'gender-flipper[local]'"
            ) from None
        self._name = os.fspath(name)
        self._tokenizer, self._network = load(self._name, device)
        if chat and not self._tokenizer.chat_template:
            raise FlipperError(f"{self._name} has no chat template; use it for completions")
        self._takes_messages = bool(self._tokenizer.chat_template) if chat is None else chat
        self._continues = not self._takes_messages and not self._network.config.is_encoder_decoder
        ends = self._network.generation_config.eos_token_id
        ends = {*(ends if isinstance(ends, list) else [ends]), self._tokenizer.eos_token_id} - {None}
        self.end_tokens: Collection[int] = frozenset(ends)
        # Some tokenizers drop the space before a text's first word, which a continuation needs.
        self._left = self.encode("a") if self._continues else []
        super().__init__(self, batch_size, Random(seed))

    @property
    def signature(self) -> str:
        settings = " ".join(f"{name}={value:g}" for name, value in vars(self.sampling).items())
        return f"local:{self._name} {'chat' if self._takes_messages else 'completion'} {settings}"

    def encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False))

    def decode(self, tokens: Sequence[int]) -> str:
        left, whole = self._tokenizer.batch_decode(
            [self._left, [*self._left, *tokens]], skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        return str(whole[len(left) :])

    def start(self, prompts: Sequence[Prompt]) -> Decoding:
        from flipper.debias._transformers import CachedDecoding

        return CachedDecoding(self._network, [self._tokens(prompt) for prompt in prompts])

    def _tokens(self, prompt: Prompt) -> list[int]:
        text = self._templated(prompt) if self._takes_messages else as_text(prompt)
        # A template has written the special tokens already.
        tokens = self._tokenizer.encode(
            text.encode(errors="replace").decode(), add_special_tokens=not self._takes_messages, verbose=False
        )
        limit = getattr(self._network.config, "max_position_embeddings", None)
        if limit and len(tokens) + self.sampling.max_tokens > limit:
            raise GeneratorError(
                f"the prompt's {len(tokens)} tokens and the reply's {self.sampling.max_tokens} exceed the "
                f"{limit} that {self._name} can read; shorten one"
            )
        return list(tokens or list(self.end_tokens)[:1])

    def _templated(self, prompt: Prompt) -> str:
        from jinja2 import TemplateError

        messages = [{"role": role, "content": text} for role, text in texts(prompt)]
        try:
            return str(
                self._tokenizer.apply_chat_template(messages, add_generation_prompt=True, tokenize=False)
            )
        except TemplateError as error:
            raise GeneratorError(f"the chat template of {self._name} refuses the messages: {error}") from None
