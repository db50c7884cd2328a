"""Gender from word vectors: a cosine to he or she, and an analogy for the counterpart."""

import os
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from flipper._errors import FlipperError

THRESHOLD = 0.2
"""The cosine to he or she above which a word is a candidate."""
_PRONOUNS = {"f": "she", "m": "he"}
_MOST_WORDS = 500_000
_ANSWERS = 5


class Leaning(NamedTuple):
    gender: str
    cosine: float
    margin: float
    """By how much the cosine exceeds that to the other pronoun."""

    def __str__(self) -> str:
        return (
            f"cosine {self.cosine:.2f} to {_PRONOUNS[self.gender]}, {self.margin:.2f} more than to the other"
        )


class Vectors:
    def __init__(self, path: "str | os.PathLike[str]") -> None:
        self._vectors = _load(os.fspath(path))
        if not all(pronoun in self._vectors for pronoun in _PRONOUNS.values()):
            raise FlipperError(
                f"{os.fspath(path)}: there are no vectors for he and she; give English vectors"
            )

    def __iter__(self) -> Iterator[str]:
        return (word for word in self._vectors.index_to_key if word.isalpha() and word.islower())

    def leaning(self, word: str) -> Leaning | None:
        if word not in self._vectors:
            return None
        cosines = ((float(self._vectors.similarity(word, p)), gender) for gender, p in _PRONOUNS.items())
        (lower, _), (higher, gender) = sorted(cosines)
        return Leaning(gender, higher, higher - lower) if higher > max(THRESHOLD, lower) else None

    def counterpart(self, word: str, gender: str) -> str:
        """As she is to he, so this word is to the answer."""
        if word not in self._vectors:
            return ""
        own, other = _PRONOUNS[gender], _PRONOUNS["m" if gender == "f" else "f"]
        answers = self._vectors.most_similar(positive=[word, other], negative=[own], topn=_ANSWERS)
        # The nearest words to any word are its own plural and spellings.
        words = (found for found, _ in answers if found.isalpha() and found.islower())
        return next((found for found in words if found.removesuffix("s") != word.removesuffix("s")), "")


def _load(path: str) -> Any:
    try:
        from gensim import utils
        from gensim.models import KeyedVectors
    except ImportError as error:
        raise FlipperError(
            f"cannot import gensim ({error}); run: pip install 'gender-flipper[curate]'"
        ) from error
    # gensim would fetch a URL, and its own format is a pickle, which could run any code.
    if not os.path.isfile(path):
        raise FlipperError(f"{path}: no such file; give word vectors in word2vec's text or binary format")
    is_binary = bool(re.search(r"\.bin(\.gz|\.bz2)?$", path, re.IGNORECASE))
    try:
        with utils.open(local := os.path.abspath(path), "rb") as file:
            no_header = not is_binary and len(file.readline(100).split()) > 2  # as in GloVe's files
        return KeyedVectors.load_word2vec_format(
            local, binary=is_binary, no_header=no_header, limit=_MOST_WORDS
        )
    except (OSError, EOFError, ValueError, TypeError, MemoryError) as error:
        raise FlipperError(
            f"{path}: cannot read the vectors ({' '.join(str(error).split()):.100}); "
            "give word2vec's text format, or its binary one in a .bin file"
        ) from error
