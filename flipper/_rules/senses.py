"""Whether a gendered word is used of a person, or has another sense or is part of a proper name."""

from flipper import _embedded
from flipper._document import Document
from flipper._entries import Noun, Site
from flipper._questions import topics
from flipper._rules.deities import is_god
from flipper._rules.mankind import are_people, is_the_species
from flipper._rules.peers import is_a_peer
from flipper._rules.proper_nouns import is_a_noun_as_surname, is_part_of_a_name, is_used_as_a_name
from flipper._rules.roles import is_a_crowd_or_an_estate, is_no_noun
from flipper._rules.surnames import is_surname
from flipper._rules.title_spans import is_a_noun_in_a_work
from flipper._runs import head_of, is_broken, is_capitalised, previous_in_run, run_from
from flipper._sentence import Sentence
from flipper._vocabulary import load_vocabulary

# These senses need a capital, or have rules of their own.
_HARMLESS = frozenset({"surname", "name", "given-name", "foreign"})
_MEMBER = frozenset({"member"})
_OWNERS = frozenset(["my", "your", "his", "her"])
_SEPARATORS = frozenset(["", ",", ".", "!", "?", ":", ";", "|", '"', "“", "”"])
_EVERYDAY = 1000
_LIKE_THE_OTHERS = 6.0


def refers_to_person(document: Document, sentence: Sentence, i: int, site: Site) -> bool:
    """Whether the word at `i` is used of a person. If not, a note says why."""
    noun, run = site.noun, [i]
    if noun and (is_broken(sentence, i) or is_no_noun(sentence, i, site.key)):
        return _is_likely(sentence, run, -_embedded.SURE)
    if noun and noun.senses == _MEMBER:
        return _is_likely(sentence, run, -_embedded.SURE if is_a_peer(sentence, i, site) else _embedded.SURE)
    if is_capitalised(sentence, i):
        run = run_from(sentence, i)
        if is_surname(document, sentence, run, site):
            return False
        if is_a_noun_in_a_work(sentence, run):
            return _is_likely(sentence, run, -_embedded.DOUBTFUL)
        if noun and is_a_noun_as_surname(sentence, i, site, noun):
            return False
        if _is_in_a_place_name(sentence, run):
            sentence.note(i, run[-1], "proper-name", "part of the name of a place, a body or an event")
            sentence.done = run[-1] + 1
            return False
        if noun and "deity" in noun.senses and is_god(sentence, run, noun):
            sentence.note(i, i, "other-sense", "is the name of God here")
            return False
        if noun and len(run) == 1 and is_used_as_a_name(sentence, i, noun):
            return _is_likely(sentence, run, -_embedded.DOUBTFUL)
        if noun and (len(run) == 1 or not site.title) and is_part_of_a_name(sentence, i, site, noun):
            return _is_likely(sentence, run, -_embedded.DOUBTFUL)
    if sentence.answers and (answer := _embedded.overruled(sentence, "person", i)) is not None:
        return _is_likely(sentence, run, answer)
    if noun and len(run) == 1 and not noun.senses and sentence.tokens[i - 1] in ("a", "an", "A", "An"):
        return True  # here a capital is no sign of a name: an Irishwoman, a Duchess
    if is_a_crowd_or_an_estate(sentence, i, site.key):
        return _is_likely(sentence, run, -_embedded.DOUBTFUL)
    if site.key == "man" and len(run) == 1 and is_the_species(sentence, i):
        return _is_likely(sentence, run, -_embedded.DOUBTFUL)
    if site.key == "men" and not document.is_neutral and are_people(sentence, i):
        return _is_likely(sentence, run, -_embedded.DOUBTFUL)
    is_plain = len(run) == 1 and (i == 0 or not is_capitalised(sentence, i))
    if noun and is_plain and noun.senses <= _HARMLESS and (i or "surname" not in noun.senses):
        return True
    if noun and "exclamation" in noun.senses and noun.neutral == "person" and _stands_apart(sentence, i):
        # "Come on, man", unless an age follows, as in the news: "Man, 54, rescued".
        has_age = sentence.tokens[i + 2].isdigit() and sentence.tokens[i + 3] == ","
        return _is_likely(sentence, run, _embedded.SURE if has_age else -_embedded.SURE)
    if noun and noun.kind == "adjective" and _stands_apart(sentence, i) and not topics(sentence, noun):
        return True  # a cell of a table or a form
    if noun and is_plain and _heads_its_phrase(sentence, i, site, noun):
        return True
    # A page on birds names the bird once and then goes on about "the male".
    earlier = (
        topics(document.recent[-1], noun) if noun and noun.kind == "adjective" and document.recent else []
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


def _heads_its_phrase(sentence: Sentence, i: int, site: Site, noun: Noun) -> bool:
    """Everyday words have their other senses as verbs, cries and modifiers (man the phones, sister company).

    So "my father's" and "the old man said" need no model.
    """
    tokens, vocabulary = sentence.tokens, load_vocabulary()
    before, after = tokens[i - 1].lower(), tokens[i + 1]
    if noun.kind == "kinship" and _has_a_named_owner(sentence, i):
        if vocabulary.makes_a_clause(after):
            return True
    elif not (noun.kind == "kinship" and before in _OWNERS):
        is_everyday = noun.frequency >= _EVERYDAY and noun.kind in ("person", "kinship") and after != "of"
        has_determiner = before in sentence.cues["determiner"] or (
            before.isalpha()
            and sentence.is_cue(i - 2, "determiner")
            and after not in sentence.cues["determiner"]
        )
        if not is_everyday or not has_determiner or topics(sentence, noun):
            return False
    if site.clitics or not (after.isalnum() or after == "-"):
        return True
    return vocabulary.is_function_word(after) or vocabulary.is_past(after)


def _has_a_named_owner(sentence: Sentence, i: int) -> bool:
    """Marcia's brother, or Marcia's little brother."""
    owners = (sentence.sites[j] for j in (i - 1, i - 1 - sentence.tokens[i - 1].islower()))
    return any(owner and owner.name and owner.clitics[1:] == "s" for owner in owners)


def _stands_apart(sentence: Sentence, i: int) -> bool:
    """Whether no word touches this one on either side, but across a tab or a line break."""
    before, after = sentence.tokens[i - 1], sentence.tokens[i + 1]
    if before not in _SEPARATORS and "\t" not in sentence.gap(i):
        return False
    is_clear_after = after in _SEPARATORS or "\t" in sentence.gap(i + 1) or sentence.starts_line(i + 1)
    # In "man, woman and child" the word is one of a list.
    neighbours = (sentence.sites[j] for j in (i - 2, i + 2))
    is_listed = before != "|" and any(site and site.noun for site in neighbours)
    return is_clear_after and not is_listed


def _is_likely(sentence: Sentence, run: list[int], odds: float) -> bool:
    i = run[0]
    if odds > 0:
        return True
    if odds > _embedded.CLEARLY_NOT:
        sentence.note(i, i, "doubt", "may not refer to a person here")
    else:
        sentence.note(i, i, "other-sense", "does not refer to a person here")
    if len(run) > 1 and not sentence.is_initial(i):
        sentence.done = run[-1] + 1
    return False


def _is_in_a_place_name(sentence: Sentence, run: list[int]) -> bool:
    previous = previous_in_run(sentence, run[0])
    if previous is not None and sentence.is_cue(previous, "saint"):
        return True
    return bool(head_of(sentence, run))
