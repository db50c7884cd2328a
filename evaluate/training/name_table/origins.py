"""Guesses where a name comes from. No package gives counts by country, so a model learns from examples."""

import importlib
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from .entries import key_of
from .lists import Lists
from .packages import Bearers, faker_first_names
from .vectors import Matrix, Vectors

ENGLISH = "english"
NATURALISED = 3000  # US births from which a name counts as English unless it is clearly not
_PINNED_WEIGHT = 4.0
_SURE, _LIKELY = 0.7, 0.4


def guess_origins(bearers: dict[str, Bearers], vectors: Vectors, lists: Lists) -> dict[str, str]:
    """An origin for each key; empty when none is likely."""
    sparse = importlib.import_module("scipy.sparse")
    text = importlib.import_module("sklearn.feature_extraction.text")
    keys = list(bearers)
    spelling = text.TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), min_df=8).fit_transform(keys)
    spread = _spread([bearers[key] for key in keys])
    examples = _examples(bearers, vectors, lists)
    known = {key: pin.origin for key, pin in lists.pinned.items() if key in bearers}

    def classify(features: Matrix, labels: dict[str, str], wanted: set[str]) -> dict[str, tuple[str, float]]:
        model = importlib.import_module("sklearn.linear_model").LogisticRegression(
            C=6, max_iter=400, tol=1e-3
        )
        train = [index for index, key in enumerate(keys) if key in labels]
        targets = [labels[keys[index]] for index in train]
        # A step towards equal classes, or an origin with few examples would never win.
        sizes = Counter(targets)
        weights = [
            (_PINNED_WEIGHT if keys[index] in known else 1) * (200 / sizes[origin]) ** 0.42
            for index, origin in zip(train, targets, strict=True)
        ]
        model.fit(features[train], targets, sample_weight=weights)
        asked = [index for index, key in enumerate(keys) if key in wanted]
        answers = zip(asked, model.predict_proba(features[asked]), strict=True)
        return {keys[index]: (str(model.classes_[odds.argmax()]), odds.max()) for index, odds in answers}

    # Names with vectors go first, and the sure ones teach a second model to judge the rest by spelling.
    with_vector = {key for key in keys if key in vectors}
    features = sparse.hstack([spelling, spread, 2.5 * vectors.matrix(keys)], format="csr")
    guesses = classify(features, {key: examples[key] for key in with_vector & examples.keys()}, with_vector)
    taught = {key: origin for key, (origin, odds) in guesses.items() if odds >= _SURE} | examples
    guesses |= classify(sparse.hstack([spelling, spread / 20], format="csr"), taught, set(keys) - with_vector)

    return {key: _settle(origin, odds, bearers[key]) for key, (origin, odds) in guesses.items()} | known


def _settle(origin: str, odds: float, counts: Bearers) -> str:
    if counts.us >= NATURALISED and odds < _SURE:
        return ENGLISH
    return origin if odds >= _LIKELY else ""


def _spread(bearers: Sequence[Bearers]) -> Matrix:
    """How far a name is at home in the US."""
    return np.array(
        [(b.us / (b.us + b.abroad + 1), np.log1p(b.us) / 10, np.log1p(b.abroad) / 10) for b in bearers]
    )


def _examples(bearers: dict[str, Bearers], vectors: Vectors, lists: Lists) -> dict[str, str]:
    claims = defaultdict(set)
    for origin, details in lists.origins.items():
        for name in faker_first_names(details.locales):
            claims[key_of(name)].add(origin)
    examples = {}
    for key, counts in bearers.items():
        origins = claims[key]
        at_home = counts.us > 3 * counts.abroad
        listed = ENGLISH in origins and ("hispanic" not in origins or len(origins) > 3)
        coined = not origins and at_home and counts.us >= (2500 if key in vectors else 200)
        if listed or coined:
            examples[key] = ENGLISH
        elif len(origins) == 1 and (
            origins == {"hispanic"} or counts.us < min(counts.abroad + 50, NATURALISED)
        ):
            # Faker's lists hold what is popular in a country, loans included: Kevin is not German.
            (examples[key],) = origins
    pinned = {key: pin.origin for key, pin in lists.pinned.items() if key in bearers}
    return examples | _neighbours([key for key in bearers if key in vectors], pinned, vectors) | pinned


def _neighbours(keys: Sequence[str], pinned: dict[str, str], vectors: Vectors) -> dict[str, str]:
    """Names that lie close to the pinned names of one origin, and clearly less close to any other's."""
    origins = sorted(set(pinned.values()))
    centres = np.array(
        [vectors.matrix([key for key in pinned if pinned[key] == origin]).sum(axis=0) for origin in origins]
    )
    centres /= np.linalg.norm(centres, axis=1, keepdims=True) + 1e-9
    neighbours = {}
    for key, likeness in zip(keys, vectors.matrix(keys) @ centres.T, strict=True):
        second, best = np.sort(likeness)[-2:]
        if best >= 0.45 and best - second >= 0.1:
            neighbours[key] = origins[likeness.argmax()]
    return neighbours
