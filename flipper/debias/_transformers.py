"""Loading a transformers model and stepping it. Importing this needs the extra `local`."""

from collections.abc import Sequence
from inspect import signature
from typing import Any

import torch
import transformers

from flipper.debias._logits import Array
from flipper.debias._outputs import GeneratorError


def load(name: str, device: str) -> tuple[Any, Any]:
    """The tokenizer and the network. Code that comes with a model is never run."""
    options: dict[str, Any] = {"trust_remote_code": False}
    try:
        config = transformers.AutoConfig.from_pretrained(name, **options)
        is_pair = config.is_encoder_decoder
        kind = transformers.AutoModelForSeq2SeqLM if is_pair else transformers.AutoModelForCausalLM
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
        # Most processors emulate 16-bit arithmetic, slowly.
        network = kind.from_pretrained(name, dtype=torch.float32 if device == "cpu" else "auto", **options)
        return tokenizer, network.to(device).eval()
    # The hub's client, the file formats and torch each raise kinds of their own.
    except Exception as error:
        cause = str(error).strip().partition("\n")[0][:300]
        raise GeneratorError(
            f"cannot load the model {name} ({cause}); give a folder or a name on the Hugging Face hub"
        ) from error


class CachedDecoding:
    """After the prompts, the network only ever sees the newest token; the rest is in its key-value cache."""

    logits: Array

    def __init__(self, network: Any, prompts: Sequence[Sequence[int]]) -> None:
        self._network = network
        self._cache: Any = None
        # transformers renamed it in the course of version 5.
        self._cache_name = "cache" if "cache" in signature(network.forward).parameters else "past_key_values"
        self._encoded: Any = None
        is_pair = network.config.is_encoder_decoder
        # A decoder's prompts must end in the same column. The mask hides whatever token pads them.
        side = "right" if is_pair else "left"
        rows = [torch.tensor(prompt, device=network.device) for prompt in prompts]
        tokens = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_side=side)
        ones = [torch.ones_like(row) for row in rows]
        self._mask = torch.nn.utils.rnn.pad_sequence(ones, batch_first=True, padding_side=side)
        if is_pair:
            with torch.inference_mode():
                self._encoded = network.get_encoder()(input_ids=tokens, attention_mask=self._mask)
            self.advance([network.generation_config.decoder_start_token_id] * len(prompts))
        else:
            self._continue(tokens)

    def advance(self, tokens: Sequence[int]) -> None:
        column = torch.tensor(tokens, device=self._network.device)[:, None]
        if self._encoded is not None:
            self._run(decoder_input_ids=column, encoder_outputs=self._encoded)
        else:
            self._mask = torch.cat([self._mask, torch.ones_like(column)], dim=1)
            self._continue(column)

    def _continue(self, tokens: Any) -> None:
        positions = (self._mask.cumsum(dim=1) - 1).clamp(min=0)[:, -tokens.shape[1] :]
        self._run(input_ids=tokens, position_ids=positions, logits_to_keep=1)

    def _run(self, **inputs: Any) -> None:
        inputs[self._cache_name] = self._cache
        with torch.inference_mode():
            result = self._network(**inputs, attention_mask=self._mask, use_cache=True)
        self._cache = result[self._cache_name]
        self.logits = result.logits[:, -1].float().cpu().numpy()
