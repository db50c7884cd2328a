"""Examples for "does this gendered word refer to a person?"."""

import random
from collections import defaultdict
from collections.abc import Iterable

from flipper._entries import Entries, Site
from flipper._questions import noun_evidence, topics, window
from flipper._runs import previous_in_run, run_from
from flipper._sentence import Sentence
from flipper._spelling import cased_like
from training.model import written
from training.model.examples import Example, as_chat, read
from training.model.teacher import THINGS, Tag, Tagged

# So that "man" and "mother" do not drown the rarer words.
_MOST_OF_A_WORD = 2500


def written_nouns(entries: Entries, rng: random.Random, *, held_out: bool) -> list[Example]:
    found = []
    for sentence, i, flips in written.marked("nouns", entries, held_out=held_out):
        site = sentence.sites[i]
        if not site or not (site.noun or site.title):
            continue
        example = _example(sentence, i, site, flips=flips)
        found.append(example)
        if held_out:
            continue
        if site.noun and flips and site.noun.opposite.isalpha():
            # What is said of a king can be said of a queen.
            found.append(example.about(cased_like(sentence.tokens[i], site.noun.opposite) + site.clitics))
        if (sentence.tokens[i].islower() or i == 0) and rng.random() < 0.4:
            found.append(as_chat(example, rng))
    return found


def silver_nouns(tagged: Iterable[Tagged], entries: Entries, rng: random.Random) -> list[Example]:
    by_word = defaultdict(list)
    for text, tags in tagged:
        sentence = read(text, entries)
        for i, site in enumerate(sentence.sites):
            if site and (site.noun or site.key == "miss") and (tag := tags.get(sentence.start(i))):
                following = tags.get(sentence.start(i + 1))
                flips = _silver_label(sentence, i, site, tag, following.pos if following else "")
                if flips is not None and not (site.phrases and site.phrases.match(sentence.tokens, i)):
                    by_word[sentence.tokens[i]].append(_example(sentence, i, site, flips=flips))
    return [e for found in by_word.values() for e in rng.sample(found, min(len(found), _MOST_OF_A_WORD))]


def _silver_label(sentence: Sentence, i: int, site: Site, tag: Tag, following: str) -> bool | None:
    """The teacher's answer, in the cases where it is seldom wrong."""
    noun = site.noun
    if tag.pos.startswith("VB"):
        return False if sentence.tokens[i].islower() and (not noun or "verb" in noun.senses) else None
    if not noun or not tag.pos.startswith(("NN", "JJ")) or topics(sentence, noun):
        return None
    if sentence.tokens[i].islower():
        # A tag does not tell the host of a party from the host of a parasite, or a count from a tally.
        is_open = (
            "device" in noun.senses
            or "plant" in noun.senses
            or (noun.kind == "rank" and "verb" in noun.senses)
        )
        return None if is_open or (following in ("NN", "NNS") and not site.clitics) else True
    if "deity" in noun.senses and len(run_from(sentence, i)) == 1 and noun.kind != "kinship":
        return None
    previous = previous_in_run(sentence, i)
    if previous is not None and not sentence.is_initial(previous):
        is_modified = sentence.is_cue(previous, "modifier") or sentence.is_cue(previous, "honorific")
        return False if tag.entity in THINGS and not is_modified else None
    return True if tag.entity in ("", "PERSON") else None


def _example(sentence: Sentence, i: int, site: Site, *, flips: bool) -> Example:
    run = run_from(sentence, i) if sentence.tokens[i][0].isupper() else [i]
    suggested = topics(sentence, site.noun) if site.noun else []
    return Example(window(sentence, i), flips, noun_evidence(sentence, run, site.noun, suggested))
