"""Words that come in twos: "he or she", "son/daughter", "mum and dad", and lists such as "she/her"."""

from flipper._document import Document
from flipper._entries import Noun, Pronoun
from flipper._rules.repairs import repair_article
from flipper._rules.they import write_they
from flipper._sentence import Sentence
from flipper._spelling import cased_like

LINKS = frozenset(["or", "/", "(", ")", "-", "and", "OR", "Or", ","])
_PLURALS = (("man", "men"), ("fe", "ves"), ("y", "ies"), ("", "s"), ("", "es"))


def generic_pair(sentence: Sentence, i: int, pronoun: Pronoun) -> int | None:
    """The far end of "he or she", "his/her", "him- or herself", "his (or her)" or "s/he"."""
    tokens = sentence.tokens
    if tokens[i - 2] in ("s", "S") and tokens[i - 1] in ("/", ")") and not sentence.gap(i):
        return i
    j = i + 1
    while tokens[j] in LINKS and j < i + 5:
        j += 1
    links = {token.lower() for token in tokens[i + 1 : j]}
    other = sentence.sites[j]
    if not other or not other.pronoun or other.pronoun.gender == pronoun.gender or not links & {"or", "/"}:
        return None
    roles = other.pronoun.opposites.keys()
    if not (roles & pronoun.opposites.keys() or ("reflexive" in roles and "object" in pronoun.opposites)):
        return None
    # Two people, not one of either gender: "him or her brother"; "follow him, or her plan fails".
    owned = sentence.sites[j + 1]
    has_noun = "determiner" in roles and "determiner" not in pronoun.opposites and owned and owned.noun
    return None if has_noun or ("," in links and tokens[j + 1] != ",") else j


def deal_with_pronoun_pair(document: Document, sentence: Sentence, i: int, pronoun: Pronoun) -> bool:
    """A generic pair stays in a swap, and in neutral mode becomes one word."""
    tokens = sentence.tokens
    other = generic_pair(sentence, i, pronoun)
    second = sentence.sites[i if other is None else other]
    if other is None or not second or not second.pronoun:
        # "she/they" is neutral enough.
        return document.is_neutral and any(
            tokens[i + n] == "/" and tokens[i + 2 * n].lower() == "they" for n in (-1, 1)
        )
    first = i if other > i else i - 2 - (tokens[i - 3 : i] in (["(", "s", ")"], ["(", "S", ")"]))
    last = other + ("(" in tokens[i:other] and tokens[other + 1] == ")")
    roles = second.pronoun.neutrals
    role = next((role for role in roles if role in pronoun.neutrals), next(iter(roles)))
    if tokens[last + 1] == "/" and tokens[last + 2].lower() == roles[role]:
        last += 2  # his/her/their
    sentence.done = last + 1
    if document.is_neutral:
        write_they(document, sentence, first, last, second.pronoun, role)
    else:
        sentence.note(first, last, "generic", "names both genders")
    return True


def role_in_list(sentence: Sentence, i: int, pronoun: Pronoun) -> str | None:
    """In "she/her/hers" and "he/him/his" the place in the list gives the role."""
    before = sentence.sites[i - 2]
    if sentence.tokens[i - 1] != "/" or pronoun.opposite or not before or not before.pronoun:
        return None
    is_repeated = sentence.tokens[i + 1] == "/" and sentence.tokens[i + 2].lower() == "his"
    if before.key == "her" or (before.key == "him" and is_repeated):
        return "determiner"
    return "object" if "object" in pronoun.opposites else "standalone"


def deal_with_noun_pair(document: Document, sentence: Sentence, i: int, noun: Noun) -> bool:
    """ "Your son or daughter" stays in a swap. In neutral mode it is "your child", and "her mum and dad" are
    "their parents", since word by word they would be "parent and parent"."""
    link = sentence.tokens[i + 1].lower()
    other = sentence.sites[i + 2] if link in ("or", "/", "and", "&") else None
    if not other or not other.noun or other.noun.gender == noun.gender:
        return False
    is_choice = link in ("or", "/")
    new = (
        noun.neutral if is_choice or noun.is_plural else _neutral_plural(document, sentence.tokens[i].lower())
    )
    is_wanted = document.is_neutral and document.options.nouns and not {i, i + 2}.intersection(sentence.kept)
    is_bare = sentence.tokens[i - 1].lower() not in ("a", "an") and not sentence.tokens[i + 2].istitle()
    if (
        is_wanted
        and new
        and other.noun.neutral == noun.neutral
        and not other.clitics
        and (is_choice or is_bare)
    ):
        repair_article(sentence, i, new)
        sentence.replace(
            i, sentence.end(i + 2) - sentence.start(i), cased_like(sentence.written[i], new), "noun"
        )
    elif is_choice and other.key == noun.opposite:
        sentence.note(i, i + 2, "generic", "names both genders")
    else:
        return False
    sentence.done = i + 3
    return True


def _neutral_plural(document: Document, key: str) -> str:
    spellings = (key.removesuffix(old) + new for old, new in _PLURALS if key.endswith(old))
    plural = next(filter(None, map(document.entries.noun, spellings)), None)
    return plural.neutral if plural else ""
