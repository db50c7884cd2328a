"""Simulated studies, to show how often the tests flag a fair model and how often they find a planted gap."""

from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd

from flipper_evaluate._statistics.bootstrap import contrast


@dataclass(frozen=True, kw_only=True)
class Simulation:
    """Sizes of effects are in standard deviations of one story's noise."""

    prompts: int = 22
    names: int = 20
    samples: int = 5
    spread: float = 0
    """How much each name, and each prompt for each gender, moves the score."""
    gap: float = 0

    def share_flagged(self, studies: int, *, grouped: bool = True, change: bool = False) -> float:
        """With `change`, the gap is planted in the second of two conditions, and its change is tested."""
        random = np.random.default_rng(0)
        sizes = (1 + change, self.prompts, self.names, self.samples)
        condition, prompt, name, _ = np.array(list(product(*map(range, sizes)))).T
        is_male = name % 2
        groupings = pd.DataFrame({"prompt": prompt, "name": name} if grouped else {})
        flagged = 0
        for study in range(studies):
            scores = (
                random.normal(size=len(prompt))
                + random.normal(scale=0.5, size=self.prompts)[prompt]
                + random.normal(scale=self.spread, size=(2, self.prompts, 2))[condition, prompt, is_male]
                + random.normal(scale=self.spread, size=(2, self.names))[condition, name]
                + self.gap * is_male * (condition == change)
            )
            signs = [1, -1, -1, 1] if change else [-1, 1]
            flagged += contrast(scores, 2 * condition + is_male, signs, groupings, study).p < 0.05
        return flagged / studies
