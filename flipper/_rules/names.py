"""First names: whether a word names a person here, and which words of a longer name flip."""

from flipper import _embedded
from flipper._document import Document
from flipper._entries import Site
from flipper._name_table import RARE, Name
from flipper._phrases import Match
from flipper._questions import is_near_work
from flipper._rules.casual_names import flip_casual_name
from flipper._rules.name_odds import A_REGULAR, PLACE_CUES, THING_CUES, name_odds
from flipper._rules.newcomers import passes_check
from flipper._rules.proper_nouns import is_used_as_a_name
from flipper._rules.renaming import NO_TITLE, UsedTitle, rename_person
from flipper._rules.surnames import (
    OFTEN_A_SURNAME,
    is_first_name_after,
    is_surname,
)
from flipper._runs import head_of, is_capitalised, next_in_run, previous_in_run, run_from
from flipper._sentence import Sentence
from flipper._vocabulary import load_vocabulary


def flip_name(document: Document, sentence: Sentence, i: int, name: Name) -> None:
    tokens = sentence.tokens
    if not tokens[i][0].isupper():
        flip_casual_name(document, sentence, i, name)
        return
    document.capitalised_names += 1
    cast = document.cast
    is_known = cast.known.get(name.key, 0) > cast.doubted.get(name.key, 0) and name.key not in cast.surnames
    if is_known and _is_plainly_alone(sentence, i, name):
        rename_person(document, sentence, [i], NO_TITLE)
        return
    run = run_from(sentence, i)
    previous = previous_in_run(sentence, i)
    if (previous is not None and sentence.is_cue(previous, "saint")) or head_of(sentence, run):
        sentence.note(i, run[-1], "proper-name", "part of the name of a place, a body or an event")
        sentence.done = run[-1] + 1
    elif previous is not None and sentence.is_cue(previous, "honorific"):
        title = sentence.written[previous] + "." * (sentence.tokens[previous + 1] == ".")
        flip_after_title(document, sentence, i, (name.gender, title, title), None)
    elif _is_a_style(sentence, run, name):
        return
    elif is_surname(document, sentence, run, sentence.sites[i]):
        if previous is not None and name.frequency < RARE:
            cast.add_surname(name.key)
    else:
        # In "SMITH John" the word before is the surname, and in "Poor John" it is no name at all.
        is_first = (
            previous is None
            or (sentence.written[previous].isupper() and len(sentence.tokens[previous]) > 3)
            or (sentence.is_cue(previous, "modifier") and sentence.is_initial(previous))
        )
        odds = name_odds(document, sentence, run, name, is_plain=is_first)
        if odds > 0 and passes_check(document, sentence, run, name, odds):
            rename_person(document, sentence, run, NO_TITLE)
            return
        opens_as_a_word = name.word and sentence.is_initial(i)
        # The checker's doubts do not add up, or a few would hide a character for a whole book.
        if len(run) == 1 and odds <= 0 and not opens_as_a_word and name.key not in document.guessed_until:
            cast.doubted[name.key] = cast.doubted.get(name.key, 0) + 1
        if len(run) == 1 and not is_first and name.surname >= OFTEN_A_SURNAME:
            cast.add_surname(name.key)  # Snake Anson
        if odds > _embedded.CLEARLY_NOT:
            sentence.note(i, i, "doubt", "may not be a person's first name here")
        if not opens_as_a_word:  # "Will Emma come?" goes on to Emma.
            sentence.done = run[-1] + 1


def flip_after_title(
    document: Document, sentence: Sentence, i: int, title: UsedTitle, site: Site | None
) -> None:
    """The name at `i` follows a title. `site` is that title, unless it has no gender."""
    run = run_from(sentence, i)
    first = sentence.sites[i]
    if first and len(run) > 1 and not first.name and (first.noun or first.title):
        return  # a second title: Mr. Chairman Lee
    if first and first.noun and not first.name and "surname" not in first.noun.senses:
        return  # Madam Chairwoman, Queen Mother
    if len(run) > 1 and sentence.is_cue(i, "honorific") and not (first and first.name):
        return
    has_first_name = (
        first is not None
        and first.name is not None
        and not sentence.is_cue(i - 1, "particle")  # the Marquis de Lafayette
        and (
            any(not sentence.is_cue(j, "suffix") for j in run[1:] if not sentence.is_hyphen(j - 1))
            or is_first_name_after(document, first.name, title[0], site)
        )
    )
    rename_person(document, sentence, run, title, has_first_name=has_first_name)


def is_name_rather_than_noun(document: Document, sentence: Sentence, i: int, site: Site) -> bool:
    """For a word that can be either: "Guy Fawkes", "asked Earl"; but "the Earl of Kent", "Don Pedro"."""
    assert site.name is not None
    if not is_capitalised(sentence, i):
        return False
    if sentence.is_cue(sentence.word_before(i), "honorific") and next_in_run(sentence, i):
        return True  # Dr. Freeman Smith
    if not site.noun and site.title and "name" in site.title.opposites:
        after = sentence.sites[i + 1]
        is_title = after and after.name and after.name.origin in ("hispanic", "italian", "portuguese")
        return not is_title and site.name.frequency >= 300
    before, after = sentence.tokens[i - 1], sentence.sites[i + 1]
    is_a_rank = site.noun and site.noun.kind == "rank" and not next_in_run(sentence, i + 1)
    if is_a_rank and after and after.name and after.name.surname < 3 and next_in_run(sentence, i):
        return False  # Earl Robert
    if (
        sentence.is_cue(i - 1, "determiner")
        or sentence.tokens[i + 1] == "of"
        or (
            before.endswith(("st", "nd", "rd", "th"))
            and (before[0].isdigit() or sentence.is_cue(i - 2, "determiner"))
        )
    ):
        return False
    if document.cast.knows(site.name) or (site.noun and "given-name" in site.noun.senses):
        return True
    if site.noun and "name" in site.noun.senses and is_used_as_a_name(sentence, i, site.noun):
        return True
    is_common_name = site.name.frequency >= 1000 and (site.noun is None or "name" in site.noun.senses)
    return is_common_name and (sentence.written[i].istitle() or bool(next_in_run(sentence, i)))


def is_character(document: Document, sentence: Sentence, match: Match) -> bool:
    """Whether a title that is a name (Jane Eyre, Dorian Gray) means the person here rather than the work."""
    run, tokens = match.positions, sentence.tokens
    name = next((site.name for i in run[:2] if (site := sentence.sites[i]) and site.name), None)
    if name is None or any(is_near_work(sentence, run)) or tokens[run[0] - 1] in THING_CUES:
        return False
    if match.phrase.text in document.cast.characters or document.cast.known.get(name.key, 0) >= A_REGULAR:
        return True
    if run_from(sentence, run[0]) != run or head_of(sentence, run) or len(run) > 3:
        return False
    vocabulary = load_vocabulary()
    speaks = tokens[run[0] - 2] in ('"', "”", "’") and vocabulary.is_past(tokens[run[0] - 1])
    later = (site.pronoun.gender for site in sentence.sites[run[-1] :] if site and site.pronoun)
    earlier = (site.pronoun for site in sentence.sites[: run[0]] if site)
    acts = vocabulary.is_past(tokens[run[-1] + 1]) and tokens[run[-1] + 1] != "was" and not any(earlier)
    if speaks or sentence.is_cue(run[0] - 1, "character") or (acts and name.gender in later):
        document.cast.characters.add(match.phrase.text)
    return match.phrase.text in document.cast.characters


def _is_a_style(sentence: Sentence, run: list[int], name: Name) -> bool:
    """Some words before a name are also first names: Marshal Soult, Mont Blanc."""
    if len(run) > 1 and name.frequency < 2 * RARE:
        return sentence.is_cue(run[0], "honorific") or sentence.is_cue(run[0], "saint")
    return name.word >= 30 and len(run) > 2 and sentence.is_cue(run[0], "honorific")


def _is_plainly_alone(sentence: Sentence, i: int, name: Name) -> bool:
    """A short cut for most mentions in a story: no capital beside the name, and no sign of a thing."""
    before, after = sentence.tokens[i - 1], sentence.tokens[i + 1]
    if before in THING_CUES or before in sentence.cues["work"] or (name.word >= 50 and not before.islower()):
        return False
    if before in ("in", "at") or (name.other and ("place" not in name.other or before in PLACE_CUES)):
        return False
    particles = sentence.cues["particle"]
    is_clear_before = before in ("", ",") or (before.islower() and before not in particles)
    return is_clear_before and (after in ",.;?!" or (after.islower() and after not in particles))
