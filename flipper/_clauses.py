"""Just enough clause structure, read off single words, to find the verbs that a subject may govern."""

from collections.abc import Iterator
from math import log2

from flipper._entries import Entries
from flipper._sentence import Sentence
from flipper._spelling import word_key
from flipper._verbs import plural_of
from flipper._vocabulary import load_vocabulary

_REACH = 60
_JOINERS = frozenset(
    ["and", "but", "or", "nor", "yet", "&", "n", ",", ";", ")", "--", "—", "–", "-", "/", ".", "…"]
)
_CLAUSE_OPENERS = frozenset(
    ["", "and", "but", "or", "so", "then", "yet", ",", ";", ":", '"', "“", "‘", "'", "(", "."]
)
_OTHER_SUBJECTS = frozenset(["i", "you", "we", "they"])
_RELATIVES = frozenset(["who", "which", "that"])
_QUOTES = frozenset('"“”')


def is_subject(sentence: Sentence, i: int) -> bool:
    site = sentence.sites[i]
    return bool(site and site.pronoun and "subject" in site.pronoun.opposites)


def is_adverb(sentence: Sentence, i: int) -> bool:
    word = sentence.tokens[i].lower()
    if word in sentence.cues["adverb"] or word in ("himself", "herself", "themselves", "themself"):
        return True
    vocabulary = load_vocabulary()
    return vocabulary.is_adverb(word) or (word.endswith("ly") and not vocabulary.can_be_verb(word))


def verb_place(sentence: Sentence, subject: int) -> int:
    """Where the subject's own verb should be: the next word but for adverbs (she almost never asks)."""
    tokens, i = sentence.tokens, subject + 1
    while i < subject + 8:
        if f"{tokens[i]} {tokens[i + 1]}".lower() in sentence.cues["adverb"]:
            i += 2  # no longer, of course
        elif tokens[i].isalpha() and sentence.is_hyphen(i + 1) and tokens[i + 2].isalpha():
            i += 2  # the ending goes on the last part: co-writes, double-checks
        elif is_adverb(sentence, i) or (tokens[i] in ('"', "“") and sentence.gap(i)):
            i += 1
        else:
            break
    return i


def is_finite(sentence: Sentence, i: int, entries: Entries) -> bool:
    """Whether the word is plainly a verb with a tense. A form in -ed is not, as it may be a participle."""
    key = word_key(sentence.tokens[i])
    if key in entries.plural_verbs or key in entries.cues["modal"]:
        return True
    return plural_of(key, entries) is not None and load_vocabulary().makes_a_clause(key)


def joined_places(sentence: Sentence, subject: int) -> Iterator[int]:
    """Later words that stand where a further verb of this subject could: after and, but, a comma or an aside.

    The next he or she takes over from there.
    """
    tokens = sentence.tokens
    own = verb_place(sentence, subject)
    # Without a verb of its own in sight ("she of all people knows"), any of the next few words may be it.
    open_until = own + 6 if tokens[own].lower() in ("who", "of", "for", "in", "as", "more") else own
    is_joined = False
    for i in range(own, min(subject + _REACH, len(tokens) - 2)):
        if is_subject(sentence, i):
            return
        word = tokens[i].lower()
        if (
            (word in _JOINERS and not sentence.is_hyphen(i))
            or (word in _QUOTES and not sentence.gap(i))
            or word == "then"
            or (is_joined and (is_adverb(sentence, i) or word == "no"))
        ):
            is_joined = True
        elif is_joined and (sentence.is_hyphen(i) or sentence.is_hyphen(i + 1) or word == "longer"):
            continue
        else:
            if (is_joined or i <= open_until) and i > own:
                yield i
            is_joined = False


def joined_evidence(sentence: Sentence, subject: int, i: int, entries: Entries) -> list[float]:
    """What lies outside the model's window when it is asked whether word `i` is a verb of `subject`."""
    vocabulary, cues = load_vocabulary(), sentence.cues
    words = [word_key(token) for token in sentence.tokens]
    own = verb_place(sentence, subject)
    has_clitic = "'" in words[subject]
    earlier = range(max(0, subject - 25), subject)
    between = range(own + 1, i)
    joined = set(joined_places(sentence, subject))
    last_pause = max((j for j in between if words[j] == ","), default=own)
    rivals = [j for j in between if j not in joined and is_finite(sentence, j, entries)]
    relatives = [j for j in between if words[j] in _RELATIVES]
    return [
        not has_clitic
        and words[own] not in entries.plural_verbs
        and plural_of(words[own], entries) is not None,
        has_clitic or words[own] in entries.plural_verbs or words[own] in cues["modal"],
        (not has_clitic and not words[own].isalpha()) or words[own] in ("who", "of", "for", "in", "as"),
        not has_clitic and words[own] in ("and", "or"),
        log2(i - subject) / 5,
        words[subject - 1] in _CLAUSE_OPENERS,
        words[subject - 1] in cues["subordinator"],
        words[subject - 1].startswith(("what", "all", "everything", "anything")),
        any(is_finite(sentence, j, entries) for j in earlier),
        any(is_subject(sentence, j) for j in earlier),
        bool(relatives),
        any(j > last_pause for j in relatives),
        any(words[j - 1] == "," for j in relatives),
        any(words[j].partition("'")[0] in _OTHER_SUBJECTS or words[j] in ("it's", "that's") for j in between),
        any(words[j] in cues["subordinator"] for j in between),
        any(words[j] not in cues["modal"] for j in rivals),
        any(j > last_pause for j in rivals),
        sum(words[j] in _QUOTES for j in range(subject, i)) % 2,
        any(j in joined and is_finite(sentence, j, entries) for j in between),
        any(words[j] in (";", ":") for j in between) or sum(map(vocabulary.is_past, words[own + 2 : i])) > 1,
    ]
