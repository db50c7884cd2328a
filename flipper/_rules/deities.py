"""Signs that a title with a capital is a name of God: "the Lord", "Lord, no!", "our divine Father"."""

from flipper._entries import Noun
from flipper._runs import is_possessive
from flipper._sentence import Sentence

_CRIES = frozenset([",", "!", "--", "—", "-"])
_BEFORE_CRIES = frozenset(["o", "oh", "ah", "good", "dear"])
_AFTER_CRIES = frozenset(["no", "yes", "above", "how", "what"])
_NEAR = 3


def is_god(sentence: Sentence, run: list[int], noun: Noun) -> bool:
    """God is, and so is "the Lord" or a cry of "Lord!"; "my Lord" and "the Lord of the Manor" are not."""
    i = run[0]
    if noun.kind == "religious":
        return not (sentence.is_cue(i - 1, "determiner") and (sentence.tokens[i + 1] == "of" or len(run) > 1))
    if len(run) > 1:
        return False
    return _is_the_lord(sentence, i) if noun.kind == "rank" else _is_of_heaven(sentence, i, noun)


def _is_the_lord(sentence: Sentence, i: int) -> bool:
    tokens = sentence.tokens
    before, after = tokens[i - 1].lower(), tokens[i + 1]
    if before in ("my", "his", "her", "your", "a"):
        return False
    if after in ("of", "and") or sentence.is_hyphen(i + 1):
        return sentence.is_cue(i + 2, "worship")
    if before in ("the", "our") or _is_worshipped(sentence, i):
        return True
    is_a_cry = after in _CRIES or after in _AFTER_CRIES or sentence.is_cue(i + 1, "oath")
    return (is_a_cry and not before.isalpha()) or (before in _BEFORE_CRIES and tokens[i - 2].lower() != "my")


def _is_of_heaven(sentence: Sentence, i: int, noun: Noun) -> bool:
    """A family's Father takes no determiner, and a priest is not divine."""
    tokens = sentence.tokens
    if noun.kind != "kinship" or noun.gender != "m" or sentence.is_initial(i):
        return False
    if sentence.is_cue(i - 1, "worship") and tokens[i - 1] not in ("Holy", "holy", "bless"):
        return True
    if tokens[i + 1] in ("of", "in"):
        return sentence.is_cue(i + 2, "worship")
    return tokens[i - 1] in ("the", "our", "thy") and any(
        sentence.is_cue(j, "worship") for j in range(len(tokens))
    )


def _is_worshipped(sentence: Sentence, i: int) -> bool:
    if is_possessive(sentence, i) and sentence.tokens[i + 1] in ("day", "sake", "will", "name"):
        return True
    return any(sentence.is_cue(j, "worship") for j in range(max(0, i - _NEAR), i))
