"""Makes verbs agree with a subject that has changed between he or she and they."""

from collections.abc import Iterator
from typing import Literal

from flipper import _embedded
from flipper._clauses import is_finite, is_subject, joined_places, verb_place
from flipper._entries import Entries
from flipper._sentence import Sentence
from flipper._spelling import APOSTROPHES, cased_like, split_clitics, word_key
from flipper._verbs import plural_of, singular_of
from flipper._vocabulary import load_vocabulary

# The first of these before a verb promises a second verb: she neither drinks nor smokes.
_CORRELATIVES = frozenset([("neither", "nor"), ("either", "or"), ("both", "and")])
_QUESTION_WORDS = frozenset(["what", "where", "when", "why", "how", "who", "which", "whose", "whom"])
# After these a verb comes before its subject: "and so is she", "nor does he", "not only is she".
_INVERTERS = frozenset(
    ["and", "but", "or", "so", "nor", "neither", "as", "than", "only", "never", "then", "now"]
)


def agree_with_they(sentence: Sentence, first: int, last: int, entries: Entries) -> None:
    """Tokens `first` to `last` were he, she or "he or she", and are now "they"."""
    has_clitic = word_key(sentence.tokens[last]) not in ("he", "she", "they", ")")
    own = verb_place(sentence, last)
    if not has_clitic and _has_loose_clitic(sentence, last):
        _replace(sentence, last + 2, "ve" if _loose_clitic_is_has(sentence, last, entries) else "re")
    elif not has_clitic and _is_inverted(sentence, first, own, entries):
        _make_plural(sentence, _before_negation(sentence, first), entries)
    elif not has_clitic and not _expand_question_word(sentence, first - 1, own):
        _make_plural(sentence, own, entries)
    for i in _singular_places(sentence, last, entries):
        odds = _embedded.agrees(sentence, last, i, sentence.tokens[i], entries)
        if (sentence.tokens[own - 1].lower(), sentence.tokens[i - 1].lower()) in _CORRELATIVES:
            odds = _embedded.SURE
        elif (
            i == own + 2
            and word_key(sentence.tokens[i]) in entries.plural_verbs
            and sentence.tokens[own].isalpha()
        ):
            odds = _embedded.SURE if _opens_its_clause(sentence, first) else odds  # he is, was and will be
        if odds > 0:
            _make_plural(sentence, i, entries)
        if abs(odds) < _embedded.DOUBTFUL:
            reading = "a verb" if odds > 0 else "no verb"
            sentence.note(i, i, "doubt", f'read as {reading} of the new "they", but it is a close call')


def agree_with_one(sentence: Sentence, subject: int, entries: Entries) -> None:
    """The token at `subject` was "they", and is now he or she."""
    tokens = sentence.tokens
    if split_clitics(tokens[subject])[1]:
        return
    own = verb_place(sentence, subject)
    plurals = entries.plural_verbs.values()
    if word_key(tokens[subject - 1]) in plurals and word_key(tokens[own]) not in plurals:
        _replace(sentence, subject - 1, singular_of(tokens[subject - 1], entries))
        return
    # After "did they", "can they" and "let they" the verb has no ending either way.
    singular = None if sentence.is_cue(subject - 1, "modal") else singular_of(tokens[own], entries)
    _replace(sentence, own, singular)
    is_plain_present = singular is not None and singular not in ("was", "wasn't", "does", "doesn't")
    for i in joined_places(sentence, subject):
        if any(tokens[j].lower() == "they" or sentence.is_cue(j, "modal") for j in range(own + 1, i)):
            return
        # In "they like to sing and dance" and "they have come and gone" the second verb has no tense.
        has_tense = word_key(tokens[i]) in plurals or (
            is_plain_present and "to" not in tokens[own + 1 : own + 3]
        )
        form = (
            singular_of(tokens[i], entries)
            if has_tense and load_vocabulary().makes_a_clause(tokens[i])
            else None
        )
        if form and _embedded.agrees(sentence, subject, i, form, entries) > 0:
            _replace(sentence, i, form)


def stands_for_has(sentence: Sentence, i: int, subject: int) -> bool:
    """Whether the 's of token `i` is "has". Only a past participle after the subject leaves that open."""
    word, vocabulary = sentence.tokens[verb_place(sentence, subject)].lower(), load_vocabulary()
    could_be_participle = vocabulary.can_be_verb(word) and not word.endswith(("ing", "in"))
    is_open = could_be_participle or word.endswith("ed") or word in ("no", "gotta") or sentence.answers
    return bool(is_open) and _embedded.is_has(sentence, i) > 0


def agreement_questions(
    sentence: Sentence, entries: Entries
) -> Iterator[tuple[Literal["agrees", "has"], int, int | None]]:
    """What an analyzer may be asked, as (kind, token, subject)."""
    for i, token in enumerate(sentence.tokens):
        if not is_subject(sentence, i):
            continue
        if word_key(token) in ("he's", "she's"):
            yield "has", i, None
        for j in _singular_places(sentence, i, entries):
            yield "agrees", j, i


def _singular_places(sentence: Sentence, subject: int, entries: Entries) -> Iterator[int]:
    vocabulary = load_vocabulary()
    for i in joined_places(sentence, subject):
        word = sentence.tokens[i]
        plural = plural_of(word, entries) if word.islower() or word.isupper() else None
        is_auxiliary = word_key(word) in entries.plural_verbs
        # "..., isn't he?" belongs to the pronoun after it.
        if (
            plural
            and (is_auxiliary or vocabulary.is_base_verb(plural))
            and not (is_auxiliary and is_subject(sentence, i + 1))
        ):
            yield i


def _is_inverted(sentence: Sentence, subject: int, own: int, entries: Entries) -> bool:
    """Whether the word before the pronoun is its verb: "is she here", but not "the truth is she left"."""
    tokens = sentence.tokens
    verb = _before_negation(sentence, subject)
    key, before = word_key(tokens[verb]), tokens[verb - 1].lower()
    if verb < 0 or is_finite(sentence, own, entries):
        return False
    if key not in entries.plural_verbs:  # "No," says he.
        return not before.isalnum() and not tokens[own].isalnum() and is_finite(sentence, verb, entries)
    if before in ("it", "this", "that") and not _is_in_a_question(sentence, verb - 1):
        return False  # it was he who called
    if not before.isalnum() or before in _INVERTERS or before in _QUESTION_WORDS:
        return True
    if before in ("he", "she") or not tokens[own].isalnum():
        return before not in ("he", "she") and ("?" in tokens[own : own + 2] or key not in ("is", "was"))
    is_past = load_vocabulary().is_past(tokens[own])
    return not is_past or key.startswith("has") or (_is_in_a_question(sentence, verb) and "?" in tokens[own:])


def _opens_its_clause(sentence: Sentence, subject: int) -> bool:
    return not sentence.tokens[subject - 1].isalnum() or sentence.tokens[subject - 1] in ("and", "but")


def _before_negation(sentence: Sentence, subject: int) -> int:
    return subject - 1 - (word_key(sentence.tokens[subject - 1]) in ("not", "n't"))


def _has_loose_clitic(sentence: Sentence, subject: int) -> bool:
    """Tokenised corpora write "he 's", and some keyboards give "he`s"."""
    return sentence.tokens[subject + 1] in (*APOSTROPHES, "`") and sentence.tokens[subject + 2].lower() == "s"


def _loose_clitic_is_has(sentence: Sentence, subject: int, entries: Entries) -> bool:
    rest = sentence.source[sentence.end(subject + 2) :]
    return stands_for_has(Sentence(f"she's{rest}", entries, entries.sites), 0, 0)


def _is_in_a_question(sentence: Sentence, i: int) -> bool:
    """Whether a question word opens the clause: how old is he, what time was she told."""
    return any(token.lower() in _QUESTION_WORDS for token in sentence.tokens[max(0, i - 5) : i])


def _expand_question_word(sentence: Sentence, i: int, own: int) -> bool:
    """What's he doing → What are they doing; what's he done → have; what's he want → do."""
    stem, clitic = split_clitics(sentence.written[i])
    if not clitic and stem.lower() in ("whats", "wheres", "hows", "whos", "whys"):
        stem, clitic = stem[:-1], stem[-1]
    if stem.lower() not in _QUESTION_WORDS or clitic.lower()[-1:] != "s":
        return False
    vocabulary, verb = load_vocabulary(), sentence.tokens[own]
    if vocabulary.is_base_verb(verb) and vocabulary.makes_a_clause(verb) and not vocabulary.is_past(verb):
        new = "do"
    else:
        new = "have" if stands_for_has(sentence, i, i + 1) else "are"
    sentence.replace(i, len(stem + clitic), f"{stem} {new.upper() if clitic.isupper() else new}", "agreement")
    return True


def _make_plural(sentence: Sentence, i: int, entries: Entries) -> None:
    word = sentence.tokens[i]
    if not word.istitle() or word_key(word) in entries.plural_verbs or load_vocabulary().makes_a_clause(word):
        _replace(sentence, i, plural_of(word, entries))


def _replace(sentence: Sentence, i: int, form: str | None) -> None:
    old = sentence.written[i]
    start = sentence.start(i)
    if form and not any(edit[0] <= start < edit[1] for edit in sentence.edits):
        apostrophe = next((mark for mark in APOSTROPHES if mark in old), "'")
        model = old.partition(apostrophe)[0]
        sentence.replace(i, len(old), cased_like(model, form.replace("'", apostrophe)), "agreement")
        sentence.sites[i] = None  # a verb, whatever else it could be: she hosts, he fathers
