"""The analyzer that asks NLTK's averaged perceptron tagger."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from threading import Lock
from typing import Any

from flipper._analysis import Question
from flipper._errors import FlipperError
from flipper.analyzers._answers import answers
from flipper.analyzers._words import Word, Words

_DATA = "averaged_perceptron_tagger_eng"
# Tagging only reads, so threads need to take turns only to load.
_LOADING = Lock()


@dataclass(frozen=True)
class NltkAnalyzer:
    """Answers from part-of-speech tags alone. The tagger is loaded on first use, once for each process."""

    @property
    def signature(self) -> str:
        """NLTK's version and a hash of the tagger's weights, which have no version of their own."""
        tagger = _tagger()
        import nltk

        return f"nltk-{nltk.__version__},{_DATA}+{_short_hash(tagger)}"

    def answer(self, questions: Sequence[Question]) -> list[bool | None]:
        return answers(questions, lambda texts: [_words(text) for text in texts])


def _tagger() -> Any:
    with _LOADING:
        return _load()


@cache
def _load() -> Any:
    try:
        from nltk.tag.perceptron import PerceptronTagger
    except ImportError as error:
        raise FlipperError(
            f"cannot import NLTK ({error}); run: pip install 'gender-flipper[nltk]'"
        ) from error
    command = f"python -m nltk.downloader {_DATA}"
    try:
        return PerceptronTagger()
    except LookupError as error:
        raise FlipperError(f"NLTK's tagger data is missing; run: {command}") from error
    except (OSError, ValueError) as error:
        cause = " ".join(str(error).split())[:300]
        raise FlipperError(
            f"cannot read NLTK's tagger data ({cause}); delete it and run: {command}"
        ) from error


@cache
def _short_hash(tagger: Any) -> str:
    """Of the values, since the same weights are published in more than one layout."""
    values = json.dumps([tagger.model.weights, tagger.tagdict], sort_keys=True)
    return hashlib.sha256(values.encode()).hexdigest()[:12]


def _words(text: str) -> Words:
    tagger = _tagger()
    from nltk import word_tokenize

    words, position = [], 0
    # The text is one sentence already, so NLTK's splitter and its data are not needed.
    for token, tag in tagger.tag(word_tokenize(text, preserve_line=True)):
        # The tokenizer respells double quotes, and its span_tokenize raises on some mixtures of them.
        start = -1 if token in ("``", "''") else text.find(token, position)
        position = position if start < 0 else start + len(token)
        words.append(Word(token.lower(), start, position, tag))
    return Words(words)
