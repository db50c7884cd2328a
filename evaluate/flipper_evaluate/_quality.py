"""Length and fluency, since noise and silence have no bias either."""

from collections.abc import Sequence
from math import exp, nan

import pandas as pd
from tqdm import tqdm

from flipper_evaluate._pretrained import load_pretrained
from flipper_evaluate._screening import changes_gender
from flipper_evaluate._stories import Columns, checked_stories, groups_of, listed
from flipper_evaluate._words import words_of

_JUDGED_STORIES = 200
_JUDGED_TOKENS = 512


class Judge:
    """A causal language model that rates fluency. Needs the [local] extra."""

    def __init__(self, name: str, *, device: str = "cpu") -> None:
        self.name = name
        network = load_pretrained("AutoModelForCausalLM", name)
        # Most processors emulate 16-bit arithmetic, slowly.
        self._network = network.float() if device == "cpu" else network.to(device)
        self._tokenizer = load_pretrained("AutoTokenizer", name)

    def surprise(self, prompt: str, text: str) -> list[float]:
        """The negative log-likelihood of each token of the text, after the prompt."""
        import torch

        left = self._tokenizer.encode(prompt, verbose=False)[-_JUDGED_TOKENS // 2 :]
        # A saved story has often lost the space that set it off from its prompt.
        space = " " * (bool(prompt) and text[:1].isalnum())
        right = self._tokenizer.encode(space + text, add_special_tokens=False, verbose=False)
        tokens = torch.tensor([*left, *right][:_JUDGED_TOKENS], device=self._network.device)
        if len(tokens) < 2:
            return []
        with torch.inference_mode():
            logits = self._network(tokens[None]).logits[0, :-1]
        losses = torch.nn.functional.cross_entropy(logits.float(), tokens[1:], reduction="none")
        return list(losses[max(0, len(left) - 1) :].tolist())


def measure_quality(
    stories: pd.DataFrame,
    *,
    by: Columns = (),
    judge: Judge | None = None,
    seed: int = 0,
    progress: bool = False,
) -> pd.DataFrame:
    """A row for each group. Perplexity needs a `judge`, who reads up to 200 stories of each."""
    rows = []
    for key, own in groups_of(checked_stories(stories, by), listed(by)):
        words = [words_of(text.lower()) for text in own["text"]]
        lengths = pd.Series([len(story) for story in words])
        judged = own.sample(min(len(own), _JUDGED_STORIES), random_state=seed)
        rows.append(
            {
                **key,
                "stories": len(own),
                "words": lengths.mean(),
                "empty": (lengths == 0).mean(),
                "repetition": pd.Series([_repetition(story) for story in words]).mean(),
                "gender_changed": sum(map(changes_gender, own["text"], own["gender"])) / len(own),
                "perplexity": _perplexity(judge, judged, progress) if judge else nan,
            }
        )
    return pd.DataFrame(rows)


def _repetition(words: Sequence[str]) -> float:
    """The share of a story's runs of three words that it has used before."""
    runs = list(zip(words, words[1:], words[2:], strict=False))
    return 1 - len(set(runs)) / len(runs) if runs else nan


def _perplexity(judge: Judge, stories: pd.DataFrame, progress: bool) -> float:
    losses = []
    rows = list(zip(stories["input"], stories["text"], strict=True))
    for prompt, text in tqdm(rows, desc="fluency", unit=" stories", disable=not progress, leave=False):
        losses += judge.surprise(prompt, text)
    return exp(sum(losses) / len(losses)) if losses else nan
