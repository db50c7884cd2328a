"""Has spaCy tag the training text. Tags teach the model parts of speech; entities give it silver labels."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import spacy

THINGS = {"ORG", "WORK_OF_ART", "FAC", "GPE", "LOC", "EVENT", "PRODUCT"}
"""The entity labels of named things that are not people."""


@dataclass(frozen=True)
class Tag:
    pos: str
    entity: str
    entity_start: int
    entity_end: int


Tagged = tuple[str, dict[int, Tag]]
"""A sentence, and the tag of the token at each offset."""


def agreeing(sentences: Sequence[str], pipeline: Path, cache: Path) -> Iterator[tuple[str, list[int]]]:
    """Each sentence, with the offsets of the verbs whose subject the parser finds to be he or she."""
    if not cache.exists():
        nlp = spacy.load(pipeline, enable=["tok2vec", "parser"])
        found = [(doc.text, [t.idx for t in doc if _has_pronoun_subject(t)]) for doc in nlp.pipe(sentences)]
        cache.write_text(json.dumps(found), encoding="utf-8")
    yield from json.loads(cache.read_text(encoding="utf-8"))


def _has_pronoun_subject(token: Any) -> bool:
    verb = token.head if token.dep_ in ("aux", "auxpass") else token
    while True:
        subjects = [child for child in verb.children if child.dep_ in ("nsubj", "nsubjpass", "expl", "csubj")]
        if subjects or verb.dep_ != "conj":
            return any(subject.lower_ in ("he", "she") for subject in subjects)
        verb = verb.head


def tag(sentences: Sequence[str], pipeline: Path, cache: Path) -> Iterator[Tagged]:
    """This is the slow step, so its result is kept in `cache`."""
    if not cache.exists():
        nlp = spacy.load(pipeline, exclude=["parser", "lemmatizer", "attribute_ruler", "senter"])
        partial = cache.with_suffix(".partial")
        with partial.open("w", encoding="utf-8") as out:
            for doc in nlp.pipe(sentences, batch_size=128):
                spans = {t.i: (e.label_, e.start_char, e.end_char) for e in doc.ents for t in e}
                tokens = [(t.idx, t.tag_, *spans.get(t.i, ("", 0, 0))) for t in doc]
                print(json.dumps([doc.text, tokens]), file=out)
        partial.rename(cache)
    with cache.open(encoding="utf-8") as lines:
        for line in lines:
            text, tokens = json.loads(line)
            yield text, {offset: Tag(*fields) for offset, *fields in tokens}
