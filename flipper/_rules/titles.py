"""Titles: before a name (Mrs. Lee, King Henry, Aunt May), or spoken on their own (thank you, sir)."""

from flipper._document import Document
from flipper._entries import Site, Title
from flipper._questions import is_near_work
from flipper._rules.names import flip_after_title
from flipper._rules.nouns import has_counterpart
from flipper._rules.repairs import repair_article, replace_word
from flipper._rules.senses import refers_to_person
from flipper._runs import head_of, is_capitalised, next_in_run, previous_in_run, run_from
from flipper._sentence import Sentence
from flipper._spelling import cased_like, name_key, split_clitics
from flipper._vocabulary import load_vocabulary

_TITLE_KINDS = ("rank", "kinship", "religious")


def flip_title(document: Document, sentence: Sentence, i: int, site: Site) -> bool:
    """Deal with the word at `i` if it is used as a title."""
    title, noun = site.title, site.noun
    if title and title.is_abbreviation:
        _abbreviation(document, sentence, i, site, title)
        return True
    name_at = next_in_run(sentence, i) if is_capitalised(sentence, i) else 0
    if name_at and not _is_a_phrase(sentence, i, name_at):
        if noun and sentence.tokens[i - 1] in ("First", "Second") and title:
            gender, opposite = noun.gender, "" if document.is_neutral else noun.opposite  # not First Lord
        elif title and "name" in title.opposites:
            gender, opposite = title.gender, document.title_for(title, "name")
        elif noun and noun.kind in _TITLE_KINDS and not noun.is_plural:
            # Nobody is called Parent Brown or Monarch Henry.
            gender, opposite = noun.gender, "" if document.is_neutral else noun.opposite
        else:
            return False
        if _is_surely_a_title(sentence, i, site) or refers_to_person(document, sentence, i, site):
            _before_name(document, sentence, i, site, (gender, opposite), name_at)
        return True
    if not title or noun or "address" not in title.opposites:
        return False
    # As an address, "miss" and "sire" end their clause; the verbs have an object to come.
    could_be_a_verb = load_vocabulary().can_be_verb(site.key)
    is_followed = sentence.tokens[i + 1].isalnum() and sentence.tokens[i - 1] != ","
    if not could_be_a_verb or (not is_followed and refers_to_person(document, sentence, i, site)):
        before = sentence.written[i - 1]
        role = "letter" if before in ("Dear", "DEAR") else "name" if before in ("a", "the") else "address"
        opposite = document.title_for(
            title, role if role in title.opposites and not document.is_neutral else "address"
        )
        document.last_person[title.gender] = document.number
        if (
            document.options.titles
            and title.gender in document.changed
            and has_counterpart(sentence, i, i, opposite)
        ):
            if "’" in sentence.source:
                opposite = opposite.replace("'", "’")
            replace_word(sentence, i, site, cased_like(sentence.stem(i, site), opposite), "title")
    return True


def _abbreviation(document: Document, sentence: Sentence, i: int, site: Site, title: Title) -> None:
    tokens = sentence.tokens
    has_dot = tokens[i + 1] == "." and not sentence.gap(i + 1)
    after = i + 1 + has_dot
    name_at = next_in_run(sentence, i) or _lower_case_name(sentence, i)
    if _is_not_a_title(sentence, i, after, name_at):
        sentence.note(i, i, "other-sense", "is not a title here")
    elif tokens[after] in ("/", "or") and (other := sentence.sites[after + 1]) and other.title:
        while tokens[after] in ("/", "or", ".") or ((other := sentence.sites[after]) and other.title):
            after += 1
        sentence.note(i, after - 1, "generic", "names both genders")
        sentence.done = after
    else:
        document.dots_titles = has_dot
        _before_name(document, sentence, i, site, (title.gender, document.title_for(title, "name")), name_at)


def _is_not_a_title(sentence: Sentence, i: int, after: int, name_at: int) -> bool:
    """MS and MR are also an illness, a degree and a scan, and ms is a millisecond."""
    written, tokens = sentence.written, sentence.tokens
    if written[i].istitle():
        return False
    if tokens[i - 1][:1].isdigit() and written[i].lower() == "ms":
        return True
    is_paired = tokens[after].lower() in ("and", "&") and (other := sentence.sites[after + 1]) and other.title
    if is_paired or written[i] in ("mrs", "mr"):
        return False
    if written[i].islower() or not name_at:
        return not name_at
    is_dotted = after > i + 1
    is_odd_out = written[i] == "MS" and not written[name_at].isupper()  # MS Excel
    return not is_dotted and (is_odd_out or _is_an_ordinary_word(sentence, name_at))


def _is_an_ordinary_word(sentence: Sentence, i: int) -> bool:
    word = sentence.tokens[i]
    return load_vocabulary().is_common(word) and not (sentence.sites[i] or sentence.is_cue(i, "weak-head"))


def _lower_case_name(sentence: Sentence, i: int) -> int:
    """In a chat, the name after an abbreviated title may lack its capital: "ms patel"."""
    j = i + 1 + (sentence.tokens[i + 1] == "." and sentence.word_before(i + 2) == i)
    word = split_clitics(sentence.tokens[j])[0]
    return j if word.isalpha() and not load_vocabulary().is_common(word) else 0


def _is_a_phrase(sentence: Sentence, i: int, name_at: int) -> bool:
    """Whether the capital after the word is no name: Sister-in-Law, Queen Mother, "Yes, Sir I will"."""
    after = sentence.sites[name_at]
    return sentence.is_hyphen(i + 1) or bool(after and after.pronoun and after.key != "he")


def _is_surely_a_title(sentence: Sentence, i: int, site: Site) -> bool:
    """Miss and Sir have no other use before a name. Lady and King have, but not before a mere name."""
    run = run_from(sentence, i)
    if not site.noun:
        return not head_of(sentence, run[1:] or [i])
    if sentence.is_cue(i - 1, "determiner") or previous_in_run(sentence, i) is not None:
        return False
    if len(run) != 2 or head_of(sentence, run) or any(is_near_work(sentence, run)):
        return False
    after = sentence.sites[run[1]]
    if after and after.name and after.name.gender == site.noun.gender and not after.name.other:
        return after.name.word < 50
    is_a_name = not load_vocabulary().is_common(split_clitics(sentence.tokens[run[1]])[0])
    return (
        is_a_name
        and (site.noun.kind == "kinship" or site.key in ("lord", "lady"))
        and not sentence.is_cue(run[1], "worship")
    )


def _before_name(
    document: Document, sentence: Sentence, i: int, site: Site, entry: tuple[str, str], name_at: int
) -> None:
    gender, opposite = entry
    document.last_person[gender] = document.number
    has_dot = bool(site.title and site.title.is_abbreviation) and sentence.tokens[i + 1] == "."
    has_dot = has_dot and not sentence.gap(i + 1)
    stem = sentence.stem(i, site)
    old = new = stem + "." * has_dot
    is_wanted = document.options.titles and gender in document.changed and i not in sentence.kept
    if is_wanted and has_counterpart(sentence, i, i, opposite):
        if document.cast.titles and name_at:
            name = name_key(split_clitics(sentence.tokens[name_at])[0])
            opposite = document.cast.titles.get((site.key, name), opposite).lower()
        new = cased_like(stem, _with_dot(document, site, opposite, has_dot=has_dot, has_name=bool(name_at)))
        repair_article(sentence, i, new)
        if has_dot and new.endswith("."):
            sentence.replace(i, len(stem), new[:-1], "title")
        else:
            sentence.replace(i, len(old), new, "title")
    if name_at:
        flip_after_title(document, sentence, name_at, (gender, old, new), site)


def _with_dot(document: Document, site: Site, opposite: str, *, has_dot: bool, has_name: bool) -> str:
    """Mrs. → Mr. and Mrs → Mr; Miss → Mr. as the writer spells it; Mme. → Monsieur, with no dot."""
    bare = opposite.rstrip(".")
    if bare not in document.entries.cues["abbreviation"]:
        return bare + "." * (has_dot and not has_name)
    if site.title and site.title.is_abbreviation:
        return bare + "." * has_dot
    return bare + "." * (document.dots_titles or opposite != bare)
