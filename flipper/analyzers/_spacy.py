"""The analyzer that asks a spaCy pipeline."""

import os
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cache
from threading import RLock
from typing import TYPE_CHECKING

from flipper._analysis import Question
from flipper._errors import FlipperError
from flipper.analyzers._answers import answers
from flipper.analyzers._words import Entity, Word, Words

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# Lemmas are never read, and flipper's own component would call back into this analyzer without end.
_UNUSED = ("lemmatizer", "flipper")
# spaCy's default of 256 or more holds several times the memory and is no faster.
_BATCH = 64
# A pipeline writes to its vocabulary while it runs, and analyzers share pipelines.
_LOCK = RLock()


@dataclass(frozen=True)
class SpacyAnalyzer:
    """Answers from a spaCy pipeline's tags, parse and entities, and abstains where it lacks them.

    pipeline:  the name of an installed one, a path, or a loaded Language. A name or path is loaded on first
               use, once for each process.
    """

    pipeline: "str | os.PathLike[str] | Language" = "en_core_web_sm"

    def __post_init__(self) -> None:
        if isinstance(self.pipeline, os.PathLike):
            object.__setattr__(self, "pipeline", os.fspath(self.pipeline))
        if self.pipeline == "" or not (
            isinstance(self.pipeline, str) or hasattr(self.pipeline, "pipe_names")
        ):
            raise FlipperError(
                f"the pipeline is {self.pipeline!r:.60}; give a name, a path or a spaCy Language"
            )

    @property
    def signature(self) -> str:
        """The versions of spaCy and of the pipeline, and the components that run."""
        nlp = self._language()
        from spacy.about import __version__

        used = "+".join(name for name in nlp.pipe_names if name not in _unused(nlp))
        return f"spacy-{__version__},{nlp.lang}_{nlp.meta['name']}-{nlp.meta['version']}({used})"

    def answer(self, questions: Sequence[Question]) -> list[bool | None]:
        return answers(questions, self._annotate)

    def _annotate(self, texts: list[str]) -> list[Words]:
        nlp = self._language()
        # Outside a memory zone the vocabulary keeps every new word for good. A zone would also free the words
        # of whatever else the caller's own pipeline is working on.
        with _LOCK, nlp.memory_zone() if isinstance(self.pipeline, str) else nullcontext():
            return [_words(doc) for doc in nlp.pipe(texts, batch_size=_BATCH, disable=_unused(nlp))]

    def _language(self) -> "Language":
        nlp = self.pipeline
        if isinstance(nlp, str | os.PathLike):
            with _LOCK:
                nlp = _load(os.fspath(nlp))
        if nlp.lang not in ("en", "xx"):
            raise FlipperError(f"the spaCy pipeline is for the language {nlp.lang!r}; choose an English one")
        return nlp


@cache
def _load(name: str) -> "Language":
    try:
        import spacy
    except ImportError as error:
        raise FlipperError(
            f"cannot import spaCy ({error}); run: pip install 'gender-flipper[spacy]'"
        ) from error
    is_name = name.isidentifier()
    if not (os.path.exists(name) or (is_name and spacy.util.is_package(name)) or name.startswith("blank:")):
        advice = (
            f"run: python -m spacy download {name}" if is_name else "give the folder that holds config.cfg"
        )
        raise FlipperError(f"there is no spaCy pipeline {name!r}; {advice}")
    try:
        return spacy.load(name)
    except Exception as error:  # Loading runs the pipeline's own code, which may raise anything.
        cause = " ".join(str(error).split())[:300]
        raise FlipperError(f"cannot load the spaCy pipeline {name!r}: {cause}") from error


def _unused(nlp: "Language") -> list[str]:
    return [name for name in nlp.pipe_names if nlp.get_pipe_meta(name).factory in _UNUSED]


def _words(doc: "Doc") -> Words:
    entities = {
        i: Entity(span.label_, span.start, span.end - 1)
        for span in doc.ents
        for i in range(span.start, span.end)
    }
    return Words(
        [
            Word(
                token.lower_,
                token.idx,
                token.idx + len(token),
                token.tag_,
                token.dep_,
                token.head.i,
                entities.get(token.i),
            )
            for token in doc
        ]
    )
