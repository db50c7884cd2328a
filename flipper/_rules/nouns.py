"""Gendered nouns and adjectives, which flip where they speak of people."""

from flipper._document import Document
from flipper._entries import Noun, Site
from flipper._phrases import Match
from flipper._rules.pairs import deal_with_noun_pair
from flipper._rules.repairs import repair_article, replace_word
from flipper._rules.roles import is_a_lover, is_a_maiden, why_ungendered
from flipper._rules.senses import refers_to_person
from flipper._runs import is_capitalised, previous_in_run
from flipper._sentence import Sentence
from flipper._spelling import cased_like


def flip_noun(document: Document, sentence: Sentence, i: int, site: Site, noun: Noun) -> None:
    if deal_with_noun_pair(document, sentence, i, noun) or not refers_to_person(document, sentence, i, site):
        return
    is_role = noun.gender == "m" and noun.kind != "person"
    if is_role and not document.is_neutral and (reason := why_ungendered(document, sentence, i, noun)):
        sentence.note(i, i, "other-sense", reason)
        return
    document.last_person[noun.gender] = document.number
    if document.options.nouns and noun.gender in document.changed:
        new = document.noun_for(noun)
        if noun.opposite == "master" and is_a_lover(document, sentence, i):
            new = "lover"
        if site.key in ("maid", "maids") and is_a_maiden(sentence, i):
            new = document.noun_for(document.entries.noun(site.key.replace("maid", "maiden")) or noun)
        if site.title and "style" in site.title.opposites and _is_a_style(sentence, i):
            new = document.title_for(site.title, "style")
        if document.is_neutral and _is_used_as_a_name(sentence, i, noun):
            new = ""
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


def _is_used_as_a_name(sentence: Sentence, i: int, noun: Noun) -> bool:
    """ "Ask Mum" and "Dad rang": nobody is called Parent."""
    before, after = sentence.tokens[i - 1], sentence.tokens[i + 1]
    if noun.kind != "kinship" or noun.is_plural or not is_capitalised(sentence, i) or after == "-":
        return False
    return not sentence.is_cue(i - 1, "determiner") and not before.endswith(("'s", "’s")) and after != "of"


def _is_a_style(sentence: Sentence, i: int) -> bool:
    """A Lady by rank becomes a Lord, but "First Lady" and "Lady" at the start of a sentence do not."""
    if not is_capitalised(sentence, i) or previous_in_run(sentence, i) is not None:
        return False
    if sentence.tokens[i].startswith("Ladies"):
        ranks = (site.noun.kind == "rank" for site in sentence.sites if site and site.noun)
        return sentence.tokens[i + 1] == "of" or any(ranks)
    is_addressed = sentence.tokens[i - 1] == "," and sentence.tokens[i + 1] in (".", "!", "?")
    return sentence.tokens[i + 1] == "of" or not (sentence.is_initial(i) or is_addressed)
