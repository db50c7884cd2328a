"""First names: whether a word names a person here, and which words of a longer name flip."""

from flipper import _embedded
from flipper._document import Document
from flipper._entries import Site
from flipper._name_table import Name
from flipper._phrases import Match
from flipper._questions import is_near_work
from flipper._rules.casual_names import flip_casual_name
from flipper._rules.namesakes import is_a_thing_here, names_a_thing
from flipper._rules.quotes import follows_a_nickname, is_a_quoted_value
from flipper._rules.renaming import NO_TITLE, UsedTitle, rename_person
from flipper._runs import head_of, is_capitalised, next_in_run, previous_in_run, run_from
from flipper._sentence import Sentence
from flipper._vocabulary import load_vocabulary

_AFTER_AN_ARTICLE = 4.0
_AS_AN_OWNER = 2.0
_A_REGULAR = 4
# After these a name may be a ship, a brand or a work: the Mary Rose, a Mercedes, "Emma".
_THING_CUES = frozenset(["the", "The", "a", "A", "an", "An", '"', "“", "‘", "'", "-", "&", "of"])
_PLACE_CUES = frozenset(["in", "to", "from", "at", "near", "on", "for", "around", "outside", ","])
# Shares of a name's bearers who have it as a surname, in per cent.
_SELDOM_A_SURNAME, _OFTEN_A_SURNAME = 8, 35


def flip_name(document: Document, sentence: Sentence, i: int, name: Name) -> None:
    tokens = sentence.tokens
    if not tokens[i][0].isupper():
        flip_casual_name(document, sentence, i, name)
        return
    if name.key in document.cast.known and _is_plainly_alone(sentence, i, name):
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
    elif not is_surname(document, sentence, run, sentence.sites[i]):
        # In "SMITH John" the word before is the surname, and in "Poor John" it is no name at all.
        is_first = (
            previous is None
            or (sentence.written[previous].isupper() and len(sentence.tokens[previous]) > 3)
            or (sentence.is_cue(previous, "modifier") and sentence.is_initial(previous))
        )
        odds = _odds(document, sentence, run, name, is_plain=is_first)
        if odds > 0:
            rename_person(document, sentence, run, NO_TITLE)
            return
        if not name.word and len(run) == 1:
            document.cast.doubted[name.key] = document.cast.doubted.get(name.key, 0) + 1
        if odds > _embedded.CLEARLY_NOT:
            sentence.note(i, i, "doubt", "may not be a person's first name here")
        if not (name.word and sentence.is_initial(i)):  # "Will Emma come?" goes on to Emma.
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
        and (
            any(not sentence.is_cue(j, "suffix") for j in run[1:] if not sentence.is_hyphen(j - 1))
            or _is_first_name_after(document, first.name, title[0], site)
        )
    )
    rename_person(document, sentence, run, title, has_first_name=has_first_name)


def is_surname(document: Document, sentence: Sentence, run: list[int], site: Site | None) -> bool:
    """Whether the word that starts `run` is plainly a surname: J. King, van Dyke, or seen as one before."""
    i = run[0]
    if site is None or not (site.name or (site.noun and "surname" in site.noun.senses)):
        return False
    if len(run) > 1 and not all(sentence.is_hyphen(j - 1) for j in run[1:]):
        return False
    if follows_a_nickname(sentence, i):
        return True
    previous = previous_in_run(sentence, i)
    if len(run) > 1 or sentence.is_hyphen(i - 1):
        # Half of a double-barrelled name, after a first name that the table lacks.
        return previous is not None and not load_vocabulary().is_common(sentence.tokens[previous])
    if previous is not None:
        has_initial = len(sentence.tokens[previous]) == 1 and sentence.tokens[previous + 1] == "."
        has_particle = sentence.tokens[i - 1] in sentence.cues["particle"]
        return has_initial or has_particle or (not site.name and sentence.is_cue(previous, "honorific"))
    key = site.name.key if site.name else site.key
    if key not in document.cast.surnames or key in document.cast.known:
        return False
    return bool(site.name) or not (sentence.is_cue(i - 1, "determiner") or sentence.tokens[i + 1] == "of")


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
    before = sentence.tokens[i - 1]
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
    is_common_name = site.name.frequency >= 1000 and (site.noun is None or "name" in site.noun.senses)
    return is_common_name and (sentence.written[i].istitle() or bool(next_in_run(sentence, i)))


def is_character(document: Document, sentence: Sentence, match: Match) -> bool:
    """Whether a title that is a name (Jane Eyre, Dorian Gray) means the person here rather than the work."""
    run, tokens = match.positions, sentence.tokens
    name = next((site.name for i in run[:2] if (site := sentence.sites[i]) and site.name), None)
    if name is None or any(is_near_work(sentence, run)) or tokens[run[0] - 1] in _THING_CUES:
        return False
    if match.phrase.text in document.cast.characters or document.cast.known.get(name.key, 0) >= _A_REGULAR:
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


def _is_plainly_alone(sentence: Sentence, i: int, name: Name) -> bool:
    """A short cut for most mentions in a story: no capital beside the name, and no sign of a thing."""
    before, after = sentence.tokens[i - 1], sentence.tokens[i + 1]
    if before in _THING_CUES or before in sentence.cues["work"] or (name.word >= 50 and not before.islower()):
        return False
    if before == "in" or (name.other and ("place" not in name.other or before in _PLACE_CUES)):
        return False
    particles = sentence.cues["particle"]
    is_clear_before = before in ("", ",") or (before.islower() and before not in particles)
    return is_clear_before and (after in ",.;?!" or (after.islower() and after not in particles))


def _odds(document: Document, sentence: Sentence, run: list[int], name: Name, *, is_plain: bool) -> float:
    i = run[0]
    cast = document.cast
    seen = cast.known.get(name.key, 0) + (name.key in cast.renamed) - cast.doubted.get(name.key, 0)
    is_known = seen > 0
    if (answer := _embedded.overruled(sentence, "first-name", i)) is not None:
        return answer
    if is_a_thing_here(sentence, run, name) or (not is_known and names_a_thing(sentence, run, name)):
        return -_embedded.DOUBTFUL
    is_ambiguous = sentence.tokens[i - 1] in _PLACE_CUES if name.other == "place" else bool(name.other)
    is_regular = seen >= _A_REGULAR and is_plain and name.word < 50 and not is_ambiguous
    if is_regular and not sentence.is_cue(i - 1, "determiner") and not is_near_work(sentence, run)[0]:
        return _embedded.SURE
    is_clear = not name.word and not name.other and (name.surname < _OFTEN_A_SURNAME or len(run) > 1)
    is_clear = is_clear or (is_known and not name.other and (name.word < 50 or not sentence.is_initial(i)))
    # A rare name that is also a foreign word or a surname is not taken on trust.
    is_clear = is_clear and is_plain and (is_known or name.frequency >= 100)
    before = sentence.tokens[i - 1]
    could_be_a_place = len(run) > 1 and before in _PLACE_CUES and head_of(sentence, run, "weak-head")
    if (
        is_clear
        and before not in _THING_CUES
        and not could_be_a_place
        and not any(is_near_work(sentence, run))
    ):
        return _embedded.SURE
    is_label = sentence.tokens[i + 1] == ":" or "\t" in sentence.gap(i + 1)
    if is_label and sentence.is_initial(i) and name.word < 100 and not name.other and name.frequency >= 1000:
        return _embedded.SURE  # a speaker, or the first cell of a row
    if not name.word and not name.other and name.frequency >= 300 and is_a_quoted_value(sentence, i):
        return _embedded.SURE
    if sentence.tokens[i].isupper() and not is_known and not _is_a_name_in_capitals(sentence, i, name):
        return -_embedded.SURE
    odds = _embedded.is_first_name(sentence, run, name)
    if (
        not before
        and name.frequency >= 500
        and name.word < 50
        and not name.other
        and sentence.tokens[i].endswith(("'s", "’s"))
    ):
        odds += _AS_AN_OWNER  # people own things far more often than a bob does
    if before in ("the", "The") and len(run) == 1:
        odds -= _AFTER_AN_ARTICLE
    # A person and a place of one name can share a sentence, so there what was seen counts for less.
    weight = _embedded.SEEN_BEFORE / 2 if name.other and before in _PLACE_CUES else _embedded.SEEN_BEFORE
    return odds + (weight if is_known else -weight if seen < -1 and len(run) == 1 else 0)


def _is_a_name_in_capitals(sentence: Sentence, i: int, name: Name) -> bool:
    """A script writes JACK so. Elsewhere a word in capitals is an acronym (ADA) or stressed (I WILL)."""
    if name.frequency < 300 or (len(name.key) < 4 and name.frequency < 3000):
        return sentence.tokens[i + 1] == ":"
    return name.word < 50 or sentence.is_initial(i)


def _is_first_name_after(document: Document, name: Name, gender: str, title: Site | None) -> bool:
    """Whether a lone name after a title is a first name (Aunt May, Miss Emma) or a surname (Mrs. Henry)."""
    if name.gender not in (gender, "u"):
        return False
    if document.cast.knows(name):
        return name.key not in document.cast.surnames
    if name.key in document.cast.surnames:
        return False
    if title is None or (title.title and title.title.is_abbreviation):
        return name.surname < _SELDOM_A_SURNAME and name.word < 50 and name.frequency >= 100
    if title.key == "lord" and name.frequency < 1000:
        return False  # Lord Orville is named for a family or a place, and only a younger son is Lord Henry
    takes_surnames = title.title is not None and title.key not in ("sir", "dame")
    is_cleric = title.key == "father"
    return name.surname < (_OFTEN_A_SURNAME if takes_surnames or is_cleric else 90)
