"""What the lexicon, the rules and the document know about a new name, for the name checker to weigh."""

from itertools import compress, count
from math import log10

from flipper import _embedded
from flipper._document import Document
from flipper._name_table import Name
from flipper._rules.persons import acts, is_introduced
from flipper._rules.registers import A_BOOK, is_a_record, is_personal
from flipper._runs import head_of, is_capitalised, next_in_run, previous_in_run
from flipper._sentence import Sentence
from flipper._spelling import split_clitics
from flipper._vocabulary import load_vocabulary

_SURE = 6.0


def facts_of(document: Document, sentence: Sentence, run: list[int], name: Name) -> dict[str, float]:
    cast, vocabulary = document.cast, load_vocabulary()
    is_record = is_a_record(document, sentence)
    facts: dict[str, float] = {
        "base": 1,
        "opening": document.number == 1,
        "book": document.number > A_BOOK,
        "frequency": log10(1 + name.frequency) / 2,
        "surname": log10(1 + name.surname),
        "word": log10(1 + name.word),
        "network": max(-_SURE, min(_embedded.is_first_name(sentence, run, name), _SURE)) / 3,
        f"gender {name.gender}": 1,
        f"other {name.other}": 1,
        "english": name.origin == "english",
        "listed": name.key in vocabulary,
        "listed surname": vocabulary.is_surname(name.key),
        "listed place": name.key in sentence.cues["place"],
        "known": name.key in cast.known,
        "shown": name.key in cast.first_names,
        "doubted": name.key in cast.doubted,
        "follows": previous_in_run(sentence, run[0]) is not None,
        "introduced": len(run) > 1 and is_introduced(sentence, run[0]),
        "acts": acts(sentence, run[-1]),
        "record": is_record,
        "personal": is_personal(document, sentence),
        f"pronoun {_agreement(sentence, run, name)}": 1,
    }
    for where, sentences in (("earlier", document.recent), ("here", [sentence])):
        sites = (site for each in sentences for site in filter(None, each.sites))
        genders = {"same" if s.pronoun.gender == name.gender else "other" for s in sites if s.pronoun}
        facts[" ".join(["pronouns", where, *sorted(genders), *["record"] * is_record])] = 1
    return facts | (_habits(document, sentence, name) if len(run) == 1 else _rest(document, sentence, run))


def _agreement(sentence: Sentence, run: list[int], name: Name) -> str:
    """Whether the next pronoun has the name's gender, and whether anybody else could have it."""
    sites = sentence.sites
    at = next((j for j in range(run[-1], len(sites)) if (site := sites[j]) and site.pronoun), 0)
    if not (site := sites[at]) or not site.pronoun or not at:
        return "none"
    gender = site.pronoun.gender
    others = (
        site.noun or site.name or site.pronoun for j, site in enumerate(sites[:at]) if site and j not in run
    )
    is_alone = not any(other and other.gender == gender for other in others)
    return ("same" if gender == name.gender else "other") + " alone" * is_alone


def _habits(document: Document, sentence: Sentence, name: Name) -> dict[str, float]:
    """A text calls its people alike: by surname, or by first name."""
    vocabulary, firsts, lasts = load_vocabulary(), set(), set()
    for each in (*document.recent, sentence):
        for i in compress(count(), map(str.istitle, each.tokens)):
            site = each.sites[i]
            if not is_capitalised(each, i) or next_in_run(each, i) or previous_in_run(each, i) is not None:
                continue
            word = split_clitics(each.tokens[i])[0]
            if site and site.name and site.name.surname < 10 and not site.name.word:
                firsts.add(site.name.key)
            elif (
                not (site and site.pronoun) and vocabulary.is_surname(word) and not vocabulary.is_common(word)
            ):
                lasts.add(word.lower())
    return {
        "first names": min(len(firsts - {name.key}), 2),
        "surnames": min(len(lasts - {name.key}), 2),
        "full names": min(len(document.cast.first_names), 3) / 2,
        "subject": document.last_person[name.gender] >= document.number - 1,
    }


def _rest(document: Document, sentence: Sentence, run: list[int]) -> dict[str, float]:
    vocabulary, site = load_vocabulary(), sentence.sites[run[-1]]
    last = split_clitics(sentence.tokens[run[-1]])[0]
    return {
        "weak head": bool(head_of(sentence, run, "weak-head")),
        "last surname": vocabulary.is_surname(last),
        "last common": vocabulary.is_common(last),
        "last common alone": vocabulary.is_common(last) and not vocabulary.is_surname(last),
        "last first name": bool(site and site.name and site.name.surname < 20),
        "last seen": last.lower() in document.cast.surnames,
        "last suffix": sentence.is_cue(run[-1], "suffix"),
        "long": len(run) > 2,
    }
