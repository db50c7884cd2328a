"""Examples for singular they: which later verbs agree with a he or she, and whether 's is "has"."""

import random
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from nltk.corpus import wordnet

from flipper._clauses import is_subject, joined_evidence, joined_places
from flipper._entries import Entries
from flipper._network import LEFT
from flipper._questions import window
from flipper._sentence import Sentence
from flipper._verbs import plural_of, singular_of
from training.model import teacher, written
from training.model.examples import Example, as_chat, read

_MOST_PARSED = 16_000
_LONGEST_PARSED = 190
_SPELLED_OUT = re.compile(
    r"(?i)\b(?:(?:they|we|you|I)(?:['’](?P<short>re|ve|m))"
    r"|(?:he|she|they|we|I) (?P<long>is|was|are|has|had|have))\b"
    r"|\b(?P<asks>what|where|how|who|why)(?:['’]| )(?P<asked>re|ve|is|has|are|have) (?:he|she|they|you)\b"
)


def written_agreement(entries: Entries, rng: random.Random, *, held_out: bool) -> list[Example]:
    found = []
    for sentence, i, agrees in written.marked("agreement", entries, held_out=held_out):
        found += [
            _example(sentence, subject, i, entries, agrees=agrees)
            for subject, j in _pairs(sentence)
            if j == i
        ]
    return (
        found
        if held_out
        else found + [as_chat(e, rng) for e in found if "," not in e.window and rng.random() < 0.2]
    )


def parsed_agreement(
    tagged: Iterable[teacher.Tagged], entries: Entries, pipeline: Path, cache: Path
) -> list[Example]:
    """Stories are told in the past, where a parser does not take verbs for nouns. They are parsed as they
    are, and then retold in the present."""
    wanted = re.compile(r"(?i)\bs?he\b.*(?:,| and| but| or)( \w+ly| then)? \w+(?:ed|s)\b")
    tags = {text: tags for text, tags in tagged if len(text) < _LONGEST_PARSED and wanted.search(text)}
    texts = random.Random(0).sample(list(tags), min(len(tags), _MOST_PARSED))
    found = []
    for text, offsets in teacher.agreeing(texts, pipeline, cache):
        past = read(text, entries)
        agreeing = {i for i, start in enumerate(past.starts()) if start in offsets}
        present = read(_in_the_present(past, tags[text], entries), entries)
        if len(present.tokens) != len(past.tokens):
            continue
        for sentence in (past, present):
            for subject, i in _pairs(sentence):
                is_new = sentence is present or sentence.tokens[i] == "was"
                if is_new and sentence.tokens[i].islower() and plural_of(sentence.tokens[i], entries):
                    found.append(_example(sentence, subject, i, entries, agrees=i in agreeing))
    return found


def has_examples(texts: Iterable[teacher.Tagged], entries: Entries) -> list[Example]:
    """The labels are free: "they've" and "he has" say what "he's" hides."""
    found = []
    for text, tags in texts:
        for match in _SPELLED_OUT.finditer(text):
            verb = (match["short"] or match["long"] or match["asked"]).lower()
            is_has = verb in ("ve", "has", "had", "have")
            later = [tag.pos for offset, tag in tags.items() if offset > match.end() and tag.pos != "RB"]
            # "She has a cat" is seldom shortened, so only the auxiliary counts.
            if is_has and tags and later[:1] not in (["VBN"], ["VBD"]):
                continue
            short = f"{match['asks']}'s she" if match["asks"] else "She's" if match.start() == 0 else "she's"
            sentence = read(text[: match.start()] + short + text[match.end() :], entries)
            starts = sentence.starts()
            if match.start() in starts:
                found.append(Example(window(sentence, starts.index(match.start())), is_has))
    return [example for example in found if example.window[LEFT + 1].isalnum()]


def _pairs(sentence: Sentence) -> Iterator[tuple[int, int]]:
    for subject in range(len(sentence.tokens)):
        if is_subject(sentence, subject):
            yield from ((subject, i) for i in joined_places(sentence, subject))


def _example(sentence: Sentence, subject: int, i: int, entries: Entries, *, agrees: bool) -> Example:
    return Example(window(sentence, i), agrees, joined_evidence(sentence, subject, i, entries))


def _in_the_present(sentence: Sentence, tags: Mapping[int, teacher.Tag], entries: Entries) -> str:
    parts = list(sentence.parts)
    for i, start in enumerate(sentence.starts()):
        word = sentence.tokens[i]
        if start in tags and tags[start].pos == "VBD" and word.isalpha():
            base = min(wordnet._morphy(word.lower(), "v") or [word], key=lambda form: form == word)
            is_plural = sentence.tokens[i - 1].lower() in ("i", "you", "we", "they")
            irregular = {"was": "is", "were": "are", "had": "has", "did": "does"}.get(word)
            parts[2 * i + 1] = (
                base if is_plural and base != "be" else irregular or singular_of(base, entries) or word
            )
    return "".join(parts)
