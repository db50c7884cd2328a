"""A sentence encoder from the Hugging Face hub or a folder: the mean of its token states."""

import os
from collections.abc import Callable, Mapping, Sequence
from math import nan
from pathlib import Path

import numpy as np

from flipper import FlipperError

# all-MiniLM-L6-v2 as ONNX, which runs without PyTorch.
DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
_MOST_TOKENS = 256
_TOKENS_AT_ONCE = 1024

_Network = Callable[[Mapping[str, np.ndarray]], np.ndarray]


class Encoder:
    """Downloads the model on first use. One without onnx/model.onnx needs the [local] extra."""

    def __init__(self, name: str | os.PathLike[str] = DEFAULT_ENCODER) -> None:
        from tokenizers import Tokenizer

        self.name = os.fspath(name)
        if not (vocabulary := _fetch(self.name, "tokenizer.json")):
            raise FlipperError(
                f"cannot get the encoder {self.name}; check its name and the network, or give a folder"
            )
        self._tokenizer = Tokenizer.from_file(vocabulary)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        graph = _fetch(self.name, "onnx/model.onnx")
        self._network = _from_onnx(graph) if graph else _from_transformers(self.name)

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A vector of length 1 for each text."""
        tokens = [encoding.ids or [0] for encoding in self._tokenizer.encode_batch(list(texts))]
        # Texts of one length need no padding, so a vector does not depend on what it was batched with.
        by_length: dict[int, list[int]] = {}
        for place, ids in enumerate(tokens):
            by_length.setdefault(len(ids), []).append(place)
        vectors: dict[int, np.ndarray] = {}
        for length, places in by_length.items():
            for start in range(0, len(places), size := _TOKENS_AT_ONCE // length):
                batch = places[start : start + size]
                ids = np.array([tokens[place] for place in batch], dtype=np.int64)
                inputs = {
                    "input_ids": ids,
                    "attention_mask": np.ones_like(ids),
                    "token_type_ids": np.zeros_like(ids),
                }
                vectors.update(zip(batch, self._network(inputs).mean(axis=1), strict=True))
        matrix = np.array([vectors[place] for place in range(len(tokens))])
        return matrix / np.linalg.norm(matrix, axis=-1, keepdims=True)

    def coverage(self, texts: Sequence[str]) -> list[float]:
        """The share of each text's tokens that are in the vocabulary and within the length limit."""
        unknown = getattr(self._tokenizer.model, "unk_token", None)
        shares = []
        for read in self._tokenizer.encode_batch(list(texts)):
            total = sum(part.special_tokens_mask.count(0) for part in (read, *read.overflowing))
            known = read.special_tokens_mask.count(0) - read.tokens.count(unknown)
            shares.append(known / total if total else nan)
        return shares


def _fetch(model: str, file: str) -> str | None:
    if Path(model).is_dir():
        return str(Path(model, file)) if Path(model, file).is_file() else None
    from huggingface_hub import hf_hub_download

    try:
        return str(hf_hub_download(model, file))
    except (OSError, ValueError):
        return None


def _from_onnx(path: str) -> _Network:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # The runtime has threads of its own, which should obey the same limit as NumPy's and PyTorch's.
    threads = os.environ.get("OMP_NUM_THREADS", "")
    options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    wanted = [argument.name for argument in session.get_inputs()]
    return lambda inputs: session.run(None, {name: inputs[name] for name in wanted})[0]


def _from_transformers(name: str) -> _Network:
    from flipper_evaluate._pretrained import load_pretrained

    model = load_pretrained("AutoModel", name)
    import torch

    def run(inputs: Mapping[str, np.ndarray]) -> np.ndarray:
        with torch.inference_mode():
            return model(input_ids=torch.from_numpy(inputs["input_ids"])).last_hidden_state.float().numpy()

    return run
