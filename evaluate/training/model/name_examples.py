"""Examples for "is this word a person's first name?".

Text is short of hard cases, so most are made: the surroundings of an easy word (Elizabeth, London, July,
"Take the...") are given a hard one (Grace, Florence, April, "Mark the...").
"""

import random
from collections.abc import Iterable, Iterator

from nltk.corpus import wordnet

from flipper._entries import Entries
from flipper._name_table import Name
from flipper._questions import name_evidence, window
from flipper._runs import is_capitalised, previous_in_run, run_from
from flipper._sentence import Sentence
from flipper._spelling import name_key, split_clitics
from flipper._vocabulary import load_vocabulary
from training.model import written
from training.model.examples import Example, as_chat, read
from training.model.teacher import THINGS, Tag, Tagged

_MONTHS = {"January", "February", "July", "September", "October", "November", "December"}


class Substitutes:
    """Draws names of a kind, the commoner ones more often."""

    def __init__(self, entries: Entries, rng: random.Random) -> None:
        names = [name for name in entries.names if name.frequency >= 30]
        words = [name for name in names if name.word >= 20]
        kinds = {use: [name for name in names if use in name.other] for use in ("place", "month")}
        kinds |= {pos: [name for name in words if wordnet.synsets(name.key, pos)] for pos in "nva"}
        kinds["hard"] = [name for name in names if (name.word >= 20 or name.other) and name.surname < 60]
        kinds["any"] = list(entries.names)
        self._pools = {
            kind: rng.choices(pool, [(1 + name.frequency) ** 0.5 for name in pool], k=20_000)
            for kind, pool in kinds.items()
        }
        self.rng = rng

    def draw(self, kind: str, like: Name | None = None) -> Name:
        """A person's substitute takes the gender of `like`, which the pronouns nearby have."""
        name = self.rng.choice(self._pools[kind])
        return name._replace(gender=like.gender) if like else name


def written_names(entries: Entries, substitutes: Substitutes, *, held_out: bool) -> list[Example]:
    found = []
    for sentence, i, flips in written.marked("names", entries, held_out=held_out):
        site = sentence.sites[i]
        if not site or not site.name:
            continue
        found.append(_example(sentence, i, site.name, flips=flips))
        if held_out:
            continue
        if flips:
            found.append(_example(sentence, i, substitutes.draw("hard", site.name), flips=True))
        elif site.name.other in ("place", "month"):
            found.append(_example(sentence, i, substitutes.draw(site.name.other), flips=False))
        if substitutes.rng.random() < 0.3:
            found.append(_in_chat(_example(sentence, i, site.name, flips=flips), substitutes.rng))
    return found


def silver_names(tagged: Iterable[Tagged], entries: Entries, substitutes: Substitutes) -> list[Example]:
    found = []
    for text, tags in tagged:
        sentence = read(text, entries)
        for i, token in enumerate(sentence.tokens):
            site = sentence.sites[i]
            if site and site.phrases and site.phrases.match(sentence.tokens, i):
                continue
            if is_capitalised(sentence, i) and not token.isupper() and (tag := tags.get(sentence.start(i))):
                following = tags.get(sentence.start(i + 1))
                for name, flips in _labelled(
                    sentence, i, tag, following.pos if following else "", substitutes
                ):
                    found.append(_example(sentence, i, name, flips=flips))
                    if substitutes.rng.random() < 0.05:
                        found.append(_in_chat(found[-1], substitutes.rng))
            elif site and site.name and site.name.word and token.islower() and substitutes.rng.random() < 0.2:
                found.append(_in_chat(_example(sentence, i, site.name, flips=False), substitutes.rng))
    return found


def _labelled(
    sentence: Sentence, i: int, tag: Tag, following: str, substitutes: Substitutes
) -> Iterator[tuple[Name, bool]]:
    """Names to put at token `i`, each with its label there."""
    site, token, chance = sentence.sites[i], sentence.tokens[i], substitutes.rng.random()
    is_alone = len(run_from(sentence, i)) == 1 and previous_in_run(sentence, i) is None
    if site and site.name and not site.noun:
        flips = _own_label(sentence, i, site.name, tag, is_alone=is_alone)
        if flips is not None:
            yield site.name, flips
        if flips and chance < 0.5:
            yield substitutes.draw("hard" if is_alone or chance < 0.35 else "any", site.name), True
    elif site:
        return
    elif token in _MONTHS:
        yield substitutes.draw("month"), False
    elif not load_vocabulary().is_common(token):
        if tag.entity == "GPE" and is_alone and chance < 0.35 and _follows_a_place_word(sentence, i):
            yield substitutes.draw("place"), False
        if chance > 0.85 and tag.entity and sentence.start(i) == tag.entity_start:
            stem = split_clitics(token)[0]
            yield Name(name_key(stem), stem), tag.entity == "PERSON" and previous_in_run(sentence, i) is None
    elif i == 0 and is_alone and not load_vocabulary().is_function_word(token):
        if tag.pos == "VB" and following in ("DT", "PRP", "PRP$", "RP", "NN", "NNS", "JJ"):
            yield substitutes.draw("v"), False
        elif tag.pos in ("NN", "JJ") and following in ("NN", "NNS") and chance < 0.4:
            yield substitutes.draw("n" if tag.pos == "NN" else "a"), False


def _own_label(sentence: Sentence, i: int, name: Name, tag: Tag, *, is_alone: bool) -> bool | None:
    """The teacher's answer, in the cases where it is seldom wrong."""
    starts_entity = sentence.start(i) == tag.entity_start
    previous = previous_in_run(sentence, i)
    follows_article = sentence.tokens[i - 1].lower() in ("the", "a", "an")
    if is_alone and not (name.word or name.other or follows_article) and name.surname < 15:
        return True if tag.entity == "PERSON" or name.frequency >= 300 else None
    if tag.entity == "PERSON" and is_alone:
        return False if name.surname >= 70 else True if name.surname < 30 and name.word < 90 else None
    if tag.entity == "PERSON":
        is_last = len(run_from(sentence, i)) == 1
        is_surname = is_last and previous is not None and not sentence.is_initial(previous)
        if starts_entity:
            return None if is_last else True
        return False if is_surname and not sentence.is_cue(i - 1, "honorific") and name.surname else None
    if (tag.entity in ("GPE", "LOC") and "place" in name.other) or (
        tag.entity == "DATE" and "month" in name.other
    ):
        return False
    if tag.entity in THINGS and not is_alone and (follows_article or previous is not None):
        return False if len(run_from(sentence, i)) != 2 or follows_article else None
    return False if name.word >= 20 and not tag.entity and not tag.pos.startswith("NNP") else None


def _follows_a_place_word(sentence: Sentence, i: int) -> bool:
    """Elsewhere a place and a person look alike ("France said"), and the name's own habits must decide."""
    return sentence.tokens[i - 1].lower() in (
        "in",
        "to",
        "from",
        "at",
        "near",
        "of",
        "the",
        "across",
        "outside",
        ",",
    )


def _example(sentence: Sentence, i: int, name: Name, *, flips: bool) -> Example:
    evidence = name_evidence(sentence, run_from(sentence, i), name)
    return Example(window(sentence, i), flips, evidence).about(
        name.spelling + split_clitics(sentence.tokens[i])[1]
    )


def _in_chat(example: Example, rng: random.Random) -> Example:
    """Without capitals there are no runs, so the evidence about them goes too."""
    evidence = list(example.evidence)
    evidence[1:3] = evidence[5:7] = 0, 0
    evidence[-5:-2] = 0, 0, 0
    return Example(as_chat(example, rng).window, example.label, evidence)
