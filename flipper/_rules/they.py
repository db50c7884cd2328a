"""Singular they: writing it for he and she, and turning a chosen person's they into he or she."""

from flipper._document import Document
from flipper._entries import Pronoun
from flipper._rules.agreement import agree_with_one, agree_with_they, stands_for_has
from flipper._rules.repairs import repair_stammer
from flipper._sentence import Sentence
from flipper._spelling import cased_like, split_clitics, word_key


def write_they(
    document: Document, sentence: Sentence, first: int, last: int, pronoun: Pronoun, role: str
) -> None:
    """Replace tokens `first` to `last`: one pronoun, or a pair such as "his or her"."""
    if any(i in sentence.kept for i in range(first, last + 1)):
        return
    word = last - (sentence.tokens[last] == ")")
    stem, clitics = split_clitics(sentence.written[word])
    new = document.options.reflexive if role == "reflexive" else pronoun.neutrals[role]
    if role == "subject" and (clitics[1:].lower() == "s" or stem.lower().endswith("s")):
        new = "they" + clitics[:1] + ("ve" if stands_for_has(sentence, word, last) else "re")
        clitics = ""
    elif role == "standalone":
        clitics = ""
    # "S/he" and "(S)he" have their capital on the s.
    opening = split_clitics(sentence.written[first + (sentence.tokens[first] == "(")])[0]
    model = opening + stem * (len(opening) == 1)
    length = sentence.end(last) - sentence.start(first) - len(clitics) * (word == last)
    repair_stammer(sentence, first, new)
    sentence.replace(first, length, cased_like(model, new), "pronoun")
    if role == "subject":
        agree_with_they(sentence, first, last, document.entries)


def unwrite_they(document: Document, sentence: Sentence, chosen: set[int]) -> None:
    """Give the chosen person's they, them and their the gender asked for."""
    if len(document.changed) > 1:
        return
    forms = {
        neutral: word
        for word, pronoun in document.entries.pronouns.items()
        if pronoun.gender not in document.changed and word != "hisself"
        for neutral in pronoun.neutrals.values()
    }
    forms["themselves"] = forms["themself"]
    for i in sorted(chosen - set(sentence.kept)):
        stem, clitics = split_clitics(sentence.written[i])
        if new := forms.get(stem.lower()):
            if word_key(clitics) in ("'re", "'ve"):
                stem, new = stem + clitics, f"{new}{clitics[0]}s"
            model = split_clitics(stem)[0]
            sentence.replace(i, len(stem), cased_like(model, new), "pronoun")
            if model.lower() == "they":
                agree_with_one(sentence, i, document.entries)
