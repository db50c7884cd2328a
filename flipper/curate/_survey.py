"""One pass over a corpus: its words, an example of each, and what nearby names say of their gender."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from flipper._entries import LONGEST_WORD, Entries, Site
from flipper._keep import Keep
from flipper._outside_names import unknown_names
from flipper._runs import is_capitalised, next_in_run, previous_in_run, run_from
from flipper._segments import Splitter
from flipper._sentence import Sentence
from flipper._spelling import split_clitics, word_key
from flipper._tables import Memo
from flipper._vocabulary import load_vocabulary

Texts = Iterable[str | Iterable[str]]

_EXAMPLE = 40
_LINKS = (",", "is", "was")


class Survey:
    """Memory grows with the number of distinct words, not with the text."""

    def __init__(self, texts: Texts, entries: Entries) -> None:
        self.counts: Counter[str] = Counter()
        self.examples: dict[str, str] = {}
        self.common: set[str] = set()
        """The words seen as common nouns would be: in lower case, or after "a"."""
        self.opening: set[str] = set()
        """The words seen where any word has a capital."""
        self.covered: set[str] = set()
        self.surnames: set[str] = set()
        self.name_votes: dict[str, Counter[str]] = defaultdict(Counter)
        """For a word used like a first name, the genders of the titles and pronouns that go with it."""
        self.bearers: dict[str, dict[str, str]] = defaultdict(dict)
        """For a word used like a title or a description, the known names it is said of, with their gender."""
        self._keys: Memo[str, str] = Memo(
            lambda token: word_key(split_clitics(token)[0]) if token[:1].isalpha() else ""
        )
        self._entries = entries
        self._keep = Keep((), entries.kept) if entries.kept else None
        for text in [texts] if isinstance(texts, str) else texts:
            self._awaiting, self._since = "", 0
            for sentence, tokens in self._sentences([text] if isinstance(text, str) else text):
                self._read(sentence, tokens)

    def _sentences(self, chunks: Iterable[str]) -> Iterator[tuple[Sentence, Iterable[int]]]:
        entries, keep = self._entries, self._keep
        splitter = Splitter(entries.cues["abbreviation"], entries.cues["opener"], keep.glue if keep else ())
        for chunk in chain(chunks, [None]):
            for text, owned in splitter.split(chunk or "", final=chunk is None):
                if owned is None:
                    continue
                sentence = Sentence(text, entries, entries.sites)
                if keep:
                    keep.mark(sentence)
                own = (i for i, start in enumerate(sentence.starts()) if owned[0] <= start < owned[1])
                yield sentence, (i for i in own if i not in sentence.kept)

    def _read(self, sentence: Sentence, tokens: Iterable[int]) -> None:
        unknown = dict(unknown_names(sentence))
        for i in tokens:
            token, site = sentence.tokens[i], sentence.sites[i]
            if len(token) > LONGEST_WORD or not (key := self._keys[token]):
                continue
            if site and site.pronoun:
                if self._awaiting and (not self._since or sentence.is_initial(i)):
                    self.name_votes[self._awaiting][site.pronoun.gender] += 1
                self._awaiting = ""
            elif site and (site.noun or site.title or _is_a_name(sentence, i, site)):
                self._known(sentence, i, site)
            else:
                self._unknown(sentence, i, key, is_name=i in unknown)
        self._since += 1
        if self._since > 1:
            self._awaiting = ""  # a pronoun two sentences on may be anybody's

    def _known(self, sentence: Sentence, i: int, site: Site) -> None:
        self._awaiting = ""
        if site.noun or site.title or (site.name and site.name.gender != "u"):
            self.covered.add(site.key)
        if not site.name or site.name.gender == "u" or site.noun or site.title:
            return
        tokens = sentence.tokens
        places = [i - 1] if not sentence.is_cue(i - 1, "honorific") and sentence.gap(i).isspace() else []
        if tokens[i + 1] in _LINKS and sentence.is_cue(i + 2, "determiner"):
            places.append(i + 3)
        for j in places:
            if (key := self._keys[tokens[j]]) and not sentence.sites[j] and key not in load_vocabulary():
                self.bearers[key][site.name.key] = site.name.gender

    def _unknown(self, sentence: Sentence, i: int, key: str, *, is_name: bool) -> None:
        self.counts[key] += 1
        is_common = not is_capitalised(sentence, i) or (
            sentence.tokens[i - 1] in ("a", "an", "A", "An") and not next_in_run(sentence, i)
        )
        if key not in self.examples or (is_common and key not in self.common):
            self.examples[key] = _example(sentence, i)
        if is_common:
            self.common.add(key)
            return
        previous = previous_in_run(sentence, i)
        before = None if previous is None else sentence.sites[previous]
        if is_name and before and (title := before.title or before.noun):
            self.name_votes[key][title.gender] += 1
        elif previous is not None and not _only_opens(sentence, previous):
            self.surnames.update([key] * (not next_in_run(sentence, i)))
        else:
            self.opening.update([key] * sentence.is_initial(i))
            if is_name or (key not in load_vocabulary() and _has_a_verb(sentence, i)):
                self._awaiting, self._since = "" if _is_governed(sentence, i) else key, 0


def _is_a_name(sentence: Sentence, i: int, site: Site) -> bool:
    """Bowman and Faith are in the name table too, but mostly as something else."""
    name = site.name
    return name is not None and is_capitalised(sentence, i) and (name.word < 50 or not sentence.is_initial(i))


def _only_opens(sentence: Sentence, i: int) -> bool:
    """Whether a capitalised word is no part of the name after it: "Then", "Yesterday"."""
    word, vocabulary = sentence.tokens[i], load_vocabulary()
    is_an_opener = (
        vocabulary.is_function_word(word) or vocabulary.is_adverb(word) or sentence.is_cue(i, "opener")
    )
    return is_an_opener and sentence.is_initial(i) and not sentence.is_cue(i, "determiner")


def _has_a_verb(sentence: Sentence, i: int) -> bool:
    after = sentence.tokens[run_from(sentence, i)[-1] + 1]
    return after.islower() and load_vocabulary().makes_a_clause(after)


def _is_governed(sentence: Sentence, i: int) -> bool:
    """The next pronoun is the name's in "Irinka lost her keys", but not in "in Raveloe he had"."""
    before = sentence.tokens[i - 1].lower()
    is_a_link = sentence.is_cue(i - 1, "subordinator") or before in ("and", "but", "that", "then", "so")
    return load_vocabulary().is_function_word(before) and not is_a_link


def _example(sentence: Sentence, i: int) -> str:
    start, end, text = sentence.start(i), sentence.end(i), sentence.source
    left, right = text[max(0, start - _EXAMPLE) : start], text[end : end + _EXAMPLE]
    if start > _EXAMPLE:
        left = "…" + left.partition(" ")[2]
    if text[end + _EXAMPLE :].strip():
        right = right.rpartition(" ")[0] + "…"
    return " ".join((left + text[start:end] + right).split())
