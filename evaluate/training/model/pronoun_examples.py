"""Examples for "her" and "his". The labels are free: other pronouns spell out the role that these hide."""

import random
from collections.abc import Iterable
from dataclasses import replace

from flipper._entries import Entries
from flipper._network import LEFT
from flipper._questions import window
from training.model.examples import Example, as_chat, read
from training.model.teacher import Tagged

# For each question: pronoun → (the word shown at the centre, whether it is a determiner). The centre tells
# the network which person an example came from, since "oh my" and "all of them" have no match with "her".
_FORMS = {
    "her": {
        "him": ("her", 0), "his": ("her", 1),
        "me": ("me", 0), "my": ("me", 1),
        "them": ("them", 0), "their": ("them", 1),
        "us": ("us", 0), "our": ("us", 1),
    },
    "his": {
        "hers": ("her", 0), "his": ("her", 1),
        "mine": ("her", 0), "my": ("her", 1),
        "theirs": ("her", 0), "their": ("her", 1),
        "ours": ("her", 0), "our": ("her", 1),
        "yours": ("her", 0), "your": ("her", 1),
    },
}  # fmt: skip
_ANY_FORM = frozenset(form for forms in _FORMS.values() for word in forms for form in (word, word.title()))
# "his" before one of these stands alone, so it is no example of a determiner.
_NEVER_AFTER_A_DETERMINER = {*".,;:!?)”", "", "--"} | set(
    """a an the and or but to in on at by for from with as than that if when was is were are had has
    have would could should which who i she he it they we you her his of too again""".split()
)
_BE = {"am", "is", "are", "was", "were", "be", "been", "being"}
_BEFORE_A_PIT = set("""a the this that gold coal silver salt diamond copper his their own old""".split())


def pronoun_examples(texts: Iterable[str], entries: Entries) -> dict[str, list[Example]]:
    found: dict[str, list[Example]] = {question: [] for question in _FORMS}
    for text in texts:
        sentence = read(text, entries)
        for i in [i for i, token in enumerate(sentence.tokens) if token in _ANY_FORM]:
            tokens = window(sentence, i)
            word, after = tokens[LEFT].lower(), tokens[LEFT + 1]
            if word == "mine" and (
                tokens[LEFT - 1].lower() in _BEFORE_A_PIT or after in ("own", "eyes", "host")
            ):
                continue
            is_doubtful = word in ("his", "my") and after in _NEVER_AFTER_A_DETERMINER
            for question, forms in _FORMS.items():
                if word in forms and not is_doubtful:
                    centre, label = forms[word]
                    found[question].append(Example(tokens, label).about(centre))
    return found


def borrowed_examples(
    tagged: Iterable[Tagged], entries: Entries, rng: random.Random
) -> dict[str, list[Example]]:
    """Other words that fill the same slots, which brings in the nouns and verbs of modern, impersonal text.

    "Paid the invoice" shows a determiner; "paid Smith double" an object; "it broke" a word standing alone.
    """
    found: dict[str, list[Example]] = {question: [] for question in _FORMS}
    for text, tags in tagged:
        sentence = read(text, entries)
        for i, token in enumerate(sentence.tokens):
            if token not in ("the", "its", "it", "It", "you") and not token.istitle():
                continue
            before, own, after = (tags.get(sentence.start(j)) if j >= 0 else None for j in (i - 1, i, i + 1))
            if not own or not after:
                continue
            follows_verb = (
                before is not None and before.pos.startswith("VB") and sentence.tokens[i - 1] not in _BE
            )
            is_name = (
                own.entity == "PERSON"
                and own.entity_end - own.entity_start == len(token)
                and "'" not in token
            )
            example = Example(window(sentence, i), token in ("the", "its")).about("her")
            if example.label and after.pos.startswith(("NN", "JJ")) and sentence.tokens[i + 1].islower():
                if follows_verb or rng.random() < 0.1:
                    found["her"].append(example)
                if rng.random() < 0.2:
                    found["his"].append(example)
            elif not example.label and (is_name or own.pos == "PRP"):
                if follows_verb or (before and before.pos == "IN"):
                    found["her"].append(example)
                if after.pos in ("VBD", "VBZ", "MD", "IN", "DT") and token != "you" and rng.random() < 0.06:
                    found["his"].append(example)
    return found


def varied(examples: list[Example], share: float, rng: random.Random) -> list[Example]:
    """The examples, and for a share of them a version as it might be typed in a chat or with quote marks."""
    extra = []
    for example in rng.sample(examples, round(share * len(examples))):
        tokens = list(example.window)
        if example.label and rng.random() < 0.1:
            tokens[LEFT + 1 :] = ["“", tokens[LEFT + 1], "”", *tokens[LEFT + 2 : -2]]
        else:
            tokens = list(as_chat(example, rng).window)
        extra.append(replace(example, window=tokens))
    return examples + extra
