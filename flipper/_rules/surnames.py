"""Whether a word that can be a first name is a surname here, and so stays."""

from flipper._document import Document
from flipper._entries import Site
from flipper._name_table import RARE, Name
from flipper._people import Cast
from flipper._rules.quotes import follows_a_nickname
from flipper._rules.registers import is_a_record
from flipper._runs import is_capitalised, next_in_run, previous_in_run
from flipper._sentence import Sentence
from flipper._vocabulary import load_vocabulary

# Shares of a name's bearers who have it as a surname, in per cent.
_SELDOM, _SOMETIMES, OFTEN_A_SURNAME, _MOSTLY = 8, 10, 35, 75
_BEFORE_SURNAMES = frozenset(["née", "nee", "né", "de", "von", "van"])
_A_FEW = 3


def is_surname(document: Document, sentence: Sentence, run: list[int], site: Site | None) -> bool:
    """Whether the word that starts `run` is plainly a surname: J. King, van Dyke, or seen as one before."""
    i = run[0]
    if site is None or not (site.name or (site.noun and "surname" in site.noun.senses)):
        return False
    if len(run) > 1 and not all(sentence.is_hyphen(j - 1) for j in run[1:]):
        if sentence.tokens[i - 1] == "de":
            return is_capitalised(sentence, i - 2)  # Lee de Forest Smith
        return sentence.is_cue(i, "particle") and _follows_a_given_name(sentence, i)  # Riadh Ben Aissa
    if follows_a_nickname(sentence, i):
        return True
    previous = previous_in_run(sentence, i)
    if len(run) > 1 or sentence.is_hyphen(i - 1):
        # Half of a double-barrelled name, after a first name that the table lacks.
        return previous is not None and not load_vocabulary().is_common(sentence.tokens[previous])
    if previous is not None:
        if site.name and site.name.frequency < RARE and _is_a_given_name(sentence, previous):
            return True
        has_initial = len(sentence.tokens[previous]) == 1 and sentence.tokens[previous + 1] == "."
        has_particle = sentence.tokens[i - 1] in sentence.cues["particle"]
        if has_initial or has_particle or not site.name:
            return has_initial or has_particle or sentence.is_cue(previous, "honorific")
    if site.name:
        return _was_a_surname(document.cast, site.name)
    is_a_noun = sentence.is_cue(i - 1, "determiner") or sentence.tokens[i + 1] == "of"
    return site.key in document.cast.surnames and not is_a_noun


def _was_a_surname(cast: Cast, name: Name) -> bool:
    """What the document has shown counts for more than a few guesses at the name on its own."""
    shown = cast.first_names.get(name.key, 0)
    taken, as_surname = cast.known.get(name.key, 0), cast.surnames.get(name.key, 0)
    is_outweighed = not shown and as_surname > 1 and as_surname * _A_FEW >= taken
    return as_surname > shown and (taken <= shown or is_outweighed or _is_a_guess(cast, name))


def _is_a_guess(cast: Cast, name: Name) -> bool:
    guesses = cast.known.get(name.key, 0) - cast.first_names.get(name.key, 0)
    return guesses <= _A_FEW and (name.surname >= _SELDOM or name.frequency < RARE)


def is_first_name_after(document: Document, name: Name, gender: str, title: Site | None) -> bool:
    """Whether a lone name after a title is a first name (Aunt May, Miss Emma) or a surname (Mrs. Henry)."""
    if name.gender not in (gender, "u"):
        return False
    cast = document.cast
    if name.key in cast.surnames:
        return False
    is_formal = title is None or bool(title.title and title.title.is_abbreviation)
    if cast.knows(name):
        is_shown = name.key in cast.first_names or name.key not in cast.known
        return is_shown or not (is_formal and _is_a_guess(cast, name))
    is_kin = bool(title and title.noun and title.noun.kind == "kinship")
    if name.key in document.entries.cues["surname"] and not is_kin and not (title and title.key == "sir"):
        return False  # Lord Byron
    if title is None and name.other:
        return False  # Sergeant Troy
    if title is None or is_formal:
        # These endings came to first names from surnames: Mr. Greyson.
        is_borrowed = name.key.endswith(("son", "ton")) and name.frequency < 1000
        return name.surname < _SELDOM and name.word < 50 and name.frequency >= RARE and not is_borrowed
    if title.key == "lord" and name.frequency < 1000:
        return False  # Lord Orville is named for a family or a place, and only a younger son is Lord Henry
    takes_surnames = title.title is not None and title.key not in ("sir", "dame")
    is_cleric = title.key == "father"
    return name.surname < (OFTEN_A_SURNAME if takes_surnames or is_cleric else 90)


def is_half_a_name(sentence: Sentence, run: list[int], name: Name) -> bool:
    """Douglas-Home, Obi-Wan and Bo-lung cannot flip by halves, as Mary-Jane can."""
    i = run[0]
    if not sentence.is_hyphen(i + 1) or not sentence.tokens[i + 2][:1].isalpha():
        return False
    if not is_capitalised(sentence, i + 2):
        is_a_syllable = len(name.key) <= 3 and name.frequency < 1000
        return (
            is_a_syllable
            or not load_vocabulary().is_common(sentence.tokens[i + 2])
            or sentence.is_hyphen(i + 3)
        )
    if not all(sentence.is_hyphen(j - 1) for j in run[1:]):
        return False  # a surname follows
    site = sentence.sites[i + 2]
    second = site.name if site else None
    return not second or second.surname >= OFTEN_A_SURNAME or name.surname >= OFTEN_A_SURNAME


def may_be_a_surname(document: Document, sentence: Sentence, i: int, name: Name) -> bool:
    """For a lone name that is new to the document, and that nothing introduces as a first name."""
    if name.frequency < RARE and name.key.startswith(("mac", "mc", "fitz")) and len(name.key) > 5:
        return True
    if sentence.tokens[i - 1].lower() in _BEFORE_SURNAMES or _ends_a_later_name(sentence, i, name):
        return True
    if name.surname >= _SELDOM and _is_among_surnames(document, sentence, i, name):
        return True
    is_unlikely = name.surname >= _SOMETIMES or name.frequency < RARE or name.other == "place"
    return is_unlikely and sentence.tokens[i + 1] not in ("of", "the") and is_a_record(document, sentence)


def _ends_a_later_name(sentence: Sentence, i: int, name: Name) -> bool:
    """As in "Zane was born Elizabeth Zane" and "Leslie was the son of Frank Leslie"."""
    is_described = sentence.is_initial(i) and sentence.tokens[i + 1] in ("is", "was")
    if not is_described and "born" not in sentence.tokens[i : i + 6]:
        return False
    later = (j for j, site in enumerate(sentence.sites) if j > i and site and site.name == name)
    return any(_follows_a_given_name(sentence, j) for j in later if not next_in_run(sentence, j))


def _follows_a_given_name(sentence: Sentence, i: int) -> bool:
    previous = previous_in_run(sentence, i)
    return previous is not None and _is_a_given_name(sentence, previous)


def _is_a_given_name(sentence: Sentence, i: int) -> bool:
    """For a capitalised word before another, whether or not the table has it."""
    if site := sentence.sites[i]:
        return bool(site.name) and not (site.noun or site.title)
    is_a_word = any(sentence.is_cue(i, kind) for kind in ("modifier", "honorific", "saint"))
    return not (is_a_word or load_vocabulary().is_common(sentence.tokens[i]))


def _is_among_surnames(document: Document, sentence: Sentence, i: int, name: Name) -> bool:
    """One list names everybody alike: "Hudd, Emmett and Whitfield"."""
    tokens = sentence.tokens
    for step in (-1, 1):
        j = i + step
        while tokens[j] in (",", "and", "or") and abs(j - i) < 3:
            j += step
        if j == i + step or j < 0 or not tokens[j].isalpha() or not tokens[j].istitle():
            continue
        if next_in_run(sentence, j) or (step < 0 and previous_in_run(sentence, j) is not None):
            continue
        if tokens[i + step] == "," and abs(j - i) == 2 and tokens[max(i, j) + 1] not in (",", "and", "or"):
            continue  # the comma ends a phrase: "In Leeds, Henry met us"
        site, key = sentence.sites[j], tokens[j].lower()
        if key in document.cast.surnames or key in sentence.cues["surname"]:
            return True
        other = site.name if site else None
        is_unlisted = not other and not load_vocabulary().is_common(key)
        if (other and other.surname >= _MOSTLY) or (is_unlisted and name.surname >= OFTEN_A_SURNAME):
            return True
    return False
