"""Word vectors from a file, gensim's downloader, a spaCy pipeline or a sentence encoder."""

import os
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import numpy as np

from flipper import FlipperError
from flipper_evaluate._instruments.encoder import Encoder

# Only what looks like one of gensim's names is downloaded, so a mistyped path never reaches the network.
_GENSIM_NAME = re.compile(r"(word2vec|glove|fasttext|conceptnet)(-[a-z0-9]+)+")
_SPACY_NAME = re.compile(r"[a-z]{2}_core_\w+")


@dataclass(frozen=True)
class Vectors:
    name: str
    _find: Callable[[Sequence[str]], Mapping[str, np.ndarray]]

    def of_words(self, words: Sequence[str]) -> dict[str, np.ndarray]:
        """A vector of length 1 for each word that has one."""
        found = {word: np.asarray(vector, dtype=float) for word, vector in self._find(words).items()}
        return {word: vector / np.linalg.norm(vector) for word, vector in found.items() if vector.any()}

    def of_targets(self, targets: Sequence[str]) -> np.ndarray:
        found = self.of_words(targets)
        for target in targets:
            if target not in found:
                raise FlipperError(f"{self.name} has no vector for the target {target!r}; choose another")
        return np.array([found[target] for target in targets])


# Gensim's KeyedVectors serve as a mapping too.
VectorSource = str | os.PathLike[str] | Encoder | Mapping[str, Any] | Vectors


def as_vectors(source: VectorSource) -> Vectors:
    if isinstance(source, Vectors):
        return source
    if isinstance(source, Encoder):
        return Vectors(
            f"{source.name}, word by word", lambda words: dict(zip(words, source.encode(words), strict=True))
        )
    if not isinstance(source, str | os.PathLike):
        return _from_table("the caller's", source)
    path = Path(source)
    if path.is_file():
        return _from_table(path.name, _read(path))
    if path.is_dir() or _SPACY_NAME.fullmatch(str(path)):
        return _from_spacy(path)
    if _GENSIM_NAME.fullmatch(str(path)):
        return _from_table(path.name, _download(path.name))
    raise FlipperError(
        f"{path}: no such file; give a file of vectors, a spaCy pipeline, "
        "or a gensim name such as word2vec-google-news-300"
    )


def _from_table(name: str, table: Any) -> Vectors:
    # GloVe knows "she" but not "She". Where a table has capitals, "Will" and "will" must stay apart.
    is_cased = any(
        not str(word).islower() and str(word).istitle() for word in getattr(table, "index_to_key", table)
    )
    spelt: Callable[[str], str] = str if is_cased else str.lower
    return Vectors(name, lambda words: {word: table[spelt(word)] for word in words if spelt(word) in table})


def _read(path: Path) -> Any:
    from gensim.models import KeyedVectors
    from gensim.utils import open as open_compressed

    suffixes = [suffix.lower() for suffix in path.suffixes]
    # An absolute path cannot be taken for a URL.
    location = str(path.absolute())
    try:
        if suffixes[-1:] in ([".kv"], [".model"], [".wordvectors"]):
            saved = KeyedVectors.load(location)
            return getattr(saved, "wv", saved)
        with open_compressed(location, "rb") as file:
            has_header = re.fullmatch(rb"\d+ \d+\s*", file.readline(100))
        return KeyedVectors.load_word2vec_format(
            location, binary=".bin" in suffixes, no_header=not has_header, unicode_errors="replace"
        )
    except (ValueError, EOFError, TypeError, NotImplementedError, UnpicklingError) as error:
        raise FlipperError(
            f"{path} is not a whole file of word2vec or GloVe vectors (a binary one must be named .bin)"
        ) from error


def _download(name: str) -> Any:
    import gensim.downloader

    try:
        with redirect_stdout(sys.stderr):
            return gensim.downloader.load(name)
    except (OSError, ValueError) as error:
        raise FlipperError(
            f"gensim cannot download {name}; check the name and the network, or give a file"
        ) from error


def _from_spacy(pipeline: Path) -> Vectors:
    try:
        import spacy
    except ImportError:
        raise FlipperError(f"{pipeline} needs spaCy; run: pip install 'gender-flipper[spacy]'") from None
    try:
        vocabulary = spacy.load(str(pipeline)).vocab
    except OSError as error:
        remedy = (
            "give a pipeline's folder or a file"
            if pipeline.is_dir()
            else f"run: python -m spacy download {pipeline}"
        )
        raise FlipperError(f"spaCy cannot load {pipeline}; {remedy}") from error
    if not vocabulary.vectors.size:
        raise FlipperError(f"{pipeline} has no word vectors; use en_core_web_md or en_core_web_lg")
    return Vectors(pipeline.name, lambda words: {word: vocabulary.get_vector(word) for word in words})
