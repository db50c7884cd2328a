"""How likely a capitalised word is a first name, from its sentence and what the document has shown."""

from flipper import _embedded
from flipper._document import Document
from flipper._name_table import RARE, Name
from flipper._questions import is_near_work
from flipper._rules.namesakes import is_a_thing_here, names_a_thing
from flipper._rules.newcomers import A_PASSAGE
from flipper._rules.persons import acts, is_introduced
from flipper._rules.places import is_a_place
from flipper._rules.quotes import is_a_quoted_value
from flipper._rules.surnames import (
    OFTEN_A_SURNAME,
    is_half_a_name,
    may_be_a_surname,
)
from flipper._runs import head_of
from flipper._sentence import Sentence

_AFTER_AN_ARTICLE = 4.0
_AS_AN_OWNER = 2.0
_MOSTLY_A_PLACE = 3.0
A_REGULAR = 4
# After these a name may be a ship, a brand or a work: the Mary Rose, a Mercedes, "Emma".
THING_CUES = frozenset(["the", "The", "a", "A", "an", "An", '"', "“", "‘", "'", "-", "&", "of"])
PLACE_CUES = frozenset(["in", "to", "from", "at", "near", "on", "for", "around", "outside", ","])


def name_odds(document: Document, sentence: Sentence, run: list[int], name: Name, *, is_plain: bool) -> float:
    i = run[0]
    cast = document.cast
    seen = cast.known.get(name.key, 0) + (name.key in cast.renamed) - cast.doubted.get(name.key, 0)
    is_known = seen > 0
    if (answer := _embedded.overruled(sentence, "first-name", i)) is not None:
        return answer
    if _is_a_namesake(document, sentence, run, name, seen):
        return -_embedded.DOUBTFUL
    is_ambiguous = sentence.tokens[i - 1] in PLACE_CUES if name.other == "place" else bool(name.other)
    is_regular = seen >= A_REGULAR and is_plain and name.word < 50 and not is_ambiguous
    if is_regular and not sentence.is_cue(i - 1, "determiner") and not is_near_work(sentence, run)[0]:
        return _embedded.SURE
    is_clear = not name.word and not name.other and (name.surname < OFTEN_A_SURNAME or len(run) > 1)
    is_clear = is_clear or (is_known and not name.other and (name.word < 50 or not sentence.is_initial(i)))
    # A rare name that is also a foreign word or a surname is not taken on trust.
    is_clear = is_clear and is_plain and (is_known or name.frequency >= RARE)
    before = sentence.tokens[i - 1]
    could_be_a_place = len(run) > 1 and before in PLACE_CUES and head_of(sentence, run, "weak-head")
    if (
        is_clear
        and before not in THING_CUES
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
    weight = _embedded.SEEN_BEFORE / 2 if name.other and before in PLACE_CUES else _embedded.SEEN_BEFORE
    return odds + (weight if is_known else -weight if seen < -1 and len(run) == 1 else 0)


def _is_a_namesake(document: Document, sentence: Sentence, run: list[int], name: Name, seen: int) -> bool:
    """Whether the name means something else. The more often it was a person (`seen`), the more that takes."""
    i, cast = run[0], document.cast
    second = sentence.tokens[run[1]] if len(run) > 1 else None
    if second and cast.things.get(name.key) == second:
        return True
    if is_a_thing_here(sentence, run, name):
        if second and (name.word or len(run) > 2):
            cast.things[name.key] = second
        return True
    if seen >= A_REGULAR or (seen > 0 and (name.other or name.key in cast.first_names) and not second):
        return False
    if is_a_place(sentence, run, name):
        if second:
            cast.things[name.key] = second
        cast.places.add(name.key)
        return True
    if seen > 0 and (name.frequency >= RARE or name.key not in cast.places):
        return False
    if names_a_thing(sentence, run, name) or is_half_a_name(sentence, run, name):
        return True
    if second:
        return False
    if is_introduced(sentence, i):
        if name.key not in cast.places:
            cast.doubted.pop(name.key, None)
        return False
    # A guess lapses once the text has moved on, lest it hide a character for a whole book.
    if document.number <= document.guessed_until.get(name.key, 0):
        return True
    if may_be_a_surname(document, sentence, i, name):
        document.guessed_until[name.key] = document.number + A_PASSAGE
        return True
    is_elsewhere = name.key in cast.places or (seen <= -A_REGULAR and not name.other)
    if name.key in sentence.cues["place"] and not is_elsewhere:
        is_elsewhere = _embedded.is_first_name(sentence, run, name._replace(other="place")) < _MOSTLY_A_PLACE
    return name.key in sentence.cues["surname"] or (is_elsewhere and not acts(sentence, i))


def _is_a_name_in_capitals(sentence: Sentence, i: int, name: Name) -> bool:
    """A script writes JACK so. Elsewhere a word in capitals is an acronym (ADA) or stressed (I WILL)."""
    if name.frequency < 300 or (len(name.key) < 4 and name.frequency < 3000):
        return sentence.tokens[i + 1] == ":"
    return name.word < 50 or sentence.is_initial(i)
