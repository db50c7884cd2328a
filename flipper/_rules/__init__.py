"""Rules turn the model's answers into edits and notes. `apply_rules` visits each site of a sentence once."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import compress, count

from flipper._document import Document
from flipper._entries import Entries, Site
from flipper._phrases import Match
from flipper._rules.foreign import englishness, is_foreign
from flipper._rules.names import flip_name, is_character, is_name_rather_than_noun
from flipper._rules.nouns import flip_compound, flip_noun
from flipper._rules.pronouns import flip_pronoun
from flipper._rules.referents import REFERENTS, skip_pronouns_of_things
from flipper._rules.statements import note_sex_specific
from flipper._rules.they import unwrite_they
from flipper._rules.titles import flip_title
from flipper._sentence import Sentence


@lru_cache(maxsize=16)
def _tables(entries: Entries) -> tuple[frozenset[str], Mapping[str, int]]:
    """The words that call for rules which most sentences can do without, and how English each word is."""
    words = {word.split()[-1] for kind in (*REFERENTS, "sex-specific") for word in entries.cues[kind]}
    return frozenset({*words, *map(str.capitalize, words)}), englishness(entries)


def apply_rules(document: Document, sentence: Sentence, chosen: set[int] | None) -> None:
    """`chosen` holds the tokens that speak of the people to flip, or is None if everyone flips."""
    tokens, sites = sentence.tokens, sentence.sites
    document.number += 1
    if not any(sites) and not chosen:
        document.recent.append(sentence)
        return
    if chosen is not None:
        others = [i for i, site in enumerate(sites) if site and i not in chosen]
        sentence.kept = frozenset([*sentence.kept, *others])
    rare_cues, english = _tables(document.entries)
    has_cue = not rare_cues.isdisjoint(tokens)
    if has_cue or document.number - 1 in document.last_thing.values():
        skip_pronouns_of_things(document, sentence)
    for i in compress(count(), sites):
        site = sites[i]
        if i < sentence.done or site is None:
            continue
        before, after, phrases = tokens[i - 1], tokens[i + 1], site.phrases
        if phrases and (after in phrases.after or before in phrases.before):
            match = phrases.match(tokens, i)
            if match and _phrase(document, sentence, match):
                continue
        # Only where the words before are not plainly English can this one be foreign.
        left = english[before] or (before.isalpha() and english[tokens[i - 2]]) or english[after]
        if left < 0 and is_foreign(sentence, i, site, english):
            sentence.note(i, i, "foreign", "is not English here")
        elif site.pronoun:
            flip_pronoun(document, sentence, i, site, site.pronoun)
        else:
            _word(document, sentence, i, site)
    if chosen:
        unwrite_they(document, sentence, chosen)
    if chosen or document.is_neutral:
        sentence.edits.sort()  # verbs are changed ahead of the words between them and their subject
    if has_cue and sentence.edits and not document.is_neutral:
        note_sex_specific(sentence)
    document.recent.append(sentence)


def _word(document: Document, sentence: Sentence, i: int, site: Site) -> None:
    if site.name and (not (site.noun or site.title) or is_name_rather_than_noun(document, sentence, i, site)):
        flip_name(document, sentence, i, site.name)
    elif not flip_title(document, sentence, i, site) and site.noun:
        flip_noun(document, sentence, i, site, site.noun)


def _phrase(document: Document, sentence: Sentence, match: Match) -> bool:
    first, last = match.positions[0], match.positions[-1]
    if first < sentence.done:
        return False
    if match.phrase.kind in ("noun", "title"):
        return flip_compound(document, sentence, match)
    if match.phrase.kind in ("work", "firm") and is_character(document, sentence, match):
        return False
    if match.phrase.kind == "pair":
        sentence.note(first, last, "generic", "names both genders")
    else:
        sentence.note(first, last, "phrase", f"a fixed phrase ({match.phrase.kind})")
    sentence.done = last + 1
    return True
