"""Decides whom each mention of a sentence means."""

from collections.abc import Sequence
from typing import NamedTuple

from flipper._coreference.constraints import binder, excluded
from flipper._coreference.descriptions import link_appositions, link_predicates
from flipper._coreference.detection import find_mentions
from flipper._coreference.discourse import Discourse
from flipper._coreference.features import features
from flipper._coreference.memory import Memory
from flipper._coreference.mention import NAME, NOUN, PRONOUN, SPEAKER, Mention, Referent
from flipper._coreference.name_mentions import SURE
from flipper._coreference.person_names import PersonName
from flipper._coreference.ranker import Ranker
from flipper._coreference.roles import assign_roles
from flipper._coreference.word_classes import word_classes
from flipper._entries import Entries
from flipper._sentence import Sentence
from flipper._spelling import split_clitics

_MOST_CANDIDATES = 12
# A runner-up with this share of the winner's probability is a real rival.
_RIVAL = 0.2
# Flipping "the girl" wrongly changes somebody else, so a noun asks for more than a best guess.
_NOUN_THRESHOLD = 0.45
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
                self._name(sentence, mention, reading)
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

    def _name(self, sentence: Sentence, mention: Mention, reading: Reading) -> None:
        assert mention.name is not None
        bearers = self.memory.bearers(mention.name)
        elder = next((r for r in self.memory.bearers(_surname(mention.name)) if _is_kin(mention, r)), None)
        if elder in bearers:
            self.memory.part(elder, mention.name)
            bearers.remove(elder)
        label = _label(sentence, mention)
        referent = bearers[0] if bearers else Referent(label, evidence=mention.form, is_namesake=bool(elder))
        if len(bearers) > 1 and len(mention.name.words) == 1:
            reading.contests.append(Contest(mention, bearers[1]))
        if referent.name and len(mention.name.words) >= len(referent.name.words):
            referent.label = label
        referent.is_named_in_full = referent.is_named_in_full or len(mention.name.words) > 1
        if len(mention.name.words) == 1 and not mention.name.title:
            referent.leaning = self._entries.names[mention.name.words[0]].gender
        if mention.name.title and ("the", mention.name.title) not in referent.nouns:
            referent.nouns.append(("the", mention.name.title))  # King Henry is "the king"
        self.memory.name(mention, referent)
        self.memory.add(mention, referent)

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
        # People call neither themselves nor the one whom they answer "she".
        ruled_out = excluded(anaphor, reading.mentions, reading.classes) | {*self._in_conversation(anaphor)}
        fitting = (r for r in reversed(self.memory.recent) if {r.gender, anaphor.gender} != {"f", "m"})
        candidates = [r for r in fitting if r not in ruled_out and r.mentions]
        candidates.sort(key=lambda r: min(abs(anaphor.position - m.position) for m in r.mentions))
        del candidates[_MOST_CANDIDATES:]
        chances = self.weigh(
            anaphor,
            candidates,
            features(anaphor, candidates, reading.mentions, is_factual=self._discourse.is_factual),
        )
        best, *others = sorted(range(len(chances)), key=lambda n: -chances[n])
        if best == len(candidates) or (anaphor.kind == NOUN and chances[best] < _NOUN_THRESHOLD):
            self._introduce(sentence, anaphor)
            rivals = [n for n in (best, *others) if n < len(candidates)]
        else:
            self.memory.add(anaphor, candidates[best], chances[best])
            rivals = [n for n in others if n < len(candidates)]
        if anaphor.gender != "u":
            least = _RIVAL * chances[best] if anaphor.kind == PRONOUN else _NOUN_THRESHOLD / 2
            close = [candidates[n] for n in rivals if chances[n] >= least]
            reading.contests.extend(Contest(anaphor, rival) for rival in close)

    def _introduce(self, sentence: Sentence, mention: Mention) -> None:
        label = "somebody unnamed" if mention.kind == PRONOUN else f'"{_label(sentence, mention)}"'
        evidence = "owned" if mention.form in ("my", "your", "our", "their") else mention.form
        self.memory.add(mention, Referent(label, evidence=evidence if mention.kind == NOUN else SURE))

    def _in_conversation(self, mention: Mention) -> tuple[Referent | None, Referent | None]:
        """Who utters the mention, and to whom."""
        discourse = self._discourse
        is_uttered = mention.quotation or discourse.is_chat
        return (
            (discourse.speaker, discourse.hearer if discourse.speaker else None)
            if is_uttered
            else (None, None)
        )


def _surname(name: PersonName) -> PersonName:
    return PersonName(name.words[-1:])


def _is_kin(mention: Mention, referent: Referent) -> bool:
    """Whether a full name is a relative's: "Betts was born to Thomas Betts", "Betts ... her sister Ethel Betts"."""
    assert mention.name is not None
    names = [m for m in referent.mentions if m.name]
    if len(mention.name.words) == 1 or referent.is_named_in_full or not names:
        return False
    is_bare = all(m.name and m.name.words == mention.name.words[-1:] and not m.name.title for m in names)
    is_introduced = mention.first < mention.start or mention.is_listed or mention.link in ("of", "to")
    return is_bare and (is_introduced or mention.role == "apart" or names[-1].sentence == mention.sentence)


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


def _label(sentence: Sentence, mention: Mention) -> str:
    first = mention.first if mention.kind == NOUN else mention.start
    text = "".join(sentence.parts[2 * first + 1 : 2 * mention.last + 2])
    return split_clitics(" ".join(text.split())[:80])[0]
