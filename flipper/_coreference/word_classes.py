"""A rough word class for each token, from closed lists and the vocabulary's usage flags."""

from flipper._sentence import Sentence
from flipper._spelling import word_key
from flipper._tables import Memo
from flipper._vocabulary import load_vocabulary

# One letter a token, so that a pattern of classes is a regular expression. Marks stand for themselves,
# save that every dash and every end of a clause is a semicolon and every quotation mark is ".
DETERMINER, PREPOSITION, TO, AND, SUBORDINATOR, RELATIVE = "DPTCSW"
BE, AUXILIARY, VERB, GERUND, ADVERB = "BXVGA"
NOUN, CAPITAL, SUBJECT, PRONOUN, HYPHEN = "NUIR-"
FINITE = BE + AUXILIARY + VERB

_CLOSED = {
    DETERMINER: "a an the this these those my your our their its another every each some any no",
    PREPOSITION: "of in on at by for with from into onto about against between among through during without "
    "under over toward towards upon like near behind beside alongside opposite including despite within "
    "across around as after before since until than",
    TO: "to",
    AND: "and or but nor &",
    SUBORDINATOR: "that when while whilst because although though if unless whether where whereas "
    "how why what",
    RELATIVE: "who whom whose which",
    BE: "am is are was were be been being isn't wasn't aren't weren't become becomes became remains remained",
    AUXILIARY: "has have had do does did will would can could shall should may might must cannot",
    ADVERB: "not never also then later again still now often soon once just even always already first too so "
    "ever almost however thus therefore instead very",
    SUBJECT: "i we you they he she",
    PRONOUN: "it me us them him her his hers himself herself there",
    ";": "; : . ! ? … -- — –",
    '"': '" “ ” ` ‘ « »',
    "(": "( [",
    ")": ") ]",
    ",": ",",
}
_OBJECT_STARTS = frozenset(["me", "us", "him", "her", "his", "them", "their", "a", "an"])
_CLASSES = {word: letter for letter, words in _CLOSED.items() for word in words.split()}


def _class_of(token: str) -> str:
    key = word_key(token)
    stem = key.partition("'")[0]
    letter = _CLASSES.get(key) or (_CLASSES.get(stem) if stem.isalpha() else None)
    if token[:1].isupper() and letter in (None, AUXILIARY):  # Will, May
        return CAPITAL
    if letter or not token[:1].isalpha():
        return letter or (NOUN if token[:1].isdigit() else "?" if token else ";")
    vocabulary = load_vocabulary()
    if key.endswith("n't"):
        return AUXILIARY
    if key.endswith("ly") and key != "family" and not vocabulary.can_be_verb(key):
        return ADVERB
    if key.endswith("ing") and vocabulary.can_be_verb(key):
        return GERUND
    return VERB if vocabulary.makes_a_clause(key) or (key.endswith("ed") and len(key) > 4) else NOUN


_classes = Memo(_class_of, limit=20_000)


def word_classes(sentence: Sentence) -> str:
    tokens, vocabulary = sentence.tokens, load_vocabulary()
    letters = [_classes[token[:50]] for token in tokens]
    for i, letter in enumerate(letters):
        before = letters[i - 1]
        if tokens[i] in ("-", "‐", "‑"):
            letters[i] = HYPHEN if sentence.is_hyphen(i) else ";"
        elif tokens[i] == "." and letters[i + 1] != ";" and _is_abbreviation_dot(sentence, i):
            letters[i] = HYPHEN  # the dot of an initial holds a name together
        elif letter in (VERB, GERUND) and (before in (DETERMINER, HYPHEN) or _owns(tokens[i - 1], before)):
            letters[i] = NOUN  # the retired nurse, Emma's work
        elif letter == NOUN and before in (SUBJECT, AUXILIARY, TO, CAPITAL, RELATIVE):
            # Words that are mostly nouns are verbs after a subject: she plans, Emma flirts.
            fits = before != CAPITAL or (tokens[i].endswith("s") and not _owns(tokens[i - 1], before))
            if fits and "'" not in word_key(tokens[i - 1]) and vocabulary.can_be_verb(tokens[i]):
                letters[i] = VERB
        elif letter == before == NOUN and tokens[i].endswith("s") and tokens[i + 1] in _OBJECT_STARTS:
            letters[i] = VERB if vocabulary.can_be_verb(tokens[i]) else NOUN  # her mother visits them
        elif letter == CAPITAL and before in ';"' and not sentence.sites[i]:
            opener = _classes[tokens[i][:50].lower()]
            has_verb = _classes[tokens[i + 1][:50]] in FINITE  # Cook said
            if opener != NOUN and vocabulary.is_common(tokens[i]) and not (opener == VERB and has_verb):
                letters[i] = opener
    return "".join(letters)


def starts_sentence(sentence: Sentence, classes: str, i: int) -> bool:
    """A segment may hold several, as it does after an initial or inside what looks like code."""
    j = i - 1 - (classes[i - 1] == '"' or sentence.tokens[i - 1] == "'")
    j -= j > 0 and sentence.tokens[j] == "'"
    is_after_stop = j > 0 and classes[j] == ";" and sentence.tokens[j] in ".?!"
    return is_after_stop and sentence.tokens[i][:1].isupper() and bool(sentence.gap(i))


def _is_abbreviation_dot(sentence: Sentence, i: int) -> bool:
    return sentence.word_before(i + 1) < i and not sentence.is_cue(i + 1, "opener")


def _owns(token: str, letter: str) -> bool:
    return token in ("his", "His") or (letter in (CAPITAL, NOUN) and token.endswith(("'s", "’s")))
