"""Decides whom each mention of a sentence means."""

from collections.abc import Sequence
from typing import NamedTuple

from flipper._coreference.constraints import binder, excluded, plain_owner
from flipper._coreference.descriptions import link_appositions, link_predicates
from flipper._coreference.detection import find_mentions
from flipper._coreference.discourse import Discourse
from flipper._coreference.features import features
from flipper._coreference.identity import identify
from flipper._coreference.memory import Memory
from flipper._coreference.mention import NAME, NOUN, PRONOUN, SPEAKER, Mention, Referent
from flipper._coreference.name_mentions import SURE
from flipper._coreference.person_names import PersonName
from flipper._coreference.ranker import Ranker
from flipper._coreference.roles import assign_roles
from flipper._coreference.word_classes import word_classes
from flipper._entries import Entries
from flipper._sentence import Sentence

# Beyond the nearest few, a candidate must have been mentioned within so many tokens.
_FEWEST_CANDIDATES, _MOST_CANDIDATES, _REACH = 5, 12, 70
# The probability from which "the girl" is taken for someone already met.
_LEAST_FOR_A_NOUN = 0.33
# "The girl" may be anyone just spoken of. "The waitress" is somebody new, except in news and the like.
_BROAD = ("person", "informal")


class Contest(NamedTuple):
    """A mention that was given to one person and might be another's."""

    mention: Mention
    rival: Referent


class Reading(NamedTuple):
    mentions: list[Mention]
    classes: str
    contests: list[Contest]


class Resolver:
    def __init__(self, wanted: Sequence[PersonName], entries: Entries, ranker: Ranker) -> None:
        self.memory = Memory(wanted)
        self._discourse = Discourse()
        self._entries = entries
        self._ranker = ranker

    def read(self, sentence: Sentence) -> Reading:
        classes = word_classes(sentence)
        mentions = find_mentions(sentence, classes, self._entries, self.memory.expected)
        link_appositions(sentence, classes, mentions)
        assign_roles(sentence, classes, mentions)
        link_predicates(sentence, classes, mentions)
        self._discourse.place(sentence, classes, mentions)
        reading = Reading(mentions, classes, [])
        # Names come first, since a pronoun may look ahead to one: "When she came, Emma sat down".
        for mention in mentions:
            if mention.kind == NAME:
                is_factual = self._discourse.is_factual
                if rival := identify(sentence, mention, self.memory, self._entries, is_factual=is_factual):
                    reading.contests.append(Contest(mention, rival))
        for mention in mentions:
            if mention.describes and mention.describes.kind == NAME:
                _describe(mention)
        # The speaker comes next, since the words spoken are not about them: "She is late," she said.
        speaker = next((m for m in mentions if m.speaks), None)
        if speaker:
            for mention in filter(None, (speaker.owner, speaker)):
                self._resolve(sentence, mention, reading)
            self._discourse.speaker = speaker.referent
        for mention in mentions:
            self._resolve(sentence, mention, reading)
        for mention in mentions:
            if mention.describes:
                _describe(mention)
        self.memory.end_sentence()
        return reading

    def weigh(self, anaphor: Mention, candidates: list[Referent], rows: list[list[str]]) -> list[float]:
        """The probability of each candidate, and last of somebody new. Training listens in here."""
        return self._ranker.probabilities(rows)

    def _resolve(self, sentence: Sentence, mention: Mention, reading: Reading) -> None:
        if mention.referent or mention.describes:
            return
        if mention.kind == PRONOUN:
            self._anaphor(sentence, mention, reading)
        elif mention.kind == NOUN:
            self._noun(sentence, mention, reading)
        elif mention.kind == SPEAKER:
            mention.referent = self._in_conversation(mention)[0]
        else:
            mention.referent = next(
                (m.referent for m in reading.mentions if m.role == "apart" and m.name), None
            )

    def _noun(self, sentence: Sentence, noun: Mention, reading: Reading) -> None:
        is_restricted = sentence.tokens[noun.last + 1] in ("of", "who", "whom", "that", "whose")
        known = self.memory.described(_owner(noun), noun.word) if noun.form not in ("a", "any") else None
        if known and not is_restricted and (noun.form or noun.role == "subject"):
            self.memory.add(noun, known)
        elif (
            noun.form == "the"
            and not is_restricted
            and (noun.noun_kind in _BROAD or self._discourse.is_factual)
        ):
            self._anaphor(sentence, noun, reading)
        else:
            self._introduce(sentence, noun)
        if noun.referent and (_owner(noun), noun.word) not in noun.referent.nouns:
            noun.referent.nouns.append((_owner(noun), noun.word))

    def _anaphor(self, sentence: Sentence, anaphor: Mention, reading: Reading) -> None:
        if bound := binder(anaphor, reading.mentions):
            self.memory.add(anaphor, bound)
            return
        candidates = self._candidates(sentence, anaphor, reading)
        rows = features(anaphor, candidates, reading.mentions, is_factual=self._discourse.is_factual)
        *chances, of_somebody_new = self.weigh(anaphor, candidates, rows)
        owner = plain_owner(anaphor, reading.classes)
        ranked = sorted(
            zip(chances, candidates, strict=True), key=lambda pair: (pair[1] is not owner, -pair[0])
        )
        needed = of_somebody_new if anaphor.kind == PRONOUN else _LEAST_FOR_A_NOUN
        if ranked and (ranked[0][0] >= needed or ranked[0][1] is owner):
            best, winner = ranked.pop(0)
            self.memory.add(anaphor, winner, best)
        else:
            best, winner = of_somebody_new, self._introduce(sentence, anaphor)
        if anaphor.gender != "u":
            rivals = [r for chance, r in ranked if chance >= best * _rival_share(anaphor, winner, r)]
            reading.contests.extend(Contest(anaphor, rival) for rival in rivals)

    def _candidates(self, sentence: Sentence, anaphor: Mention, reading: Reading) -> list[Referent]:
        """The nearest first."""
        # People call neither themselves nor the one whom they answer "she".
        ruled_out = excluded(anaphor, reading.mentions, reading.classes) | {*self._in_conversation(anaphor)}
        fitting = (r for r in reversed(self.memory.recent) if {r.gender, anaphor.gender} != {"f", "m"})
        candidates = [r for r in fitting if r not in ruled_out and r.mentions]
        if anaphor.kind == NOUN and not _is_young(sentence, anaphor):
            # "The old woman" is not the girl.
            candidates = [r for r in candidates if not any(n in sentence.cues["young"] for _, n in r.nouns)]
        distances = {r: min(abs(anaphor.position - m.position) for m in r.mentions) for r in candidates}
        nearest = sorted(candidates, key=distances.__getitem__)[:_MOST_CANDIDATES]
        return [r for n, r in enumerate(nearest) if n < _FEWEST_CANDIDATES or distances[r] <= _REACH]

    def _introduce(self, sentence: Sentence, mention: Mention) -> Referent:
        label = "somebody unnamed" if mention.kind == PRONOUN else f'"{mention.text(sentence)}"'
        evidence = "owned" if mention.form in ("my", "your", "our", "their") else mention.form
        referent = Referent(label, evidence=evidence if mention.kind == NOUN else SURE)
        self.memory.add(mention, referent)
        return referent

    def _in_conversation(self, mention: Mention) -> tuple[Referent | None, Referent | None]:
        """Who utters the mention, and to whom."""
        discourse = self._discourse
        is_uttered = mention.quotation or discourse.is_chat
        return (
            (discourse.speaker, discourse.hearer if discourse.speaker else None)
            if is_uttered
            else (None, None)
        )


def _rival_share(anaphor: Mention, winner: Referent, rival: Referent) -> float:
    """The share of the winner's probability that makes a runner-up worth a note.

    The ranker favours the main character, but a reader also thinks of whoever was mentioned last.
    """

    def latest(referent: Referent) -> int:
        return max((m.position for m in referent.mentions if m.position < anaphor.position), default=-1)

    is_nearer = rival.gender == anaphor.gender and latest(rival) > latest(winner) >= 0
    return 0.04 if is_nearer and anaphor.kind == PRONOUN else 0.25


def _is_young(sentence: Sentence, noun: Mention) -> bool:
    return any(sentence.is_cue(i, "young") for i in range(noun.first, noun.last + 1))


def _owner(noun: Mention) -> object:
    return noun.owner.referent if noun.owner else "the" if noun.form == "a" else noun.form


def _describe(noun: Mention) -> None:
    assert noun.describes is not None
    person = noun.describes.describes or noun.describes
    referent = person.referent
    is_own = noun.owner and noun.owner.referent is referent  # nobody is her own sister
    if referent and {referent.gender, noun.gender} != {"f", "m"} and not is_own:
        noun.referent = referent
        referent.gender = noun.gender if referent.gender == "u" else referent.gender
        referent.evidence = SURE if referent.name else referent.evidence
        if (_owner(noun), noun.word) not in referent.nouns:
            referent.nouns.append((_owner(noun), noun.word))
