"""Finds the "they" that clearly means one chosen person.

Nothing in the word tells one person from several, so this asks that no other reading be in sight.
"""

import re
from collections.abc import Iterator

from flipper._coreference import word_classes as wc
from flipper._coreference.mention import HEARER, NAME, NOUN, SPEAKER, Mention, Referent
from flipper._coreference.name_mentions import UNLIKELY, WORD
from flipper._coreference.resolver import Reading
from flipper._sentence import Sentence
from flipper._spelling import split_clitics
from flipper._vocabulary import load_vocabulary

_FORMS = frozenset(["they", "them", "their", "theirs", "themself", "themselves", "theyre"])
_ONLY_OF_SEVERAL = frozenset(["both", "all", "each", "together"])
_ANYONE = frozenset(
    ["someone", "somebody", "anyone", "anybody", "everyone", "everybody", "nobody", "whoever"]
)
# How many sentences a person or a rival stays in sight.
_REACH = 2
_THINGS, _PERSON, _GROUP = "things", "person", "group"


class SingularThey:
    def __init__(self) -> None:
        self._number = 0
        self._person: Referent | None = None
        self._seen = 0
        """The sentence that last spoke of that person."""
        self._is_settled = False
        """Whether a "they" has been taken to mean them already."""
        self._rivals: dict[str, tuple[int, int, str]] = {}
        """By kind: the sentence and token of the latest, and its words."""

    def chosen(self, sentence: Sentence, reading: Reading) -> Iterator[int]:
        self._number += 1
        starts = {mention.start: mention for mention in reading.mentions}
        subject = None
        """Where the person was the subject of the clause at hand."""
        for i, token in enumerate(sentence.tokens[:-2]):
            word = split_clitics(token)[0].lower()
            if mention := starts.get(i):
                self._meet(sentence, mention)
                if mention.role == "subject":
                    subject = i if mention.referent is self._person and not mention.is_listed else None
            elif word in _FORMS:
                is_clear = self._judge(sentence, reading, i, word, subject)
                if is_clear:
                    yield i
                if word == "they":
                    subject = i if is_clear else None
            elif kind := _plural_kind(sentence, reading.classes, i):
                self._rivals[kind] = self._number, i, f'"{token}"'

    def _meet(self, sentence: Sentence, mention: Mention) -> None:
        referent = mention.referent
        if mention.describes or mention.kind in (SPEAKER, HEARER) or not referent:
            return
        if referent.is_chosen:
            if self._person and referent is not self._person:
                self._rivals[_PERSON] = self._seen, -1, self._person.label
                self._is_settled = False
            self._person, self._seen = referent, self._number
            is_joined = mention.role == "subject" and sentence.tokens[mention.last + 1] in ("and", "&")
            if mention.is_listed or is_joined:
                self._rivals[_GROUP] = self._number, mention.start, f"{referent.label} with somebody else"
        elif mention.kind != NAME or not (referent.evidence in (WORD, UNLIKELY) or mention.link == "in"):
            self._rivals[_PERSON] = self._number, mention.start, f"{referent.label}, alone or with them"

    def _judge(self, sentence: Sentence, reading: Reading, i: int, word: str, subject: int | None) -> bool:
        if self._number - self._seen > _REACH or not self._person:
            self._look_ahead(reading, i)
        person = self._person
        if not person or self._number - self._seen > _REACH or person.called:
            return False
        # "Alex saw them" is not Alex.
        if (
            word == "them"
            and subject is not None
            and re.fullmatch("U*[XBA]*[VG]T?", reading.classes[subject + 1 : i])
        ):
            return False
        if rival := self._rival(sentence, reading, i, word, subject):
            sentence.note(i, i, "competing", f"may mean {person.label} or {rival}; left as it is")
            return False
        self._seen, self._is_settled = self._number, True
        return True

    def _look_ahead(self, reading: Reading, i: int) -> None:
        """ "When they got home, Alex slept"."""
        main = next((m for m in reading.mentions if m.role == "subject" and m.start > i), None)
        is_fronted = main and main.link == "," and reading.classes[0] in (wc.SUBORDINATOR, wc.PREPOSITION)
        if is_fronted and main and main.referent and main.referent.is_chosen and not main.is_listed:
            self._is_settled = self._is_settled and self._person is main.referent
            self._person, self._seen = main.referent, self._number

    def _rival(self, sentence: Sentence, reading: Reading, i: int, word: str, subject: int | None) -> str:
        after = [token.lower() for token in sentence.tokens[i + 1 : i + 5]]
        says_several = not _ONLY_OF_SEVERAL.isdisjoint(after[:2]) and after[:2] != ["all", "the"]
        if (
            (word in ("they", "them") and says_several)
            or "together" in after
            or sentence.tokens[i - 1] == "between"
        ):
            self._rivals[_GROUP] = self._number, i, "several people"
            return "several people"
        rivals = {kind: rival for kind, rival in self._rivals.items() if self._number - rival[0] < _REACH}
        if word == "themself" or (word == "they" and _is_said_to_be_one(reading, i)):
            return ""
        if subject is not None and word != "them":
            # Within the person's own clause, only what has come since competes: "Alex packed their bags".
            rivals = {kind: rival for kind, rival in rivals.items() if rival[:2] > (self._number, subject)}
            if word == "themselves":
                return ""
        agent = next((m for m in reversed(reading.mentions) if m.role == "subject" and m.start < i), None)
        if word == "them" and agent and rivals.get(_PERSON, ())[:2] == (self._number, agent.start):
            del rivals[_PERSON]  # "Their mother visits them" leaves the mother out
        verb = next((j for j in range(i + 1, i + 4) if reading.classes[j : j + 1] not in "AXB"), i)
        reports = word == "they" and sentence.is_cue(verb, "speech")
        if reports or (word == "they" and sentence.is_cue(verb, "human-verb")):
            rivals.pop(_THINGS, None)  # bags do not think
        if self._is_settled and (reports or (word == "their" and subject is not None)):
            rivals.pop(_PERSON, None)
        return max(rivals.values())[2] if rivals else ""


def _is_said_to_be_one(reading: Reading, i: int) -> bool:
    """ "They are my sister", "they're a nurse"."""
    noun = next((m for m in reading.mentions if m.kind == NOUN and m.first > i), None)
    if not noun or noun.is_listed or noun.is_possessive or not noun.form:
        return False
    return bool(re.fullmatch("A?B?A?", reading.classes[i + 1 : noun.first]))


def _plural_kind(sentence: Sentence, classes: str, i: int) -> str:
    word, site = split_clitics(sentence.tokens[i])[0].lower(), sentence.sites[i]
    if word in sentence.cues["group"] or word in _ANYONE or (site and site.noun and site.noun.is_plural):
        return _GROUP
    if not word.endswith("s") or word.endswith(("ss", "us", "is")) or classes[i] not in "NU":
        return ""
    if word[:-1] in sentence.cues["person"]:
        return _GROUP
    vocabulary = load_vocabulary()
    is_plural = any(stem in vocabulary for stem in (word[:-1], word[:-2], f"{word[:-3]}y") if len(stem) > 2)
    return (
        _THINGS
        if is_plural and not sentence.is_cue(i, "time") and not vocabulary.is_function_word(word)
        else ""
    )
