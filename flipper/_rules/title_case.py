"""Signs that a word stands inside a longer name in Title Case: "A Man Called Peter", "Dangerous Women"."""

from flipper._entries import Noun
from flipper._runs import is_capitalised, is_possessive, next_in_run, previous_in_run
from flipper._sentence import Sentence
from flipper._vocabulary import ARTICLES, load_vocabulary

# Not "for": a School for Girls follows its pupil, as it does in MT-GenEval's references.
_LINKS = frozenset(["of", "on", "to", "in", "with"])


def is_a_name_in_a_title(sentence: Sentence, run: list[int]) -> bool:
    """For a name that is new to the document."""
    i, end, tokens = run[0], run[-1], sentence.tokens
    if any(_is_a_verb(sentence, j) for j in run[1:]):
        # "Bart Got a Room" is a film, but a headline with a pronoun in it speaks of the person.
        return not any((site := sentence.sites[j]) and site.pronoun for j in run)
    if is_possessive(sentence, end):
        return len(run) == 1 and _is_owned_in_a_title(sentence, end + 1)
    if is_capitalised(sentence, i - 1):
        is_verbal = _is_a_verb(sentence, i - 1) or tokens[i - 1].endswith("ing")
        return is_verbal and _is_a_title_word(sentence, i - 1) and not sentence.starts_line(i)
    is_a_work = sentence.is_cue(i - 2, "titled")
    # The Battle of Cassino names a place, but the Office of Sarah Jones has her in it.
    is_linked = (tokens[i - 1] == "of" and len(run) == 1) or (tokens[i - 1] in _LINKS and is_a_work)
    return is_linked and _is_a_title_word(sentence, i - 2)


def is_a_noun_in_a_title(sentence: Sentence, i: int, noun: Noun) -> bool:
    """For a noun that has a capital in the middle of a sentence."""
    tokens = sentence.tokens
    j = i - 1 - (tokens[i - 1] in ARTICLES)
    is_linked = tokens[j] in _LINKS and _is_a_title_word(sentence, j - 1)
    if noun.kind == "abstract":
        return is_linked or _follows_a_capital(sentence, i)
    if noun.kind == "person" or (noun.is_plural and noun.kind == "kinship"):
        has_more = is_capitalised(sentence, i + 1) and _is_a_title_word(sentence, i + 1)
        is_named = _follows_a_capital(sentence, i) and not sentence.is_cue(i - 1, "modifier")  # Senior Men
        is_a_group = noun.is_plural and (has_more or is_named)
        return is_a_group or (is_linked and not next_in_run(sentence, i))
    is_owned = is_possessive(sentence, i - 1) and is_capitalised(sentence, i - 1)
    is_alone = not sentence.is_initial(i - 1) and not next_in_run(sentence, i)
    return is_owned and is_alone and not noun.neutral.endswith("parent")  # "Jo's Dad" is the man


def _is_a_title_word(sentence: Sentence, i: int) -> bool:
    """A common word whose capital comes neither from its place in the sentence nor from an office."""
    token, site = sentence.tokens[i], sentence.sites[i]
    if not token.istitle() or site or sentence.is_initial(i) or not load_vocabulary().is_common(token):
        return False
    return not any(sentence.is_cue(i, kind) for kind in ("person", "honorific", "modifier"))


def _is_a_verb(sentence: Sentence, i: int) -> bool:
    word, vocabulary = sentence.tokens[i], load_vocabulary()
    is_inflected = len(word) > 2 and (word.endswith("s") or vocabulary.is_past(word))
    if not is_inflected or not vocabulary.makes_a_clause(word) or vocabulary.is_function_word(word):
        return False
    is_joined = sentence.gap(i) == " " and sentence.tokens[i - 1] != "."
    return is_joined and _is_a_title_word(sentence, i) and not vocabulary.is_surname(word)


def _is_owned_in_a_title(sentence: Sentence, i: int) -> bool:
    """ "Gregory's Girl" and "Stephen's Green", but not "Tom's Aunt May" or "Emma's Birthday"."""
    after, site = sentence.tokens[i + 1], sentence.sites[i]
    is_a_word = is_capitalised(sentence, i) and (sentence.is_cue(i, "weak-head") or bool(site and site.noun))
    is_over = not after.isalnum() or (after.islower() and load_vocabulary().is_function_word(after))
    return is_a_word and is_over and not sentence.is_initial(i - 1)


def _follows_a_capital(sentence: Sentence, i: int) -> bool:
    previous = previous_in_run(sentence, i)
    return previous is not None and not sentence.is_initial(previous)
