"""Rewrites one person's name, once it is known to be one, and records the person."""

from flipper._document import Document
from flipper._entries import Site
from flipper._name_table import Name
from flipper._rules.bearers import is_of_the_other_gender
from flipper._rules.repairs import replace_word
from flipper._runs import next_in_run
from flipper._sentence import Sentence
from flipper._spelling import name_cased_like, name_key, split_clitics

# A title's gender, and the title before and after.
UsedTitle = tuple[str, str | None, str | None]
NO_TITLE: UsedTitle = ("u", None, None)


def rename_person(
    document: Document, sentence: Sentence, run: list[int], title: UsedTitle, *, has_first_name: bool = True
) -> None:
    gender, old_title, new_title = title
    first = sentence.sites[run[0]]
    old = new = surname = None
    rest = run
    if has_first_name and first and first.name:
        old, new = _rename(document, sentence, run[0], first, first.name)
        if gender == "u" and first.name.key not in document.cast.shared:
            gender = first.name.gender
        rest = run[1:]
        if rest or old_title:
            document.cast.first_names[first.name.key] = document.cast.first_names.get(first.name.key, 0) + 1
        while (
            rest
            and (site := sentence.sites[rest[0]])
            and site.name
            and _is_given(document, sentence, rest, first.name, site.name)
        ):
            second, its_new = _rename(document, sentence, rest[0], site, site.name)
            if second != its_new and (second, name_key(its_new)) != (site.name.spelling, site.name.partner):
                # The table alone would not bring this second name back.
                document.cast.add((site.name.gender, second, its_new, None, None, None))
            rest = rest[1:]
    sentence.done = run[-1] + 1
    for i in rest:
        # What follows a full name may be someone else: "Laura Berg Mr. Lee", "told Emma Aunt May was here".
        site = sentence.sites[i]
        is_title = site and i != run[-1] and (site.title or (site.noun and "surname" not in site.noun.senses))
        if is_title or (site and site.pronoun and i != run[0]):
            sentence.done = i
            break
        if len(sentence.tokens[i]) > 1 and not sentence.is_cue(i, "suffix"):
            surname = split_clitics(sentence.written[i])[0]
    if surname:
        document.cast.add_surname(surname)
    document.last_person[gender] = document.number
    document.cast.add((gender, old, new, old_title, new_title, surname))


def _is_given(document: Document, sentence: Sentence, rest: list[int], first: Name, name: Name) -> bool:
    """Whether the name at `rest[0]` is a second given name (Jean-Pierre, Mary Ann Evans) and no surname."""
    if name.gender != first.gender and first.gender != "u":
        return False
    if sentence.is_hyphen(rest[0] - 1):
        return True
    is_last = all(sentence.is_cue(i, "suffix") or sentence.is_hyphen(i - 1) for i in rest[1:])
    if not is_last:
        return name.surname < 50 and name.word < 95 and not sentence.is_cue(rest[0], "particle")
    # The last word is where a surname stands (Elton John), so it takes evidence to flip it (Sarah Jane).
    if name.gender != "f" or name.surname > 2:
        return False
    if name.key not in document.cast.renamed and document.options.names:
        sentence.note(rest[0], rest[0], "doubt", "may be a surname or a second given name; pin it to flip it")
    return name.key in document.cast.renamed


def _rename(document: Document, sentence: Sentence, i: int, site: Site, name: Name) -> tuple[str, str]:
    """Replace one given name if the options call for it. Gives its old and new spelling."""
    cast = document.cast
    cast.known[name.key] = cast.known.get(name.key, 0) + 1
    old = sentence.stem(i, site)
    new = cast.renamed.get(name.key)
    if new is None and cast.known[name.key] == 1 and is_of_the_other_gender(sentence, i, name):
        cast.shared.add(name.key)
    if name.key in cast.shared and not document.is_neutral:
        name = name._replace(gender="u")
    if new is None and document.options.names and name.gender in document.changed and i not in sentence.kept:
        new = cast.rename(name, _about_to_stay(document, sentence, i))
    if new is not None and i not in sentence.kept and (new := name_cased_like(old, new)) != old:
        replace_word(sentence, i, site, new, "name")
        return old, new
    cast.staying.add(name.key)
    if name.key in cast.given and document.is_first_note(name.key):
        sentence.note(
            i, i, "name-clash", "somebody else was given this name earlier; pin another name for them"
        )
    elif name.gender == "u" and document.options.names and new is None and document.is_first_note(name.key):
        why = "suits its bearer after the flip" if name.key in cast.shared else "is a name for any gender"
        sentence.note(i, i, "unisex-name", f"{why}; pin it to flip it")
    return old, old


def _about_to_stay(document: Document, sentence: Sentence, at: int) -> set[str]:
    """The sentence's names that will not change, with the surname after this one: never Clinton Clinton."""
    surname = next_in_run(sentence, at) or None
    return {
        site.name.key
        for i, site in enumerate(sentence.sites)
        if site
        and site.name
        and (site.name.gender not in document.changed or i in sentence.kept or i == surname)
    }
