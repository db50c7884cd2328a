"""Finds names, with their titles, and grades the evidence that each is a person's."""

from collections.abc import Container

from flipper import _embedded
from flipper._coreference import word_classes as wc
from flipper._coreference.mention import NAME, Mention
from flipper._coreference.person_names import is_title, person_name, title_gender
from flipper._entries import LONGEST_WORD, Entries
from flipper._name_table import Name
from flipper._runs import head_of, run_from
from flipper._sentence import Sentence
from flipper._spelling import name_key, split_clitics
from flipper._vocabulary import load_vocabulary

GRADES = SURE, LIKELY, ACTIVE, UNKNOWN, WORD, UNLIKELY = (
    "sure",
    "likely",
    "active",
    "unknown",
    "word",
    "unlikely",
)
# A name that the caller gave or the text has used takes less to see, by this much in log-odds.
_EXPECTED = 2.5
# The share of a name's uses that are as an ordinary word, in per cent.
_SELDOM_A_WORD = 5


class NameFinder:
    """`expected` holds the words of the names that are known to be people's."""

    def __init__(self, sentence: Sentence, classes: str, entries: Entries, expected: Container[str]) -> None:
        self._sentence, self._classes, self._entries, self._expected = sentence, classes, entries, expected

    def at(self, i: int) -> tuple[Mention | None, int]:
        """The name in the run of capitals that starts at token `i`, and the token to go on from."""
        run = self._cut(run_from(self._sentence, i))
        if self._sentence.is_hyphen(run[-1] + 1) and self._key(run[-1] + 2) in self._expected:
            run.append(run[-1] + 2)  # Ji-woo
        keys = [self._key(j) for j in run]
        at, title = 0, ""
        for n, key in enumerate(keys[:-1]):
            if is_title(key, self._entries) and not self._sentence.is_cue(run[n + 1], "suffix"):
                at, title = n + 1, key if title_gender(title, self._entries) in (None, "u") else title
        start = run[keys.index(title)] if title else None
        while not title and at < len(run) - 1 and self._is_modifier(run[at:], keys[at]):
            at += 1
        evidence = self._evidence(run[at:], keys[at:], has_title=bool(title))
        if not evidence:
            is_word = self._sentence.is_initial(i) and not head_of(self._sentence, run)
            return None, i + 1 if is_word or self._is_noun(run[-1]) else run[-1] + 1
        name = person_name(keys[at:], title, self._entries)
        start = run[at] if start is None else start
        return Mention(NAME, i, start, run[-1], name.gender, form=evidence, name=name), run[-1] + 1

    def without_capital(self, i: int) -> Mention | None:
        """People type names in lower case in chats: "tell emma im late", "ask ms patel"."""
        sentence, vocabulary = self._sentence, load_vocabulary()
        site, title = sentence.sites[i], ""
        start = i
        if site and site.title and site.title.is_abbreviation:
            title, i = site.key, i + 1 + (sentence.tokens[i + 1] == ".")
            site = sentence.sites[i]
        key = self._key(i)
        is_expected = key in self._expected
        if (
            not (title or is_expected or (site and site.name and site.name.word <= _SELDOM_A_WORD))
            or not key.isalpha()
        ):
            return None
        if vocabulary.is_common(key) or not (title or is_expected):
            if not (site and site.name) or sentence.is_hyphen(i - 1):
                return None
            is_casual = sentence.source.islower()
            if site.name.word > _SELDOM_A_WORD and not is_casual:
                return None  # She says grace.
            if (
                _embedded.is_first_name(sentence, [i], site.name) + _EXPECTED * (is_casual and is_expected)
                <= 0
            ):
                return None
        after = self._key(i + 1)
        last = i + (after.isalpha() and not vocabulary.is_common(after) and after in self._expected)
        name = person_name([self._key(j) for j in range(i, last + 1)], title, self._entries)
        return Mention(NAME, start, start, last, name.gender, form=SURE, name=name)

    def _key(self, i: int) -> str:
        return name_key(split_clitics(self._sentence.tokens[i][:LONGEST_WORD])[0])

    def _is_noun(self, i: int) -> bool:
        return title_gender(self._key(i), self._entries) is not None

    def _cut(self, run: list[int]) -> list[int]:
        """One run may hold more than a name: "told Emma Aunt May was here", "Career She began"."""
        sentence = self._sentence
        for n, j in enumerate(run[1:], 1):
            before = sentence.sites[run[n - 1]]
            follows_name = (
                before and before.name and not before.name.word and not (before.noun or before.title)
            )
            starts_another = follows_name and j != run[-1] and is_title(self._key(j), self._entries)
            is_word = (
                self._classes[j] != wc.CAPITAL and len(sentence.tokens[j]) > 1 and not self._is_noun(j - 2)
            )
            if starts_another or sentence.tokens[j - 1] == "&":
                return run[:n]
            if is_word and sentence.is_cue(j, "opener") and not self._is_noun(run[n - 1]):
                return run[:n]
        return run

    def _is_modifier(self, run: list[int], key: str) -> bool:
        """Whether the first word is no part of the name: "American Emma Lee", "Dear Emma", "Will Emma go"."""
        sentence, i = self._sentence, run[0]
        site, after = sentence.sites[i], sentence.sites[run[1]]
        if len(key) == 1 or sentence.is_hyphen(i + 1):
            return False
        if site and site.name:
            is_open = site.name.word >= 50 and sentence.is_initial(i) and after and after.name
            return bool(is_open) and _embedded.is_first_name(sentence, run, site.name) < 0
        is_word = sentence.is_cue(i, "modifier") or load_vocabulary().is_common(key)
        has_name_after = any(self._key(j) in self._expected or sentence.sites[j] for j in run[1:])
        return is_word and key not in self._expected and (has_name_after or sentence.is_initial(i))

    def _evidence(self, run: list[int], keys: list[str], *, has_title: bool) -> str:
        sentence, classes, i = self._sentence, self._classes, run[0]
        site = sentence.sites[i]
        name = site.name if site else None
        is_expected = all(key in self._expected or len(key) == 1 for key in keys) and len(keys[-1]) > 1
        head = head_of(sentence, run)
        is_place = bool(head) and not (head == run[-1] and sentence.is_cue(head, "weak-head"))
        if sentence.tokens[i - 1] in ("on", "in", "at") and not is_expected:
            is_place = is_place or bool(head_of(sentence, run, "weak-head"))  # on Emma Street
        is_saint = sentence.is_cue(sentence.word_before(i), "saint") or sentence.is_cue(i, "saint")
        if (is_place or is_saint) and not (is_expected and head in (0, *run)):
            return ""
        if name and "month" in name.other and _is_a_date(sentence, i) and len(run) == 1:
            return ""
        if sentence.is_cue(i, "suffix") or (classes[i] in "DPTCSWBIR" and len(run) == 1 and not is_expected):
            return ""
        if has_title:
            return "" if len(run) == 1 and self._is_noun(i) and not name and not is_expected else SURE
        is_word = all(map(load_vocabulary().is_common, keys))
        acts = classes[run[-1] + 1] in wc.FINITE or sentence.tokens[run[-1]].endswith(("'s", "’s"))
        is_thing = sentence.tokens[i - 1].lower() in ("the", "a", "an")
        if is_expected and (len(run) > 1 or not (is_word or (name and (name.word or name.other)))):
            return SURE
        if not name and (is_word or sentence.is_cue(i, "modifier")):
            if is_expected:
                return SURE if acts or not sentence.is_initial(i) else ""
            if not acts or is_thing or self._is_noun(run[-1]) or keys[-1].endswith(("s", "ing")):
                return ""
            return WORD if sentence.is_initial(i) else UNKNOWN
        odds = _embedded.is_first_name(sentence, run, name or Name(keys[0], sentence.tokens[i]))
        if is_expected:
            is_surname = not name or name.surname >= 50
            is_used_so = is_surname and (acts or not (sentence.is_initial(i) or is_thing))
            return SURE if odds + _EXPECTED > 0 or is_used_so else ""
        if odds > 0:
            return SURE if name else LIKELY
        if is_thing or len(keys[-1]) == 1 or (self._is_noun(i) and len(run) == 1):
            return ""
        if is_word:
            return WORD if acts and name and name.surname >= 50 else ""
        if sentence.tokens[i - 1] in ("in", "In", "at", "near") and not sentence.tokens[run[-1]].endswith(
            "'s"
        ):
            return UNLIKELY
        return ACTIVE if acts else UNKNOWN if odds > -3 else UNLIKELY


def _is_a_date(sentence: Sentence, i: int) -> bool:
    before, after = sentence.tokens[i - 1], sentence.tokens[i + 1]
    return before[:1].isdigit() or after[:1].isdigit() or before.lower() in ("in", "last", "next", "until")
