"""The side task that makes the networks aware of parts of speech: name the class of the centre word."""

import random
from collections.abc import Iterable

from nltk.corpus import wordnet

from flipper._entries import Entries
from flipper._questions import window
from flipper._tables import Memo
from training.model.examples import Example, read
from training.model.teacher import Tagged
from training.model.words import TAGS

CLASSES = [*TAGS, "person noun", "modifying noun", "PERSON", "GPE", "ORG", "DATE", "WORK_OF_ART", "FAC"]
_SHARE = 0.12


def tag_examples(tagged: Iterable[Tagged], entries: Entries, rng: random.Random) -> list[Example]:
    is_person: Memo[str, bool] = Memo(
        lambda word: any(s.lexname() == "noun.person" for s in wordnet.synsets(word, "n")[:1])
    )
    found = []
    for text, tags in tagged:
        sentence = read(text, entries)
        for i, token in enumerate(sentence.tokens):
            if rng.random() > _SHARE * (2 if token.istitle() else 1) or not token.isalnum():
                continue
            tag, following = tags.get(sentence.start(i)), tags.get(sentence.start(i + 1))
            kind = tag.pos if tag else ""
            if tag and token.istitle() and tag.entity in CLASSES:
                kind = tag.entity
            elif kind in ("NN", "NNS") and following and following.pos in ("NN", "NNS"):
                kind = "modifying noun"
            elif kind in ("NN", "NNS") and is_person[token]:
                kind = "person noun"
            if kind in CLASSES and (kind not in ("DT", "IN", "PRP", "CC", "TO") or rng.random() < 0.3):
                found.append(Example(window(sentence, i), CLASSES.index(kind)))
    return found
