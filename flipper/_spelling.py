"""Keys for looking words up, and letter case for writing them back."""

import re
import unicodedata

APOSTROPHES = "'’ʼ‘´"

_CLITICS = re.compile(rf"(?i)(?:[{APOSTROPHES}](?:s|d|ll|ve|re))+\Z")
_PLAIN_APOSTROPHES = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))
# Letters that Unicode does not decompose into a base letter and an accent.
_BASE_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "ß": "ss", "æ": "ae"})


def word_key(word: str) -> str:
    """Lower case, composed accents and a plain apostrophe."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFC", word.lower()).translate(_PLAIN_APOSTROPHES)


def name_key(name: str) -> str:
    """Like word_key but without accents, since people type both José and Jose."""
    if name.isascii():
        return name.lower()
    letters = unicodedata.normalize("NFKD", word_key(name).translate(_BASE_LETTERS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def split_clitics(token: str) -> tuple[str, str]:
    """she'd've → she, 'd've. An apostrophe inside a word stays there: ma'am, don't, O'Brien."""
    clitics = None if token.isascii() and "'" not in token else _CLITICS.search(token)
    return (token[: clitics.start()], clitics[0]) if clitics else (token, "")


def cased_like(model: str, word: str) -> str:
    """A lower-case word in the case of the one that it replaces."""
    if model.islower():
        return word
    if model.isupper():
        return word.upper()
    if model[1:].islower() or model.istitle():
        return word[0].upper() + word[1:]
    if len(model) == len(word):
        return "".join(b.upper() if a.isupper() else b for a, b in zip(model, word, strict=True))
    return word.capitalize() if model[0].isupper() else word


def name_cased_like(model: str, name: str) -> str:
    """A name keeps its own spelling (DeShawn) unless the old one was all in one case."""
    if model.islower():
        return name.lower()
    return name.upper() if model.isupper() and len(model) > 1 else name
