"""What the ranker sees of an anaphor and each person whom it may mean. Training uses this same code."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from flipper._coreference.mention import PRONOUN, Mention, Referent
from flipper._coreference.name_mentions import ACTIVE, GRADES, LIKELY, SURE, UNLIKELY, WORD

FACTUAL = "factual"
NAMED = "named"
_ROLE_SALIENCE = {"subject": 1.0, "object": 0.5, "possessor": 0.5}
# Each sentence that goes by leaves a mention this much of its salience.
_DECAY = 0.6


class _Scale:
    """A number as one feature for each step that it exceeds, which is what a tree can split on."""

    def __init__(self, name: str, *steps: float) -> None:
        self._steps = steps
        self._features = [f"{name} over {step}" for step in steps]

    def __call__(self, value: float) -> list[str]:
        return self._features[: bisect_left(self._steps, value)]


_WORDS_BACK = _Scale("words back", 2, 3, 5, 7, 11, 16, 24, 36, 55, 90, 150)
_WORDS_AHEAD = _Scale("words ahead", 2, 4, 7, 12, 20)
_SENTENCES_BACK = _Scale("sentences back", 0, 1, 2, 4)
_SALIENCE = _Scale("salience", 0.1, 0.25, 0.4, 0.55, 0.8, 1.1, 1.5, 2, 3)
_SALIENCE_SHARE = _Scale("share of salience", 0.05, 0.12, 0.2, 0.3, 0.4, 0.5, 0.6, 0.75, 0.9)
_SALIENCE_RANK = _Scale("more salient", 0, 1, 2)
_RECENCY = _Scale("more recent", 0, 1, 2, 3)
_SUBJECT_RECENCY = _Scale("more recent subjects", 0, 1, 2)
_COUNT = _Scale("mentions", 1, 2, 3, 5, 9)
_NAME_COUNT = _Scale("names", 1, 2)
_DOUBT = _Scale("doubt", 0.03, 0.15, 0.4)
_GRADE = _Scale("grade", *range(len(GRADES) - 1))


def features(
    anaphor: Mention, candidates: list[Referent], mentions: list[Mention], *, is_factual: bool
) -> list[list[str]]:
    """One list for each candidate, and a last one for somebody new. `mentions` are the sentence's."""
    earlier = {r: [m for m in r.mentions if m.position < anaphor.position] for r in candidates}
    # Only real rivals count in the rankings: not a place, nor someone who has been called the other way.
    rivals = [r for r in candidates if earlier[r] and _is_plausible(anaphor, r)]
    salience = {r: sum(_salience(anaphor, m) for m in earlier[r]) for r in candidates}
    as_subject = {
        r: max((m.position for m in earlier[r] if m.role == "subject"), default=-1) for r in candidates
    }
    here = [r for r in rivals if earlier[r][-1].sentence == anaphor.sentence]
    # A passage may open on "she" and only later name her, by the bare surname of someone already known.
    unnamed = [r for r in rivals if not r.name and not r.nouns]
    bare = [
        r for r in candidates if r.name and not r.is_named_in_full and r.evidence in (SURE, LIKELY, ACTIVE)
    ]
    shared = [*_anaphor(anaphor), *[FACTUAL] * is_factual, *["opening"] * (not here)]
    rows = []
    for referent in candidates:
        others = [r for r in rivals if r is not referent]
        row = [*shared, *_person(anaphor, referent), *_binding(anaphor, referent)]
        if unnamed and referent in bare:
            row.append("may be the unnamed")
        if bare and referent in unnamed:
            row.append("may have been named")
        if later := next((m for m in mentions if m.referent is referent and m.start > anaphor.start), None):
            row += _later(anaphor, later, mentions)
        if own := earlier[referent]:
            row += _history(anaphor, own)
            row += _SALIENCE(salience[referent])
            row += _SALIENCE_SHARE(
                salience[referent] / (salience[referent] + sum(salience[r] for r in others))
            )
            row += _SALIENCE_RANK(sum(salience[r] > salience[referent] for r in others))
            row += _RECENCY(sum(earlier[r][-1].position > own[-1].position for r in others))
            row += _SUBJECT_RECENCY(sum(as_subject[r] > as_subject[referent] for r in others))
            row += {f"rival here as {earlier[r][-1].role}" for r in here if r is not referent}
        else:
            row.append("only later")
        rows.append(row)
    return [*rows, [*shared, "new", *["no rivals"] * (not rivals)]]


def _is_plausible(anaphor: Mention, referent: Referent) -> bool:
    genders = {referent.called or referent.leaning, anaphor.gender}
    return referent.evidence not in (WORD, UNLIKELY) and genders != {"f", "m"}


def _salience(anaphor: Mention, mention: Mention) -> float:
    weight = _ROLE_SALIENCE.get(mention.role, 0.3) * (0.5 if mention.is_listed or mention.in_brackets else 1)
    return weight * _DECAY ** min(anaphor.sentence - mention.sentence, 20)


def _anaphor(anaphor: Mention) -> Iterator[str]:
    """Nothing here tells he from she, so that both are resolved alike."""
    if anaphor.kind == PRONOUN:
        yield f"is {anaphor.form}"
    else:
        yield "is noun"
        yield f"is noun of kind {anaphor.noun_kind}"
        yield f"is noun with adjective {anaphor.start - anaphor.first > 1}"
    yield f"is {anaphor.level}"
    yield f"is after {anaphor.link}"
    yield f"is before {'own' if anaphor.after == 'own' else 'a word'}"
    yield f"is under {anaphor.subject.kind if anaphor.subject else 'nobody'}"
    yield from ["is quoted"] * bool(anaphor.quotation) + ["is speaker"] * anaphor.speaks
    yield from ["is controlled"] * bool(anaphor.controller)


def _person(anaphor: Mention, referent: Referent) -> Iterator[str]:
    if referent.gender != "u":
        yield "gender told"
    elif referent.leaning != "u":
        yield f"name agrees {referent.leaning == anaphor.gender}"
    if referent.called:
        yield f"called so {referent.called == anaphor.gender}"
        yield from _DOUBT(referent.doubt)
    yield from _COUNT(referent.count)
    if referent.name:
        yield NAMED
        yield from _GRADE(GRADES.index(referent.evidence))
        yield from _NAME_COUNT(sum(1 for m in referent.mentions if m.name))
        # Only someone who is already the topic goes by a bare surname.
        yield from ["never in full"] * (not referent.is_named_in_full) + ["namesake"] * referent.is_namesake
    else:
        yield f"brought in by {referent.evidence or 'a bare noun'}"
    if anaphor.kind != PRONOUN and referent.nouns:
        yield f"same noun {any(noun == anaphor.word for _, noun in referent.nouns)}"


def _binding(anaphor: Mention, referent: Referent) -> Iterator[str]:
    subject, controller = anaphor.subject, anaphor.controller
    if subject and subject.referent is referent:
        yield "clause subject"
    elif subject and subject.owner and subject.owner.referent is referent:
        yield "owns the subject"
    if controller and controller.referent is referent:
        yield "controller"


def _later(anaphor: Mention, later: Mention, mentions: list[Mention]) -> Iterator[str]:
    """ "When she came, Emma sat down" is one person; "She saw Emma" is two."""
    if later.sentence != anaphor.sentence:
        return
    yield "later"
    yield f"later {_role(later)}"
    yield f"later after {later.link}"
    yield from _WORDS_AHEAD(later.start - anaphor.start)
    if later.subject and later.subject in (anaphor, anaphor.subject):
        yield "later in its clause"
    if later is next((m for m in mentions if m.role == "subject" and m.first > anaphor.start), None):
        yield "next subject"
        yield f"next subject {later.level} from {anaphor.level}"


def _role(mention: Mention) -> str:
    return f"{mention.level} subject" if mention.role == "subject" else mention.role


def _history(anaphor: Mention, earlier: Sequence[Mention]) -> Iterator[str]:
    last = earlier[-1]
    back = anaphor.sentence - last.sentence
    yield from _SENTENCES_BACK(back)
    yield from _WORDS_BACK(anaphor.position - last.position - (last.last - last.start))
    yield from (f"last {last.role}", f"last {last.level}", f"last {last.kind}", f"last after {last.link}")
    if not last.after.isalpha() or last.after in ("and", "who", "of", "to", "that", "as", "was", "is"):
        yield f"last before {last.after if last.after.isalpha() or last.after in ',.()' else 'a mark'}"
    flags = {
        "listed": last.is_listed,
        "in brackets": last.in_brackets and not anaphor.in_brackets,
        "described": last.first < last.start,
        "in full": last.name and len(last.name.words) > 1,
        "same role": last.role == anaphor.role,
        "same clause": back == 0 and (last.subject or last) is anaphor.subject,
        "quoted": last.quotation,
        "same quotation": last.quotation and last.quotation == anaphor.quotation,
        "other paragraph": last.paragraph != anaphor.paragraph,
        "last speaks": last.speaks,
        "last reports": last.reports,
    }
    yield from (name for name, holds in flags.items() if holds)
    if last.subject and (subject := last.subject.referent):
        # Beside a subject of the other gender, an object has no rival in its clause.
        gender = subject.called or subject.gender
        yield f"under a subject that agrees {'maybe' if gender == 'u' else gender == anaphor.gender}"
    for mention in earlier:
        if (ago := anaphor.sentence - mention.sentence) <= 2:
            yield from (
                f"was {_role(mention)} {ago}",
                f"was {mention.role} {ago}",
                f"was {mention.kind} {ago}",
            )
    spoke = next((m for m in reversed(earlier) if m.speaks), None)
    if spoke and (anaphor.speaks or anaphor.quotation):
        yield f"spoke {min(anaphor.paragraph - spoke.paragraph, 3)} turns ago"  # speakers take turns
