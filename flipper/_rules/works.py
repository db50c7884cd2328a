"""Signs that capitalised words are the title of a work, and so stay."""

from collections.abc import Container

from flipper._runs import is_capitalised, is_possessive
from flipper._sentence import Sentence
from flipper._vocabulary import load_vocabulary

_OPENING, _CLOSING = frozenset("\"“‘'`"), frozenset("\"”’'")
_LONGEST, _LONGEST_LIST = 6, 30
_IN_TITLES = frozenset(["a", "and", "the", "of", "in", "on"])
_SMALL = _IN_TITLES | {"an", "at", "by", "de", "for", "from", "or", "to", "with"}
_WITHIN = frozenset(",&:-")
_LISTING = frozenset(["including", "include", "included", "includes", "such", "as", "like"])
_ALSO_VERBS = frozenset(["plays", "shows", "tracks", "books", "films"])
_SPEAKERS = frozenset(["the", "this", "that", "my", "your", "our", "good", "great", "lovely"])
_FRONTING = frozenset(["In", "Throughout", "During", "Unlike", "After", "For"])


def is_in_a_quoted_title(sentence: Sentence, i: int) -> bool:
    """The song "Lonely Boy" is one; "Aunt Polly" and a cry of "Poor Mother!" are not."""
    tokens, vocabulary = sentence.tokens, load_vocabulary()
    if _CLOSING.isdisjoint(tokens[i + 1 : i + _LONGEST]):
        return False
    first, last = _edge(sentence, i, -1), _edge(sentence, i, 1)
    opens = first - 1 - (tokens[first - 2] == "`")
    if opens < 1 or tokens[first - 1] not in _OPENING or tokens[last + 1] not in _CLOSING:
        return False
    if (
        tokens[opens - 1] == ":"
        or not (sentence.gap(opens) or tokens[opens - 1] == "(")
        or sentence.gap(last + 1)
    ):
        return False
    if not (is_capitalised(sentence, first) and is_capitalised(sentence, last)):
        return False
    others = [j for j in range(first, last + 1) if j != i and is_capitalised(sentence, j)]
    plain = [j for j in others if not sentence.sites[j] and vocabulary.is_common(tokens[j])]
    ends_in_a_name = (site := sentence.sites[last]) is not None and site.name is not None and not site.noun
    is_a_phrase = any(vocabulary.is_function_word(token) for token in tokens[first + 1 : last])
    return (is_a_phrase or not ends_in_a_name) and any(not sentence.is_cue(j, "honorific") for j in plain)


def is_in_a_long_title(sentence: Sentence, i: int) -> bool:
    """Speech gives common words no capital, so "Barney Gets His Man," is a title whoever Barney is."""
    tokens, vocabulary = sentence.tokens, load_vocabulary()
    if _CLOSING.isdisjoint(tokens[i + 1 : i + 2 * _LONGEST]):
        return False
    first, last = _edge(sentence, i, -1, _WITHIN), _edge(sentence, i, 1, _WITHIN)
    if tokens[first - 1] not in _OPENING or tokens[last + 1] not in _CLOSING or sentence.gap(first):
        return False
    words = [j for j in range(first + 1, last + 1) if tokens[j][0].isalpha() and len(tokens[j]) > 1]
    if any(tokens[j].isupper() or (tokens[j].islower() and tokens[j] not in _SMALL) for j in words):
        return False
    is_long = len(words) > 1 or is_possessive(sentence, first)
    return (
        is_long
        and is_capitalised(sentence, first)
        and any(
            is_capitalised(sentence, j)
            and vocabulary.is_common(tokens[j])
            and (vocabulary.makes_a_clause(tokens[j]) or not vocabulary.is_surname(tokens[j]))
            and not (sentence.sites[j] or sentence.is_cue(j, "honorific") or sentence.is_cue(j, "person"))
            for j in words
        )
    )


def is_dated_like_a_work(sentence: Sentence, i: int) -> bool:
    """A film has one year in brackets, where an office has two: The Hired Girl (1965)."""
    tokens = sentence.tokens[i + 1 : i + 4]
    return tokens[::2] == ["(", ")"] and len(tokens[1]) == 4 and tokens[1].isdigit()


def names_its_subject(sentence: Sentence, run: list[int]) -> bool:
    """A full name follows its bearer in "the Mark Twain book" and "The Laura Okafor Story"."""
    if len(run) < 2 or not sentence.is_cue(run[0] - 1, "determiner"):
        return False
    is_a_life = len(run) == 3 and sentence.tokens[run[-1]] == "Story"
    return is_a_life or sentence.tokens[run[-1] + 1] in sentence.cues["genre"]


def is_called_a_work(sentence: Sentence, run: list[int]) -> bool:
    """The sentence says so: "the TV show Sara,", "in Rebecca (1940)", "Christy is a novel"."""
    tokens = sentence.tokens
    before, end = tokens[run[0] - 1], run[-1] + 1
    if is_possessive(sentence, run[-1]):
        return False
    if _follows_its_genre(sentence, run) or _is_in_a_list_of_works(sentence, run):
        return True
    if before in _OPENING and _is_quoted_among_works(sentence, run):
        return True
    if tokens[end] in ("magazine", "newspaper") or (len(run) == 1 and _is_by_an_author(sentence, run[0])):
        return True
    if tokens[end] == "(" and (before == "in" or is_possessive(sentence, run[0] - 1)):
        return is_dated_like_a_work(sentence, run[-1])
    return _is_defined_as_a_work(sentence, run)


def _is_defined_as_a_work(sentence: Sentence, run: list[int]) -> bool:
    tokens, genres = sentence.tokens, sentence.cues["genre"]
    before, end = tokens[run[0] - 1], run[-1] + 1
    if tokens[end] == "(" and ")" in tokens[end:]:
        end = tokens.index(")", end) + 1
    is_defined = (tokens[end] == "," and len(run) == 1) or (not before and tokens[end] in ("is", "was"))
    if not is_defined or tokens[end + 1] not in ("a", "an"):
        return False
    vocabulary = load_vocabulary()
    for j in range(end + 2, len(tokens) - 1):
        after = tokens[j + 1]
        if (
            not after.isalnum()
            or vocabulary.is_function_word(after)
            or (after.islower() and vocabulary.is_past(after))
        ):
            # The head of the phrase is its last word: a film director is no film.
            return tokens[j] in genres and after not in ("and", "or", ",", "/", "-")
    return False


def _follows_its_genre(sentence: Sentence, run: list[int]) -> bool:
    """ "Her novel, Katherine.", "the film Erin Brockovich", "a production of Aida"."""
    tokens = sentence.tokens
    j, after = run[0] - 1, tokens[run[-1] + 1]
    while j > 0 and tokens[j] in _OPENING:
        j -= 1
    is_quoted = j < run[0] - 1
    if tokens[j] in ("entitled", "titled", "retitled"):
        return True
    if tokens[j] == "of":
        return len(run) == 1 and sentence.is_cue(j - 1, "staging") and after not in ("as", "and")
    has_comma = tokens[j] == ","
    j -= has_comma
    is_addressed = (
        has_comma and not is_quoted and len(run) == 1 and tokens[j - 1] in _SPEAKERS
    )  # "I love your book, Sarah."
    if is_addressed or not _is_a_genre(sentence, j):
        return False
    if is_quoted or after in (".", ";", "", "by", "("):
        return True
    # "In the film, Emma, a doctor, ..." and "The hero of his novel, Robert, ..." speak of a character.
    if has_comma and after == "," and load_vocabulary().makes_a_clause(tokens[run[-1] + 2]):
        return False
    is_fronted = tokens[0] in _FRONTING and "," not in tokens[:j]
    return not is_fronted and (after == "," or (after in ("and", "in", "with", "which") and not has_comma))


def _is_a_genre(sentence: Sentence, j: int) -> bool:
    """With no determiner the word may be a verb: "to show Sara", "Tom plays Hamlet"."""
    tokens = sentence.tokens
    if tokens[j] not in sentence.cues["genre"] or (tokens[j].endswith("s") and tokens[j] != "series"):
        return False
    if tokens[j - 1] in ("to", "and") or sentence.is_cue(j - 1, "modal"):
        return False
    return any(
        is_possessive(sentence, k) or sentence.is_cue(k, "determiner") for k in range(max(0, j - 4), j)
    )


def _is_in_a_list_of_works(sentence: Sentence, run: list[int]) -> bool:
    """Only titles stand between the name and "films, including", "books such as" or "two novels,"."""
    tokens, after = sentence.tokens, sentence.tokens[run[-1] + 1]
    if after.islower() and after not in _IN_TITLES and after not in ("where", "which"):
        return False
    j = run[0] - 1
    while j > 0 and run[0] - j < _LONGEST_LIST and (not tokens[j].islower() or tokens[j] in _IN_TITLES):
        j -= 1
    opens_a_list = tokens[j + 1] in (",", ":", "--", "—") or tokens[j] in _LISTING
    while j > 0 and (tokens[j] in _LISTING or tokens[j] == ","):
        j -= 1
    is_fronted = "," not in tokens[:j] and tokens[0] in _FRONTING
    is_plural = tokens[j] in sentence.cues["genre"] and tokens[j].endswith("s") and tokens[j] != "series"
    is_a_noun = opens_a_list or (is_capitalised(sentence, j + 1) and tokens[j] not in _ALSO_VERBS)
    return is_plural and is_a_noun and not is_fronted


def _is_by_an_author(sentence: Sentence, i: int) -> bool:
    """ "Verdi's Aida". A first name before the apostrophe has a sweetheart instead: "Tom's Emma"."""
    owner, after, vocabulary = sentence.tokens[i - 1], sentence.tokens[i + 1], load_vocabulary()
    if not owner.endswith(("'s", "’s")) or not is_capitalised(sentence, i - 1) or sentence.sites[i - 1]:
        return False
    is_over = not after.isalpha() or vocabulary.is_function_word(after)
    return is_over and not vocabulary.is_common(owner[:-2])


def _is_quoted_among_works(sentence: Sentence, run: list[int]) -> bool:
    """A quoted name that has an author, or stands in a list of quoted titles."""
    tokens = sentence.tokens
    j = run[-1] + 1 + (tokens[run[-1] + 1] == ",")
    if tokens[j] not in _CLOSING:
        return False
    if "by" in tokens[j + 1 : j + 3] or _is_quoted_as_a_thing(sentence, run[0]):
        return True
    before = [token for token in tokens[max(0, run[0] - 7) : run[0]] if token not in _OPENING | _CLOSING]
    is_listed = before[-1:] in ([","], ["and"]) and not _CLOSING.isdisjoint(
        tokens[max(0, run[0] - 6) : run[0] - 2]
    )
    return is_listed and sum(token.istitle() for token in before[-4:]) >= 2


def _is_quoted_as_a_thing(sentence: Sentence, i: int) -> bool:
    """A nickname comes after "as" or "called", and a title after "in", "read" or "sang"."""
    j = i - 1 - (sentence.tokens[i - 2] in _OPENING)
    return sentence.is_cue(j - 1, "citing")


def _edge(sentence: Sentence, i: int, step: int, marks: Container[str] = ()) -> int:
    """The last token, going one way from `i`, of words in Title Case."""
    for _ in range(_LONGEST):
        token = sentence.tokens[i + step]
        is_small = token in marks or (token.isalpha() and load_vocabulary().is_function_word(token))
        if not (token[:1].isupper() or is_small):
            break
        i += step
    return i
