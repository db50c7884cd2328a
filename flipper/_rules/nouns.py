"""Gendered nouns and adjectives, which flip where they speak of people."""

from flipper import _embedded
from flipper._document import Document
from flipper._entries import Noun, Site
from flipper._phrases import Match
from flipper._questions import topics
from flipper._rules.names import is_surname
from flipper._rules.repairs import repair_article, replace_word
from flipper._runs import head_of, is_capitalised, previous_in_run, run_from
from flipper._sentence import Sentence
from flipper._spelling import cased_like
from flipper._vocabulary import load_vocabulary

# These senses need a capital, or have rules of their own.
_HARMLESS = frozenset({"surname", "name", "foreign"})
_OWNERS = frozenset(["my", "your", "his", "her"])
_LIKE_THE_OTHERS = 6.0
_CLEARLY_NOT = -2.0


def flip_noun(document: Document, sentence: Sentence, i: int, site: Site, noun: Noun) -> None:
    if _skip_generic_pair(sentence, i, noun) or not refers_to_person(document, sentence, i, site):
        return
    document.last_person[noun.gender] = document.number
    if document.options.nouns and noun.gender in document.changed:
        new = document.noun_for(noun)
        if site.title and "style" in site.title.opposites and _is_a_style(sentence, i):
            new = document.title_for(site.title, "style")
        if has_counterpart(sentence, i, i, new) and new != site.key:
            replace_word(
                sentence, i, site, _cased(sentence, i, site.length, new), "noun", is_plural=noun.is_plural
            )


def has_counterpart(sentence: Sentence, first: int, last: int, new: str) -> bool:
    if not new and first not in sentence.kept:
        sentence.note(first, last, "no-neutral", "has no neutral form in common use")
    return bool(new)


def _cased(sentence: Sentence, i: int, length: int, new: str) -> str:
    """In a headline each word of "Police Officer" takes a capital."""
    old = sentence.written[i][:length]
    is_title_case = sentence.written is not sentence.tokens and old.istitle()
    return " ".join(cased_like(old, word) for word in new.split()) if is_title_case else cased_like(old, new)


def refers_to_person(document: Document, sentence: Sentence, i: int, site: Site) -> bool:
    """Whether the word at `i` is used of a person. If not, a note says why."""
    noun, run = site.noun, [i]
    if is_capitalised(sentence, i):
        run = run_from(sentence, i)
        if is_surname(document, sentence, run, site):
            return False
        if _is_in_a_place_name(sentence, run):
            sentence.note(i, run[-1], "proper-name", "part of the name of a place, a body or an event")
            sentence.done = run[-1] + 1
            return False
        if (
            noun
            and "deity" in noun.senses
            and noun.kind == "religious"
            and not sentence.is_cue(i - 1, "determiner")
        ):
            sentence.note(i, i, "other-sense", "is the name of God here")
            return False
    if sentence.answers and (answer := _embedded.overruled(sentence, "person", i)) is not None:
        return _is_likely(sentence, run, answer)
    is_plain = len(run) == 1 and (i == 0 or not is_capitalised(sentence, i))
    if noun and is_plain and noun.senses <= _HARMLESS and (i or "surname" not in noun.senses):
        return True
    if noun and is_plain and _is_somebodys_relative(sentence, i, site, noun):
        return True
    # A page on birds names the bird once and then goes on about "the male".
    earlier = (
        topics(document.previous, noun) if noun and noun.kind == "adjective" and document.previous else []
    )
    odds = _embedded.is_person(sentence, run, noun, earlier)
    if noun and "chess" in noun.senses and is_plain:
        # Where one king or queen is a piece or a card, so are the others.
        pieces = (
            sentence.sites[first] for first, _, rule, _ in sentence.notes if rule in ("other-sense", "doubt")
        )
        odds -= _LIKE_THE_OTHERS * any(
            piece and piece.noun and "chess" in piece.noun.senses for piece in pieces
        )
    return _is_likely(sentence, run, odds)


def _is_somebodys_relative(sentence: Sentence, i: int, site: Site, noun: Noun) -> bool:
    """ "My father's" and "her sister said" need no model; "our sister company" does."""
    if noun.kind != "kinship" or sentence.tokens[i - 1].lower() not in _OWNERS:
        return False
    after, vocabulary = sentence.tokens[i + 1], load_vocabulary()
    if site.clitics or not (after.isalnum() or after == "-"):
        return True
    return vocabulary.is_function_word(after) or vocabulary.is_past(after)


def _is_likely(sentence: Sentence, run: list[int], odds: float) -> bool:
    i = run[0]
    if odds > 0:
        return True
    if odds > _CLEARLY_NOT:
        sentence.note(i, i, "doubt", "may not refer to a person here")
    else:
        sentence.note(i, i, "other-sense", "does not refer to a person here")
    if len(run) > 1 and not sentence.is_initial(i):
        sentence.done = run[-1] + 1
    return False


def flip_compound(document: Document, sentence: Sentence, match: Match) -> bool:
    """Flip an entry of several words as a whole. False leaves it to be flipped word by word."""
    first, last = match.positions[0], match.positions[-1]
    if match.phrase.kind == "title":
        title = document.entries.titles[match.phrase.text]
        if sentence.tokens[last + 1].isalnum() and is_capitalised(sentence, last + 1):
            return False
        gender, opposite, wanted = title.gender, document.title_for(title, "address"), document.options.titles
    else:
        noun = document.entries.noun(match.phrase.text)
        assert noun is not None  # compounds are indexed from the nouns
        if noun.senses and _is_literal(sentence, first, last):
            return False
        gender, opposite, wanted = noun.gender, document.noun_for(noun), document.options.nouns
    sentence.done = last + 1
    document.last_person[gender] = document.number
    wanted = wanted and gender in document.changed and not any(i in sentence.kept for i in match.positions)
    if wanted and has_counterpart(sentence, first, last, opposite):
        _replace_words(sentence, match, opposite)
    return True


def _replace_words(sentence: Sentence, match: Match, opposite: str) -> None:
    first, last = match.positions[0], match.positions[-1]
    old_words, new_words = match.phrase.words, opposite.replace("-", " ").split()
    repair_article(sentence, first, opposite)
    if len(new_words) == len(old_words) and ("-" in opposite) == ("-" in match.phrase.text):
        for i, old, new in zip(match.positions, old_words, new_words, strict=True):
            if new != old:
                sentence.replace(
                    i, len(old), cased_like(sentence.written[i][: len(old)], new), match.phrase.kind
                )
    else:
        length = sentence.start(last) + len(old_words[-1]) - sentence.start(first)
        sentence.replace(
            first, length, _cased(sentence, first, len(old_words[0]), opposite), match.phrase.kind
        )


def _is_literal(sentence: Sentence, first: int, last: int) -> bool:
    """ "The best man for the job" is a description; "his best man" and "was best man" are the role."""
    has_role_cue = not sentence.cues["wedding"].isdisjoint(sentence.tokens) or sentence.tokens[last].endswith(
        "s"
    )
    return sentence.tokens[first - 1].lower() == "the" and not has_role_cue


def _skip_generic_pair(sentence: Sentence, i: int, noun: Noun) -> bool:
    """ "Your son or daughter" and "husband/wife" already cover both genders."""
    if sentence.tokens[i + 1] not in ("or", "/"):
        return False
    other = sentence.sites[i + 2]
    if not other or other.key != noun.opposite:
        return False
    sentence.note(i, i + 2, "generic", "names both genders")
    sentence.done = i + 3
    return True


def _is_in_a_place_name(sentence: Sentence, run: list[int]) -> bool:
    previous = previous_in_run(sentence, run[0])
    if previous is not None and sentence.is_cue(previous, "saint"):
        return True
    head = head_of(sentence, run)
    # In "Lady Castle" or "Aunt Emma Street" the last word could be a surname, so the model decides.
    return bool(head) and not sentence.is_cue(head, "weak-head")


def _is_a_style(sentence: Sentence, i: int) -> bool:
    """A Lady by rank becomes a Lord, but "First Lady" and "Lady" at the start of a sentence do not."""
    if not is_capitalised(sentence, i) or previous_in_run(sentence, i) is not None:
        return False
    return sentence.tokens[i + 1] == "of" or not sentence.is_initial(i)
