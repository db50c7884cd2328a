"""CPU time as a multiple of a plain word substitution's, taken in the same run."""

import re
import time
from collections.abc import Callable, Sequence
from statistics import median

from flipper import Flipper, FlipperError

_PLAIN_WORDS = {
    "he": "she",
    "she": "he",
    "him": "her",
    "his": "her",
    "her": "his",
    "man": "woman",
    "woman": "man",
}
# A tagger is far too slow to give it whole novels, so all methods are compared by the character.
_TAGGED_CHARACTERS = 100_000


def measure_speed(flipper: Flipper, texts: Sequence[str], pipeline: str | None) -> dict[str, float]:
    """Flipper's first pass includes loading its tables and filling its caches."""
    flip = flipper.flip
    ratios = {"flipper, first pass": _ratio(flip, texts)}
    ratios["flipper, later passes"] = median(_ratio(flip, texts) for _ in range(3))
    if pipeline:
        ratios["spaCy's tagger"] = _ratio(_tagger(pipeline), [text[:_TAGGED_CHARACTERS] for text in texts])
    return ratios


def _substitute(text: str) -> str:
    return re.sub(r"[A-Za-z]+", lambda match: _PLAIN_WORDS.get(match[0], match[0]), text)


def _ratio(method: Callable[[str], object], texts: Sequence[str]) -> float:
    """The two take turns, text by text, so that a busy machine slows both alike."""
    times = [(_cpu_time(method, text), _cpu_time(_substitute, text)) for text in texts]
    own, plain = map(sum, zip(*times, strict=True))
    if plain < 0.001:
        raise FlipperError("the texts are too short to time; give at least 100 kB")
    return float(own / plain)


def _cpu_time(method: Callable[[str], object], text: str) -> float:
    start = time.process_time()
    method(text)
    return time.process_time() - start


def _tagger(pipeline: str) -> Callable[[str], object]:
    try:
        import spacy

        nlp = spacy.load(pipeline, enable=["tok2vec", "tagger"])
    except (ImportError, OSError) as error:
        raise FlipperError(
            f"cannot load spaCy's {pipeline}: {error}; install spacy and that pipeline"
        ) from None
    return lambda text: list(nlp.pipe(text.split("\n\n")))
