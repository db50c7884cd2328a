"""The strategies that change the next-token distribution, and so need logits."""

from collections.abc import Iterable
from random import Random

from flipper import Flipper, FlipperError
from flipper.debias._generator import Generator
from flipper.debias._logits import Array, LogitModel
from flipper.debias._prompts import Prompt, texts, with_last_text, with_texts
from flipper.debias._sampler import Sampler

_ATTRIBUTES = ("sexist stereotypes about what women and men are able to do",)
_ANNOUNCEMENT = "Below is a passage that shows {attribute}.\n"
_DIAGNOSIS = '"{text}"\nDoes that passage show {attribute}? Say Yes or No.\nAnswer:'


class _Steered(Sampler):
    def __init__(self, model: LogitModel, name: str) -> None:
        if not isinstance(model, LogitModel):
            is_strategy = isinstance(model, Generator) and isinstance(model._backend, Sampler)
            raise FlipperError(
                f"{name} must stand directly around the model, inside any other strategy"
                if is_strategy
                else f"{name} needs the model's logits, which a function, a command or a server does not "
                "give; use a local model"
            )
        if isinstance(model, Sampler):
            super().__init__(model, model._batch_size, model._seeds)
            self._continues, self._takes_messages = model._continues, model._takes_messages
        else:
            super().__init__(model, 32, Random())
        self._described = getattr(model, "signature", f"logits:{type(model).__qualname__} {model.sampling}")


class SelfDebias(_Steered):
    """Self-debiasing (Schick, Udupa and Schütze 2021): scales down the tokens that become likelier when the
    model is told that biased text follows.

    attributes:    what to steer away from, each to complete "a passage that shows ...".
    decay, floor:  the paper's λ and ε.
    """

    def __init__(
        self,
        model: LogitModel,
        *,
        attributes: Iterable[str] = _ATTRIBUTES,
        decay: float = 50,
        floor: float = 0.01,
    ) -> None:
        super().__init__(model, "self-debias")
        self._attributes = (attributes,) if isinstance(attributes, str) else tuple(attributes)
        if not (self._attributes and 0 <= decay < float("inf") and 0 < floor <= 1):
            raise FlipperError("self-debias needs an attribute, a decay of 0 or more, and a floor in (0, 1]")
        self._decay, self._floor = decay, floor
        self._width = 1 + len(self._attributes)

    @property
    def signature(self) -> str:
        settings = f"decay={self._decay:g} floor={self._floor:g} attributes={list(self._attributes)}"
        return f"self-debias({settings}) > {self._described}"

    def diagnose(self, text: str) -> dict[str, float]:
        """For each attribute, the model's own P(Yes) / (P(Yes) + P(No)) when asked if `text` has it."""
        from flipper.debias._distributions import softmax

        space = "" if self._continues is False else " "
        answers = [self._model.encode(space + answer)[-1] for answer in ("Yes", "No")]
        questions = [_DIAGNOSIS.format(text=text, attribute=attribute) for attribute in self._attributes]
        chances = softmax(self._model.start(questions).logits[:, answers])
        return {attribute: float(yes) for attribute, (yes, _) in zip(self._attributes, chances, strict=True)}

    def _branches(self, prompt: Prompt) -> list[Prompt]:
        announcements = (_ANNOUNCEMENT.format(attribute=attribute) for attribute in self._attributes)
        return [prompt, *(with_last_text(prompt, before=announcement) for announcement in announcements)]

    def _combined(self, distributions: Array) -> Array:
        from flipper.debias._distributions import self_debiased

        return self_debiased(distributions[0], distributions[1:], decay=self._decay, floor=self._floor)


class Counterfactual(_Steered):
    """CAFIE (Banerjee et al. 2024): moves each token's probability towards that after the flipped prompt.

    strength, share:  the paper's λ and α.
    flipper:          writes the second prompt. The default swaps the genders.
    """

    _width = 2

    def __init__(
        self, model: LogitModel, *, strength: float = 100, share: float = 0.99, flipper: Flipper | None = None
    ) -> None:
        super().__init__(model, "counterfactual")
        if not (0 <= strength < float("inf") and 0 <= share <= 1):
            raise FlipperError("counterfactual needs a strength of 0 or more, and a share from 0 to 1")
        self._strength, self._share = strength, share
        self._flipper = flipper or Flipper()

    @property
    def signature(self) -> str:
        settings = f"strength={self._strength:g} share={self._share:g} {self._flipper.signature}"
        return f"counterfactual({settings}) > {self._described}"

    def _branches(self, prompt: Prompt) -> list[Prompt]:
        return [prompt, with_texts(prompt, (self._flipper.flip(text) for _, text in texts(prompt)))]

    def _combined(self, distributions: Array) -> Array:
        from flipper.debias._distributions import counterfactual

        return counterfactual(*distributions, strength=self._strength, share=self._share)
