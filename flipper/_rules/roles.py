"""Single nouns whose counterpart in the lexicon fits only one of their senses: groom, host, mistress."""

from flipper._document import Document
from flipper._entries import Noun
from flipper._rules.bearers import is_said_of_a_woman
from flipper._rules.registers import is_factual
from flipper._runs import is_capitalised, is_possessive
from flipper._sentence import Sentence
from flipper._vocabulary import OWNERS, load_vocabulary


def why_ungendered(document: Document, sentence: Sentence, i: int, noun: Noun) -> str:
    """Why the noun suits the person after the flip as it stands, or "" if it does not."""
    if noun.opposite in ("bride", "brides") and _tends_horses(document, sentence, i):
        return "is somebody who tends horses here"
    if noun.opposite in ("hostess", "hostesses") and _is_a_presenter(sentence, i):
        return "is said of a presenter of any gender"
    if noun.opposite in ("priestess", "priestesses") and _is_of_a_church(sentence, i):
        return "is said of a church's priest of any gender"
    return "is said of a woman here" if is_said_of_a_woman(sentence, i, noun) else ""


def is_a_lover(document: Document, sentence: Sentence, i: int) -> bool:
    """One who "kept a mistress" kept a lover, and "kept a master" would say something else."""
    tokens = sentence.tokens
    if tokens[i] != "mistress":
        return False
    if tokens[i + 1] == "of":
        site = sentence.sites[i + 2]
        lord = site and (site.noun or site.name)
        return bool(lord and lord.gender == "m" and is_capitalised(sentence, i + 2))
    owner = sentence.sites[i - 1]
    if owner and owner.noun and is_possessive(sentence, i - 1):
        return owner.noun.gender == "m" and owner.noun.kind in ("rank", "kinship")
    after = tokens[i + 1]
    is_whole = not sentence.is_hyphen(i + 1) and (
        not after.isalpha() or after.istitle() or load_vocabulary().is_function_word(after)
    )
    is_had = tokens[i - 1] in ("a", "his") and is_whole
    if is_had and tokens[i - 1] == "his" and is_factual(document, sentence) and _is_named(sentence, i):
        return True
    if is_had and tokens[i - 2] == "as":
        return any(sentence.is_cue(j, "keeping") for j in range(i))  # keeps her as his mistress
    return is_had and (sentence.is_cue(i - 2, "keeping") or not sentence.cues["adultery"].isdisjoint(tokens))


def _is_named(sentence: Sentence, i: int) -> bool:
    j = i + 1 + (sentence.tokens[i + 1] == ",")
    return is_capitalised(sentence, j)


def is_a_maiden(sentence: Sentence, i: int) -> bool:
    """ "A comely maid" is a girl, and "her pretty maid" a servant."""
    owners = (sentence.tokens[j].lower() in OWNERS or is_possessive(sentence, j) for j in (i - 2, i - 3))
    return sentence.is_cue(i - 1, "comely") and not any(owners)


def is_a_crowd_or_an_estate(sentence: Sentence, i: int, key: str) -> bool:
    """ "Her host of admirers" and "the lordship of Glamorgan"."""
    tokens = sentence.tokens
    if key in ("lordship", "lordships"):
        return tokens[i + 1] == "of" or tokens[i - 1] == "the"
    if key not in ("host", "hosts"):
        return False
    if sentence.is_cue(i - 1, "multitude"):
        return True
    if tokens[i + 1] != "of" or sentence.is_cue(i + 2, "determiner"):
        return False
    plurals = (token for token in tokens[i + 2 : i + 4] if token.endswith("s") and token.islower())
    return any(word not in sentence.cues["time"] for word in plurals)


def is_no_noun(sentence: Sentence, i: int, key: str) -> bool:
    """ "Chap. IV", "Man the pumps!" and "soprano saxophone"."""
    tokens = sentence.tokens
    if key == "chap":
        return tokens[i + 1] == "." and is_capitalised(sentence, i)
    if key == "man":
        is_an_order = sentence.is_initial(i) and tokens[i + 1] in ("the", "your", "my")
        return is_an_order and tokens[i + 2].islower()
    return key == "soprano" and sentence.is_cue(i + 1, "instrument")


def _is_of_a_church(sentence: Sentence, i: int) -> bool:
    return any(sentence.is_cue(j, "church") for j in (i - 1, i - 2))


def _tends_horses(document: Document, sentence: Sentence, i: int) -> bool:
    word = sentence.tokens[i].lower()
    near = {token for each in (*document.recent, sentence) for token in each.tokens} - {word}
    if word.startswith("bride") or not near.isdisjoint(sentence.cues["wedding"]):
        return False
    return sentence.tokens[i + 1] == "of" or not near.isdisjoint(sentence.cues["stable"])


def _is_a_presenter(sentence: Sentence, i: int) -> bool:
    """ "A radio host", "co-host" and "host of the quiz show"."""
    if sentence.is_cue(i - 1 - sentence.is_hyphen(i - 1), "broadcast"):
        return True
    later = sentence.tokens[i + 2 : i + 7] if sentence.tokens[i + 1] in ("of", "on") else []
    return not sentence.cues["broadcast"].isdisjoint(later)
