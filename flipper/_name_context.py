"""The surroundings of a proper name, as the name checker reads them. The name's first word is hidden."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from flipper._questions import resolved
from flipper._runs import is_capitalised, is_possessive
from flipper._sentence import Sentence
from flipper._vocabulary import load_vocabulary, read_token

_QUOTES = {"“": "“", "`": "“", "‘": "“", "”": "”"}
_CUES = (
    *("genre", "work", "person", "honorific", "head", "weak-head", "modifier", "speech", "human-verb"),
    "region",
)
_IN_LISTS = frozenset([",", "and", "or", "&", "“", "”", "(", ")", ";", "<year>"])
_REACH, _NEAR = 30, 4
_SLOT, _TOPIC = 0.7, 1.4


class Feature(NamedTuple):
    key: str
    value: float = 1
    token: str | None = None
    """If given, the key has a weight for each place in this token's vector."""


Context = list[Feature]


class _Word(NamedTuple):
    text: str
    """Its vocabulary entry, or its kind if it is a name."""
    kind: str
    token: str


_START, _END = _Word("<start>", "<start>", "<start>"), _Word("<end>", "<end>", "")


def context_of(sentence: Sentence, run: list[int]) -> Context:
    tokens, vocabulary = sentence.tokens, load_vocabulary()
    first, last = run[0], run[-1]
    left = [*_side(sentence, range(first - 1, max(first - _REACH, -1), -1)), *[_START] * _NEAR]
    right = [*_side(sentence, range(last + 1, min(last + _REACH, len(tokens) - 2))), *[_END] * _NEAR]
    if is_possessive(sentence, last):
        right[: right[0].text == "”"] = [_Word("'s", "'s", "'")]
    inner = [_word(sentence, i) for i in run[1:]]
    before, after = _outside_list(left), _outside_list(right)
    slots = [*left[:_NEAR], *right[:_NEAR], *before[:2], after[0], *(inner[:1] + inner[-1:] or [_END] * 2)]
    near = tokens[max(0, first - _REACH) : last + _REACH]
    topic = [token for token in near if token.islower() and not vocabulary.is_function_word(token)]
    return [
        *map(Feature, dict.fromkeys(_patterns(sentence, left, inner, right))),
        *(Feature(f"slot {n}", _SLOT, word.token) for n, word in enumerate(slots)),
        *(Feature("topic", _TOPIC / len(topic), token) for token in topic),
    ]


def _patterns(sentence: Sentence, left: list[_Word], inner: list[_Word], right: list[_Word]) -> Iterator[str]:
    """In a pattern _ is the name, * any word, and .. a list of names."""
    size = f"n{min(len(inner) + 1, 3)}"
    (a, b, c), (x, y, z) = left[:3], right[:3]
    before, after = _outside_list(left), _outside_list(right)
    yield from (size, f"{size} {a.text} _", f"{size} _ {x.text}", "n " + " ".join(w.kind for w in inner[:3]))
    yield from (f"n {word.text}" for word in inner)
    yield from (f"n {_cues(sentence, word)}" for word in inner[-1:])
    for a_, b_, x_, y_ in ((a.text, b.text, x.text, y.text), (a.kind, b.kind, x.kind, y.kind)):
        yield from (f"{a_} _", f"{b_} * _", f"{b_} {a_} _", f"{a_} _ {x_}")
        yield from (f"_ {x_}", f"_ * {y_}", f"_ {x_} {y_}")
    yield from (f"{c.kind} {b.kind} {a.kind} _", f"_ {x.kind} {y.kind} {z.kind}", f"{c.text} * {a.text} _")
    yield from (f"{_cues(sentence, a)} _", f"{_cues(sentence, b)} {a.text} _", f"_ {_cues(sentence, x)}")
    yield from (f"_ {x.text} {_cues(sentence, y)}", f"{_cues(sentence, before[0])} .. _")
    yield from (f"{before[0].text} .. _", f"{before[1].text} {before[0].text} .. _", f"_ .. {after[0].text}")
    yield from (f"{size} {_neighbour(left)} + _", f"{size} _ + {_neighbour(right)}")


def _side(sentence: Sentence, positions: Iterable[int]) -> Iterator[_Word]:
    """The words on one side, nearest first, until a list of names is over. Doubled quote marks are one."""
    previous, count, since_list = None, 0, 0
    for i in positions:
        word = _word(sentence, i)
        if word != previous or word.text not in _QUOTES:
            yield word
            count += 1
            since_list += since_list > 0 or not _is_listed(word)
            if count >= _NEAR and since_list > 1:
                return
        previous = word


def _word(sentence: Sentence, i: int) -> _Word:
    token, site, vocabulary = sentence.tokens[i], sentence.sites[i], load_vocabulary()
    if token in "\"'’-":
        token = "”" if token == "'" == sentence.tokens[i - 1] else resolved(sentence, i)
    token = _QUOTES.get(token, token)
    key, (_, is_upper, is_owner) = read_token(token, vocabulary)
    if not is_capitalised(sentence, i) or (sentence.is_initial(i) and not site and vocabulary.is_common(key)):
        if site and site.noun:
            return _Word(site.noun.kind, site.noun.kind, token)
        is_closed = not token[0].isalpha() or vocabulary.is_function_word(key)
        return _Word(key, key if is_closed else "<past>" if vocabulary.is_past(key) else "<word>", token)
    if site and site.pronoun:
        return _Word(key, key, token)
    if is_upper:
        kind = "<Initial>" if len(token) == 1 else "<CAPITALS>"
    elif site and (site.noun or site.title):
        kind = "<Title>"
    elif site and site.name:
        kind = "<First>" if site.name.surname < 50 else "<Either>"
    elif vocabulary.is_common(key):
        kind = "<Either>" if vocabulary.is_surname(key) else "<Word>"
    else:
        kind = "<Last>" if vocabulary.is_surname(key) else "<Name>"
    kind += "'s" * is_owner
    return _Word(key.capitalize() if kind == "<Word>" else kind, kind, token)


def _cues(sentence: Sentence, word: _Word) -> str:
    key = word.token.lower()
    return "[" + ",".join(cue for cue in _CUES if key in sentence.cues[cue]) + "]"


def _is_listed(word: _Word) -> bool:
    return word.kind in _IN_LISTS or word.kind[1:2].isupper()


def _outside_list(side: Sequence[_Word]) -> Sequence[_Word]:
    """The side from the first word that is no part of a list of names: "with", in "with A, B and _"."""
    return side[next(n for n, word in enumerate(side) if not _is_listed(word)) :]


def _neighbour(side: Sequence[_Word]) -> str:
    """The shape of the next name in a list, which is mostly of a kind with this one."""
    kinds: list[str] = []
    for word in side:
        if word.kind[1:2].isupper():
            kinds.append(word.kind)
        elif kinds or not _is_listed(word):
            break
    return " ".join(kinds[:3])
