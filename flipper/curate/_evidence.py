"""Weighs what the sources say of one word: its gender, and its counterpart."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from flipper._entries import Entries
from flipper._pairing import OTHER
from flipper._vocabulary import load_vocabulary
from flipper.curate._morphology import shape_of
from flipper.curate._vectors import Vectors
from flipper.curate._wordhoard import Related
from flipper.curate._wordnet import WordNet

# Most everyday words have a cosine above 0.2 to both pronouns. Gendered ones are much nearer to one.
_CLEAR_MARGIN = 0.1


class Counterpart(NamedTuple):
    word: str = ""
    neutral: str = ""
    reason: str = "no counterpart found"
    is_sure: bool = False
    is_mutual: bool = False


@dataclass(frozen=True)
class Evidence:
    entries: Entries
    wordnet: WordNet | None
    vectors: Vectors | None
    related: Mapping[str, Related]

    def genders(self, word: str, *, is_asked: bool) -> Iterator[tuple[str, str]]:
        """Each source's verdict with its reason, the most reliable first. A word that the user names is
        given the benefit of weak ones."""
        sense = self.wordnet.sense(word) if self.wordnet else None
        if sense and (sense.is_main or is_asked):
            yield sense.gender, f"wordnet: {sense.gloss}"
        if shape := shape_of(word, self.wordnet):
            yield shape.gender, f"morphology: {shape.affix}"
        for asked, (synonyms, antonyms) in self.related.items():
            alike = synonyms if word == asked else [asked] if word in synonyms else []
            unlike = antonyms if word == asked else []
            genders = {*self._known(alike).values(), *(OTHER[g] for g in self._known(unlike).values())}
            if len(genders) == 1:
                yield (
                    genders.pop(),
                    f"wordhoard: related to {', '.join(list(self._known([*alike, *unlike]))[:3])}",
                )
        if self.vectors and (leaning := self.vectors.leaning(word)):
            is_a_thing = self.wordnet and self.wordnet.knows(word) and not self.wordnet.is_person(word)
            is_no_noun = load_vocabulary().makes_a_clause(word) or load_vocabulary().is_function_word(word)
            if is_asked or (leaning.margin >= _CLEAR_MARGIN and not is_a_thing and not is_no_noun):
                yield leaning.gender, f"vectors: {leaning}"

    def counterpart(self, word: str, gender: str) -> Counterpart:
        found = [each for each in self._counterparts(word, gender) if each.word.replace(" ", "").isalpha()]
        usable = [
            each for each in found if each.word != word and self._known([each.word]).get(each.word) != gender
        ]
        return next((each for each in usable if each.is_sure), usable[0] if usable else Counterpart())

    def _counterparts(self, word: str, gender: str) -> Iterator[Counterpart]:
        shape = shape_of(word, self.wordnet)
        if shape and shape.gender == gender:
            # A suffix is dropped one way only, since the plain word has no gender: authoress → author.
            yield Counterpart(
                shape.opposite, shape.neutral, "by its shape", True, shape.opposite != shape.neutral
            )
        if self.wordnet:
            for antonym in self.wordnet.antonyms(word):
                yield Counterpart(antonym, "", "WordNet's antonym", True, True)
        if self.vectors and (answer := self.vectors.counterpart(word, gender)):
            is_mutual = self._is_mutual(word, gender)
            yield Counterpart(answer, "", "by analogy" + ", both ways" * is_mutual, is_mutual, is_mutual)
        synonyms, antonyms = self.related.get(word, ([], []))
        for antonym in sorted(antonyms, key=lambda antonym: antonym not in self.entries.nouns):
            yield Counterpart(antonym, "", "wordhoard's antonym", antonym in self.entries.nouns)
        synonyms = [
            *synonyms,
            *(asked for asked, related in self.related.items() if word in related.synonyms),
        ]
        for synonym in synonyms + (self.wordnet.synonyms(word) if self.wordnet else []):
            if (noun := self.entries.noun(synonym)) and noun.gender == gender:
                yield Counterpart(noun.opposite, noun.neutral, f"as for its synonym {synonym}")

    def _is_mutual(self, word: str, gender: str) -> bool:
        """Whether the analogy leads to a word that leans the other way, and from there back again."""
        assert self.vectors is not None
        if not (own := self.vectors.leaning(word)) or own.margin < _CLEAR_MARGIN:
            return False
        answer = self.vectors.counterpart(word, gender)
        leaning = self.vectors.leaning(answer)
        if not leaning or leaning.gender == gender or leaning.margin < _CLEAR_MARGIN:
            return False
        return self.vectors.counterpart(answer, leaning.gender) == word

    def _known(self, words: Iterable[str]) -> dict[str, str]:
        return {word: noun.gender for word in words if (noun := self.entries.noun(word))}
