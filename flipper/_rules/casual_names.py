"""First names typed in lower case, as in chats: "tell emma im late"."""

from flipper import _embedded
from flipper._document import Document
from flipper._name_table import Name
from flipper._rules.renaming import NO_TITLE, rename_person
from flipper._runs import is_broken, is_capitalised
from flipper._sentence import Sentence

# The log-odds that a name needs here if it is also a word.
_NEEDED = 1.5
_A_HABIT = 12


def flip_casual_name(document: Document, sentence: Sentence, i: int, name: Name) -> None:
    is_known = document.cast.knows(name)
    is_speaker = _labels_a_line(sentence, i)
    if name.word >= 90 and not is_known and not is_speaker:
        return
    if not is_speaker and document.capitalised_names >= _A_HABIT and (name.word or not is_known):
        return  # in such a text "timothy" is a grass, and "ben" is dialect
    if not is_speaker and not _is_a_person(sentence, i, name, is_known=is_known):
        return
    document.capitalised_names = 0
    after = sentence.sites[i + 1]
    surname = after.name if after and sentence.gap(i + 1) == " " else None
    has_surname = surname is not None and surname.surname > 3 and surname.word < 50
    rename_person(document, sentence, [i, i + 1] if has_surname else [i], NO_TITLE)


def _labels_a_line(sentence: Sentence, i: int) -> bool:
    """ "mark: hi", "[10:21] mark: hi", "<mark> hi", and the one addressed in "<emma> mark: hi"."""
    before, after = sentence.tokens[i - 1], sentence.tokens[i + 1]
    if before == "<":
        return sentence.gap(i + 1).startswith("> ")
    return after == ":" and (before in ("", "]") or ">" in sentence.gap(i)) and _is_casual(sentence)


def _is_casual(sentence: Sentence) -> bool:
    first = next((token for token in sentence.written if token.isalpha()), "")
    return first.islower() and not any(is_capitalised(sentence, j) for j in range(len(sentence.tokens)))


def _is_a_person(sentence: Sentence, i: int, name: Name, *, is_known: bool) -> bool:
    """A writer who uses capitals would have given a name one, so there it must be nothing but a name."""
    if sentence.is_hyphen(i - 1) or sentence.is_hyphen(i + 1) or is_broken(sentence, i):
        return False
    if name.surname > 60 and not is_known:
        return False
    is_formal = not _is_casual(sentence)
    if is_formal and len(name.key) == 2 and sentence.tokens[i + 1] == ".":
        return False  # an abbreviation: "2nd ed."
    if name.word > (5 if is_known else 0) and is_formal:
        return False
    odds = _embedded.is_first_name(sentence, [i], name) + _embedded.SEEN_BEFORE * is_known
    return odds > (_NEEDED if name.word or name.other or (is_formal and not is_known) else 0)
