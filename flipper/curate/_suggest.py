"""Drafts the rows of an overlay, for a person to review. No lexicon is changed."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from flipper._errors import FlipperError
from flipper._lexicon import LexiconChoice, as_lexicon, load_entries
from flipper._overlay_rows import GENDERS, VERSION
from flipper._pairing import OTHER
from flipper._plurals import plurals
from flipper._spelling import word_key
from flipper.curate._coverage import gaps_in, settled_words
from flipper.curate._evidence import Evidence
from flipper.curate._morphology import shape_of
from flipper.curate._survey import Survey, Texts
from flipper.curate._vectors import Vectors
from flipper.curate._wordhoard import related_words
from flipper.curate._wordnet import wordnet_if


@dataclass(frozen=True)
class Suggestion:
    """A row of an overlay. Its action is skip where the evidence is weak, and `note` gives the evidence."""

    word: str
    gender: str = ""
    opposite: str = ""
    neutral: str = ""
    number: str = ""
    type: str = "word"
    action: str = "skip"
    note: str = ""
    version: str = VERSION


def suggest(
    *,
    words: str | Iterable[str] = (),
    texts: Texts | None = None,
    lexicon: LexiconChoice = None,
    wordnet: bool | None = None,
    vectors: "str | os.PathLike[str] | None" = None,
    wordhoard: bool = False,
) -> tuple[Suggestion, ...]:
    """Rows for `words`, and for the gendered words of `texts`; with neither, for all that the sources know.

    `wordhoard` sends `words`, and nothing else, to the web sites that it scrapes.
    """
    asked = list(
        dict.fromkeys(word_key(" ".join(w.split())) for w in ([words] if isinstance(words, str) else words))
    )
    if bad := [word for word in asked if not re.fullmatch(r"[^\W_]+([ '-][^\W_]+)*", word)]:
        raise FlipperError(f"{bad[0]!r:.60} is not a word; give letters, with hyphens or spaces between them")
    if wordhoard and not asked:
        raise FlipperError("wordhoard is only asked about words that you name; name some")
    chosen = as_lexicon(lexicon)
    is_open = not asked and texts is None
    evidence = Evidence(
        load_entries(chosen),
        wordnet_if(True if is_open and wordnet is None and not vectors else wordnet),
        Vectors(vectors) if vectors else None,
        related_words(asked) if wordhoard else {},
    )
    candidates = [*asked, *(word for related in evidence.related.values() for word in related.synonyms)]
    others: list[Suggestion] = []
    if is_open:
        if not evidence.wordnet and not evidence.vectors:
            raise FlipperError(
                "there is nothing to suggest from; give words, texts or vectors, or allow WordNet"
            )
        candidates = sorted(
            {*(evidence.wordnet.people if evidence.wordnet else ()), *(evidence.vectors or ())}
        )
    elif texts is not None:
        survey = Survey(texts, evidence.entries)
        gaps = sorted(gaps_in(survey, chosen, evidence.wordnet), key=lambda gap: (-gap.count, gap.word))
        candidates += [gap.word for gap in gaps if gap.type == "word"] + sorted(survey.common)
        by_context = (gap for gap in gaps if gap.evidence.startswith("context"))
        others = [Suggestion(gap.word, gap.gender, type=gap.type, note=gap.evidence) for gap in by_context]
    rows: dict[str, Suggestion] = {}
    # A word that the user names is worth a row even if an overlay has disabled it.
    settled = settled_words(chosen) - {word for word in asked if word not in evidence.entries.nouns}
    for word in dict.fromkeys(candidates):
        is_new = word not in settled and word not in rows
        if is_new and (word in asked or word.isalpha()):
            drafted = _rows(word, evidence, rows, settled, is_asked=word in asked)
            rows |= {
                row.word: row for row in drafted if row.word not in settled and not _is_taken(row.word, rows)
            }
    others = [row for row in others if row.word not in rows]
    return tuple(sorted([*rows.values(), *others], key=lambda row: row.action == "skip"))


def _is_taken(word: str, rows: dict[str, Suggestion]) -> bool:
    return word in rows and rows[word].action != "skip"


def _rows(
    word: str, evidence: Evidence, rows: dict[str, Suggestion], settled: set[str], *, is_asked: bool
) -> Iterator[Suggestion]:
    word = _singular(word, evidence)
    verdicts = list(evidence.genders(word, is_asked=is_asked))
    if not verdicts:
        yield from [Suggestion(word, note="no source finds it gendered")] * is_asked
        return
    gender = verdicts[0][0]
    other = evidence.counterpart(word, gender)
    note = "; ".join([*(reason for _, reason in verdicts), other.reason])
    row = Suggestion(word, GENDERS[gender], other.word, other.neutral, "singular", note=note)
    if not other.is_sure or _is_taken(word, rows):
        yield row
        return
    is_pair = other.is_mutual and other.word not in settled and not _is_taken(other.word, rows)
    drafted = [replace(row, action="add" if is_pair else "one-way")]
    if is_pair:
        back = replace(drafted[0], word=other.word, gender=GENDERS[OTHER[gender]], opposite=word)
        drafted.append(replace(back, note=f"the reverse of {word}"))
    yield from drafted
    for each in drafted:
        one, opposite, neutral = (
            _plural(form, evidence) for form in (each.word, each.opposite, each.neutral)
        )
        yield replace(
            each,
            word=one,
            opposite=opposite,
            neutral=neutral,
            number="plural",
            note=f"the plural of {each.word}",
        )


def _singular(word: str, evidence: Evidence) -> str:
    """A plural is drafted together with its singular, if that looks gendered too."""
    if not shape_of(word, evidence.wordnet) and not (evidence.wordnet and evidence.wordnet.sense(word)):
        return word
    guesses = (word[:-3] + "man", word[:-3] + "fe", word[:-3] + "y", word[:-2], word[:-1])
    singulars = (guess for guess in guesses if guess and plurals(guess)[0] == word)
    return next((guess for guess in singulars if any(evidence.genders(guess, is_asked=False))), word)


def _plural(word: str, evidence: Evidence) -> str:
    forms = plurals(word)
    return next((form for form in forms if form in evidence.entries.nouns), forms[0] if forms else "")
