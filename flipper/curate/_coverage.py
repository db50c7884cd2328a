"""The words of a corpus that look gendered, and that a lexicon lacks."""

from collections.abc import Iterator
from dataclasses import dataclass

from flipper._lexicon import Lexicon, LexiconChoice, as_lexicon, load_entries, overlays_of
from flipper._overlay_rows import GENDERS
from flipper._vocabulary import load_vocabulary
from flipper.curate._morphology import shape_of
from flipper.curate._survey import Survey, Texts
from flipper.curate._wordnet import WordNet, wordnet_if

_AGREEMENT = 0.75
# A town that is named a hundred times is followed by "he" now and then.
_SHARE_OF_USES = 0.2
# Two names share a gender by chance half the time, so only a word with a title's capital gets by with two.
_BEARERS_OF_A_TITLE, _BEARERS_OF_A_NOUN = 2, 3


@dataclass(frozen=True)
class Gap:
    """A `word`, `title` or `name` that looks gendered, how often it occurs, why it looks so, and one use."""

    word: str
    type: str
    gender: str
    count: int
    evidence: str
    example: str


@dataclass(frozen=True)
class Coverage:
    """`covered` counts the corpus's distinct gendered words, titles and names that the lexicon has."""

    covered: int
    gaps: tuple[Gap, ...]
    used_wordnet: bool

    @property
    def percent(self) -> float:
        total = self.covered + len(self.gaps)
        return 100 * self.covered / total if total else 100.0


def coverage(texts: Texts, *, lexicon: LexiconChoice = None, wordnet: bool | None = None) -> Coverage:
    """Each text is a string, or the chunks of one. `wordnet=None` uses WordNet where it is installed."""
    chosen, dictionary = as_lexicon(lexicon), wordnet_if(wordnet)
    survey = Survey(texts, load_entries(chosen))
    gaps = sorted(gaps_in(survey, chosen, dictionary), key=lambda gap: (-gap.count, gap.word))
    return Coverage(len(survey.covered), tuple(gaps), dictionary is not None)


def settled_words(lexicon: Lexicon) -> set[str]:
    """The words that a lexicon has an opinion on: its entries, the forms that they take, and the disabled."""
    words = {row.key for overlay in overlays_of(lexicon) for row in overlay.rows if row.action == "disable"}
    for entry in (entry for type_ in ("word", "title", "pronoun") for entry in lexicon.entries(type_)):
        words.update(filter(None, (entry.word, entry.neutral)))
    return words


def gaps_in(survey: Survey, lexicon: Lexicon, wordnet: WordNet | None) -> Iterator[Gap]:
    settled = settled_words(lexicon)
    for key, count in survey.counts.items():
        found = None if key in settled else _as_a_word(survey, key, wordnet) or _by_names(survey, key)
        if found:
            type_, gender, evidence = found
            word = key.capitalize() if type_ == "name" else key
            yield Gap(word, type_, GENDERS[gender], count, evidence, survey.examples[key])


def _as_a_word(survey: Survey, key: str, wordnet: WordNet | None) -> tuple[str, str, str] | None:
    shape = shape_of(key, wordnet)
    # Goldman and Newman are surnames, but nobody is called Swordswoman, and few are called Doormen.
    is_no_surname = (
        shape and key not in survey.surnames and shape.affix not in ("-man", "-son", "-sons", "-ette")
    )
    is_no_surname = is_no_surname and (key in survey.opening or key not in load_vocabulary())
    if key not in survey.common and not is_no_surname:
        return None
    sense = wordnet.sense(key) if wordnet else None
    if shape:
        return "word", shape.gender, f"morphology: {shape.affix}"
    return ("word", sense.gender, f"wordnet: {sense.gloss}") if sense and sense.is_main else None


def _by_names(survey: Survey, key: str) -> tuple[str, str, str] | None:
    is_common, bearers = key in survey.common, survey.bearers.get(key, {})
    genders = set(bearers.values())
    if len(genders) == 1 and len(bearers) >= (_BEARERS_OF_A_NOUN if is_common else _BEARERS_OF_A_TITLE):
        names = ", ".join(name.capitalize() for name in list(bearers)[:3])
        return "word" if is_common else "title", genders.pop(), f"context: said only of names like {names}"
    if (votes := survey.name_votes.get(key)) and not is_common and key not in survey.surnames:
        [(gender, most)] = votes.most_common(1)
        if most >= max(_AGREEMENT * votes.total(), survey.counts[key] * _SHARE_OF_USES):
            return "name", gender, f"context: {most} of {votes.total()} titles and pronouns beside it"
    return None
