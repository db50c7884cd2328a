"""Chooses the vocabulary, and gathers what is known about each word for the encoder to compress."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import names
import numpy as np
import spacy
from nltk.corpus import wordnet

from flipper._entries import Entries
from flipper._vocabulary import STAND_INS
from training.model.teacher import Tagged

SIZE = 78_000
TAGS = """NN NNS NNP VB VBP VBZ VBD VBN VBG MD JJ JJR JJS RB RP IN TO CC DT CD PRP PRP$ UH WRB WP
    WDT""".split()

_MARKS = [*".,;:!?()[]/&$£%+=|“”-", "--"]
_WORD = re.compile(
    r"[a-z]+(?:'(?:t|d|ll|ve|re|m|am|clock))?|(?:it|she|that|there|what|who|let|here|where|how)'s"
)
_MID_SENTENCE = re.compile(r"[\w,] ")
_FUNCTION_TAGS = {"MD", "IN", "TO", "CC", "DT", "PRP", "PRP$", "WRB", "WP", "WDT"}
_CLAUSE_TAGS = {"VB", "VBP", "VBZ", "VBD", "VBN", "MD", "PRP", "PRP$", "WRB", "WP"}
_CUES = """head weak-head honorific modifier work saint animal chess cards insect device plant
    worship""".split()
_ENDINGS = ("ly", "ing", "ed", "s", "er", "est")
_VERB_FRAMES = 36
# What a noun follows shows whether it can go without a determiner: "gave him advice", but "gave his book".
_NOUN_FRAMES = ("a", "the", "possessive", "verb", "preposition")

Tally = dict[str, Counter[str]]


@dataclass(frozen=True)
class Words:
    """Parallel lists, commonest word first. `usage` holds the letters that flipper._vocabulary reads."""

    keys: list[str]
    usage: list[str]
    features: Any


def gather(tagged: Iterable[Tagged], pipeline: Path, entries: Entries) -> Words:
    tags, frames, lower, capital = _count(tagged)
    vocab = spacy.load(pipeline, exclude=["tok2vec", "tagger", "parser", "ner", "lemmatizer", "senter"]).vocab
    rank = {vocab.strings[key]: n for n, key in enumerate(vocab.vectors.key2row)}
    keys = _choose(lower + capital, rank)
    classes = sorted({synset.lexname() for synset in wordnet.all_synsets()})
    surnames = set(Path(names.FILES["last"]).read_text(encoding="ascii").lower().split()[::4])
    usage, rows = [], []
    for key in keys:
        senses = wordnet.synsets(key) if key.isalpha() else []
        is_lower_case_word = any(
            name.islower() for s in senses for name in s.lemma_names() if name[0] == key[0]
        )
        prefers_lower = rank.get(key, len(rank)) < rank.get(key.capitalize(), len(rank))
        seen = lower[key] + capital[key]
        if seen >= 8:
            common = lower[key] >= (0.1 if is_lower_case_word and prefers_lower else 0.6) * seen
        else:
            common = prefers_lower and (is_lower_case_word or rank[key] < 30_000)
        # Some words nearly always open a sentence (Hello, Alas), so their capital proves nothing.
        common = common or (is_lower_case_word and capital[key] == 0 and entries.names.get(key) is None)
        usage.append(_usage(key, tags[key], senses, common=common and key not in entries.cues["foreign"]))
        usage[-1] += "s" * (key in surnames)
        facts = [key in surnames, common, prefers_lower, np.log1p(seen) / 8, capital[key] / (seen + 1)]
        facts += [2 * (frames[key][frame] / (frames[key].total() + 2)) ** 0.5 for frame in _NOUN_FRAMES]
        facts += [tags[key][tag] / (tags[key].total() + 2) for tag in TAGS]
        facts += [*_wordnet_facts(key, senses, classes), *_lexicon_facts(key, entries)]
        rows.append(
            np.concatenate([_unit(vocab, key), _unit(vocab, key.capitalize()), facts], dtype="float32")
        )
    return Words(keys, usage, _reduced(np.stack(rows), vocab.vectors.shape[1]))


def _count(tagged: Iterable[Tagged]) -> tuple[Tally, Tally, Counter[str], Counter[str]]:
    tags: Tally = defaultdict(Counter)
    frames: Tally = defaultdict(Counter)
    lower: Counter[str] = Counter()
    capital: Counter[str] = Counter()
    for text, tokens in tagged:
        for (at, before), (start, tag), (end, after) in zip(
            *(list(tokens.items())[n:] for n in range(3)), strict=False
        ):
            if tag.pos in ("NN", "NNS") and not after.pos.startswith(("NN", "HYPH")):
                frames[text[start:end].strip()][_frame(text[at:start].strip().lower(), before.pos)] += 1
        for match in re.finditer(r"[A-Za-z]+(?:'[a-z]+)?", text.replace("’", "'")):
            word = match[0]
            if word.islower() or word == "I":
                lower[word.lower()] += 1
                if match.start() in tokens:
                    tags[word.lower()][tokens[match.start()].pos] += 1
            elif _MID_SENTENCE.fullmatch(text, max(0, match.start() - 2), match.start()):
                capital[word.lower()] += 1
    return tags, frames, lower, capital


def _frame(word: str, tag: str) -> str:
    by_word = {"a": "a", "an": "a", "the": "the"}
    by_tag = {"PRP$": "possessive", "IN": "preposition"}
    return by_word.get(word) or by_tag.get(tag) or ("verb" if tag.startswith("VB") else "other")


def _choose(counts: Counter[str], rank: dict[str, int]) -> list[str]:
    """Words of the training text, then the commonest other words that have a vector."""
    seen = [word for word, count in counts.most_common() if count >= 4]
    unseen = [
        word.lower()
        for word, n in rank.items()
        if n < 45_000 or counts[word.lower()] or (word.islower() and word.isalpha() and wordnet.morphy(word))
    ]
    words = [word for word in (*seen, *unseen) if _WORD.fullmatch(word)]
    return list(dict.fromkeys([*STAND_INS, *_MARKS, *words]))[:SIZE]


def _usage(key: str, tags: Counter[str], senses: list[Any], *, common: bool) -> str:
    total = tags.total()
    verbs = sum(sense.pos() == "v" for sense in senses)
    is_function = total >= 20 and sum(tags[tag] for tag in _FUNCTION_TAGS) > total / 2
    in_clauses = (
        sum(tags[tag] for tag in _CLAUSE_TAGS) > 0.35 * total if total >= 4 else verbs > len(senses) / 2
    )
    is_base = any(sense.pos() == "v" and key in sense.lemma_names() for sense in senses)
    is_past = tags["VBD"] + tags["VBN"] > total / 2 if total >= 4 else bool(verbs) and key.endswith("ed")
    is_adverb = tags["RB"] > 0.6 * total if total >= 4 else {sense.pos() for sense in senses} == {"r"}
    flags = {"c": common, "f": is_function, "v": verbs, "p": common and in_clauses}
    flags |= {"b": is_base, "d": is_past, "a": is_adverb}
    return "".join(letter for letter, holds in flags.items() if holds)


def _wordnet_facts(key: str, senses: list[Any], classes: list[str]) -> list[float]:
    weights = Counter[str]()
    frames = [0.0] * _VERB_FRAMES
    for sense in senses:
        lemmas = [lemma for lemma in sense.lemmas() if lemma.name()[:3].lower() == key[:3]]
        weights[sense.lexname()] += 1 + sum(lemma.count() for lemma in lemmas)
        for frame in sense.frame_ids():
            frames[frame] = 1
    bases = [wordnet.morphy(key, pos) if senses else None for pos in "nvar"]
    return [
        *((weights[name] / weights.total()) ** 0.5 if weights else 0 for name in classes),
        *frames,
        *(base is not None for base in bases),
        *(base == key for base in bases),
        *(key.rstrip(">").endswith(ending) for ending in _ENDINGS),
    ]


def _lexicon_facts(key: str, entries: Entries) -> list[float]:
    name, noun = entries.names.get(key), entries.noun(key)
    facts = [1, name.word / 100, name.surname / 100, "place" in name.other] if name else [0, 0, 0, 0]
    facts += [noun is not None, noun is not None and noun.kind == "rank", key in entries.titles]
    return [*facts, *(key in entries.cues[kind] for kind in _CUES)]


def _unit(vocab: Any, word: str) -> Any:
    vector = vocab.get_vector(word)
    return 4 * vector / (np.linalg.norm(vector) + 1e-6)


def _reduced(features: Any, width: int) -> Any:
    """Keep the main components of the lower-case and the capitalised vector, which speeds training up."""
    blocks = []
    for block, count in ((features[:, :width], 192), (features[:, width : 2 * width], 48)):
        centred = block - block[:30_000].mean(0)
        axes = np.linalg.svd(centred[:30_000], full_matrices=False)[2]
        blocks.append(centred @ axes[:count].T)
    return np.concatenate([*blocks, features[:, 2 * width :]], axis=1)
