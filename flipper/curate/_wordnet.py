"""WordNet's gendered nouns for people, found by hypernym and by gloss."""

import os
import re
from functools import cache, cached_property
from typing import Any, NamedTuple

from flipper._errors import FlipperError
from flipper._overlay_rows import GENDERS
from flipper._tables import Memo, read_columns

_ROOTS = {"female.n.02": "f", "male.n.02": "m"}
_PEOPLE = "noun.person"


class Sense(NamedTuple):
    gender: str
    gloss: str
    is_main: bool
    """Whether this is the word's commonest sense. "Dish" is a woman only in its fourth."""


class WordNet:
    def __init__(self, reader: Any) -> None:
        self._reader = reader
        words, meanings = read_columns(os.path.dirname(__file__), "glosses.tsv", "word", "means")
        self._signs = dict(zip(words, meanings, strict=True))
        roots = {gender: reader.synset(name) for name, gender in _ROOTS.items()}
        self._kinds = {gender: {root, *root.closure(_hyponyms)} for gender, root in roots.items()}
        self._genders: Memo[Any, str] = Memo(self._gender_of)

    def singular(self, word: str) -> str:
        """The noun that WordNet lists for a form, or nothing."""
        found = self._reader.morphy(word.replace(" ", "_"), "n") or ""
        return found.replace("_", " ")

    def knows(self, word: str) -> bool:
        return self._reader.morphy(word) is not None

    def is_person(self, word: str) -> bool:
        """Whether any sense of the word is a kind of person."""
        return any(_is_a_kind_of_person(lemma.synset()) for lemma in self._lemmas(self.singular(word)))

    def sense(self, word: str) -> Sense | None:
        """The word's first sense as a person of one gender."""
        lemmas = self._lemmas(self.singular(word))
        for lemma in lemmas:
            if gender := self._genders[lemma.synset()]:
                # Senses that WordNet's corpus never saw come in no order, so being first proves nothing.
                others = self._reader.lemmas(lemma.name())
                counts = [other.count() for other in others if other.synset().lexname() != _PEOPLE]
                is_main = lemma is lemmas[0] and lemma.count() > max(counts, default=-1)
                return Sense(gender, lemma.synset().definition(), is_main)
        return None

    def antonyms(self, word: str) -> list[str]:
        people = (lemma for lemma in self._lemmas(word) if _is_a_kind_of_person(lemma.synset()))
        return [other.name().lower().replace("_", " ") for lemma in people for other in lemma.antonyms()]

    def synonyms(self, word: str) -> list[str]:
        gendered = (lemma.synset() for lemma in self._lemmas(word) if self._genders[lemma.synset()])
        return [name.lower().replace("_", " ") for synset in gendered for name in synset.lemma_names()]

    @cached_property
    def people(self) -> dict[str, bool]:
        """Every noun for a kind of person, and whether some sense of it has a gender."""
        nouns: dict[str, bool] = {}
        for synset in self._reader.synset("person.n.01").closure(_hyponyms):
            for name in synset.lemma_names():
                noun = name.lower().replace("_", " ")
                nouns[noun] = nouns.get(noun) or bool(self._genders[synset])
        return nouns

    def _lemmas(self, word: str) -> list[Any]:
        """Its senses as a noun, commonest first. Those with a capital count only if there is no other."""
        lemmas = self._reader.lemmas(word.replace(" ", "_"), "n") if word else []
        return [lemma for lemma in lemmas if lemma.name().islower()] or list(lemmas)

    def _gender_of(self, synset: Any) -> str:
        if not _is_a_kind_of_person(synset):
            return ""
        if own := self._gender_in(synset.definition()):
            return own
        genders = {gender for gender, kinds in self._kinds.items() if synset in kinds}
        # A gloss's "man" may mean anybody (a sailor is one), so only its "woman" is handed down.
        genders |= {"f"}.intersection(self._genders[parent] for parent in synset.hypernyms())
        return genders.pop() if len(genders) == 1 else ""

    def _gender_in(self, gloss: str) -> str:
        """The head of a gloss tells: "a woman who sews", but not "someone who sews for a woman"."""
        genders = set()
        for word in re.findall(r"[\w'-]+", re.sub(r"\(.*?\)", "", gloss).partition(";")[0]):
            if self._signs.get(word) == "end":
                break
            genders.add(self._signs.get(word, ""))
        genders.discard("")
        return genders.pop() if len(genders) == 1 else ""


def _hyponyms(synset: Any) -> Any:
    return synset.hyponyms()


def _is_a_kind_of_person(synset: Any) -> bool:
    return synset.lexname() == _PEOPLE and not synset.instance_hypernyms()


@cache
def load_wordnet() -> WordNet:
    try:
        from nltk.corpus import wordnet
    except ImportError as error:
        raise FlipperError(
            f"cannot import NLTK ({error}); run: pip install 'gender-flipper[curate]'"
        ) from error
    command = "python -m nltk.downloader wordnet omw-1.4"
    try:
        wordnet.ensure_loaded()
    except LookupError as error:
        raise FlipperError(f"NLTK's WordNet data is missing; run: {command}") from error
    except (OSError, ValueError) as error:
        cause = " ".join(str(error).split())[:300]
        raise FlipperError(f"cannot read NLTK's WordNet ({cause}); delete it and run: {command}") from error
    return WordNet(wordnet)


def wordnet_if(wanted: bool | None) -> WordNet | None:
    """None asks for it where it is installed."""
    try:
        return None if wanted is False else load_wordnet()
    except FlipperError:
        if wanted:
            raise
        return None


def wordnet_nouns(*, any_sense: bool = False) -> dict[str, str]:
    """WordNet's nouns that mainly, or in any sense, mean a person of one gender: "female" or "male"."""
    wordnet = load_wordnet()
    senses = (
        (noun, wordnet.sense(noun)) for noun, has_gender in sorted(wordnet.people.items()) if has_gender
    )
    return {noun: GENDERS[sense.gender] for noun, sense in senses if sense and (sense.is_main or any_sense)}
