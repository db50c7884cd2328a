"""Pronouns. One always takes the best guess, since skipping it would mix the genders."""

from flipper import _embedded
from flipper._document import Document
from flipper._entries import Pronoun, Site
from flipper._rules.pairs import LINKS, deal_with_pronoun_pair, role_in_list
from flipper._rules.repairs import repair_stammer
from flipper._rules.they import write_they
from flipper._runs import head_of, is_capitalised, next_in_run, previous_in_run, run_from
from flipper._sentence import Sentence
from flipper._spelling import cased_like
from flipper._vocabulary import load_vocabulary


def flip_pronoun(document: Document, sentence: Sentence, i: int, site: Site, pronoun: Pronoun) -> None:
    tokens = sentence.tokens
    role = None
    is_linked = tokens[i + 1] in LINKS and (tokens[i + 1] != "," or tokens[i + 2] == "or")
    if is_linked or tokens[i - 1] in ("/", ")"):
        if deal_with_pronoun_pair(document, sentence, i, pronoun):
            return
        role = role_in_list(sentence, i, pronoun)
    is_lower_case = sentence.written[i] == site.key
    if i and not is_lower_case and tokens[i].istitle() and _is_in_a_name(sentence, i, pronoun):
        sentence.note(i, i, "proper-name", "part of a name or a title")
        return
    document.last_person[pronoun.gender] = document.number
    if pronoun.gender not in document.changed:
        return
    length = site.length
    if site.clitics and site.key == "her":  # her's, an old spelling of hers
        pronoun, length = document.entries.pronouns["hers"], len(tokens[i])
    if document.is_neutral:
        role = next(iter(pronoun.neutrals)) if pronoun.opposite else role or _role(sentence, i, site)
        write_they(document, sentence, i, i, pronoun, role)
        return
    new = pronoun.opposite or pronoun.opposites[role or _role(sentence, i, site)]
    if tokens[i - 1] == "-":
        repair_stammer(sentence, i, new)
    if not is_lower_case:
        new = cased_like(sentence.written[i][: site.length], new)
    sentence.replace(i, length, new, "pronoun")


def _role(sentence: Sentence, i: int, site: Site) -> str:
    is_compound = (
        sentence.tokens[i + 2] == "-" and sentence.is_hyphen(i + 2) and sentence.tokens[i + 1].isalnum()
    )
    if is_compound and site.key == "his" and not sentence.answers:
        return "determiner"  # a compound modifier, whatever its first word: his so-called friend
    odds = _embedded.is_determiner(sentence, i, site.key)
    if abs(odds) < _embedded.DOUBTFUL:
        reading = "belonging with" if odds > 0 else "standing apart from"
        sentence.note(i, i, "doubt", f"read as {reading} the words after it, but it is a close call")
    return "determiner" if odds > 0 else "object" if site.key == "her" else "standalone"


def _is_in_a_name(sentence: Sentence, i: int, pronoun: Pronoun) -> bool:
    """A capital in mid-sentence: "Dr. He", "the film Her", "sang I Want Her Back"; not "met Her Majesty"."""
    if sentence.is_initial(i):
        return sentence.tokens[i - 1 : i + 2] == ["(", "He", ")"]  # helium
    before = sentence.word_before(i)
    if sentence.is_cue(before, "honorific") and is_capitalised(sentence, before):
        return sentence.tokens[i] == "He" and not sentence.tokens[i + 1].istitle()
    if sentence.is_cue(i + 1, "style"):
        return bool(head_of(sentence, run_from(sentence, i)[:2]))
    before_site = sentence.sites[before]
    if (before_site and before_site.title) or sentence.is_cue(i - 1, "work"):
        return True
    if next_in_run(sentence, i):
        if all(load_vocabulary().is_function_word(sentence.tokens[j]) for j in run_from(sentence, i)[1:]):
            return is_capitalised(sentence, i - 1) and not sentence.is_initial(i - 1)
        # Capitals on both sides for several words are a headline inside other text.
        is_headline = (
            all(is_capitalised(sentence, j) for j in range(i - 3, i)) and len(run_from(sentence, i)) > 2
        )
        return sentence.tokens[i - 1] != "," and not is_headline
    # A heading that has lost its line break ("Career She began") looks like the end of a title.
    previous = previous_in_run(sentence, i)
    is_object = "object" in pronoun.opposites and _embedded.is_determiner(sentence, i, "her") < 0
    return previous is not None and not sentence.is_initial(previous) and is_object
