"""What the ranker sees of an anaphor and each person whom it may mean. Training uses this same code."""

from bisect import bisect_left
from collections.abc import Iterable

from flipper._coreference.mention import NAME, PRONOUN, Mention, Referent
from flipper._coreference.name_mentions import ACTIVE, LIKELY, SURE, UNLIKELY, WORD

_DISTANCES = (2, 4, 7, 11, 16, 24, 36, 55, 90, 150)
_SALIENCES = (0.1, 0.25, 0.5, 0.8, 1.2, 1.8, 2.6, 4)
_DOUBTS = (0.03, 0.15, 0.4)
_AFTER = frozenset([",", ".", "(", ")", "and", "who", "of", "to", "that", "as", "was", "is"])
_COUNTS = (1, 2, 3, 5, 9)
_ROLE_SALIENCE = {"subject": 1.0, "object": 0.5, "possessor": 0.5}
# Each sentence that goes by leaves a mention this much of its salience.
_DECAY = 0.6


def features(anaphor: Mention, candidates: list[Referent], mentions: list[Mention]) -> list[list[str]]:
    """One list for each candidate, and a last one for somebody new. `mentions` are the sentence's."""
    case = anaphor.form if anaphor.kind == PRONOUN else "noun"
    earlier = {r: [m for m in r.mentions if m.position < anaphor.position] for r in candidates}
    by_recency = sorted((r for r in candidates if earlier[r]), key=lambda r: -earlier[r][-1].position)
    likely = [r for r in by_recency if r.evidence not in (WORD, UNLIKELY)]
    salience = {r: sum(_salience(anaphor, m) for m in earlier[r]) for r in candidates}
    by_salience = sorted(candidates, key=lambda r: -salience[r])
    subjects = [(m.position, r) for r in likely for m in earlier[r] if m.role == "subject"]
    last_subject = max(subjects, key=lambda pair: pair[0])[1] if subjects else None
    is_opening = not any(earlier[r][-1].sentence == anaphor.sentence for r in likely)
    # A passage may open on "she" and only later name her, by the bare surname of someone already known.
    unnamed = [r for r in by_recency if not r.name and not r.nouns and r.called == anaphor.gender]
    bare = [
        r for r in candidates if r.name and not r.is_named_in_full and r.evidence in (SURE, LIKELY, ACTIVE)
    ]
    rows = []
    for referent in candidates:
        row = [*_person(anaphor, referent), *_binding(anaphor, referent)]
        later = next((m for m in mentions if m.referent is referent and m.start > anaphor.start), None)
        if unnamed and referent in bare:
            row.append(f"may be the unnamed {referent.gender == 'u'} {referent is bare[0]}")
        if bare and referent in unnamed:
            row.append("may have been named")
        if later:
            row += _later(anaphor, later, mentions, is_known=bool(earlier[referent]), is_opening=is_opening)
        if earlier[referent]:
            row += _history(anaphor, earlier[referent], is_opening=is_opening)
            row += [
                f"recency {min(likely.index(referent), 4) if referent in likely else 'none'}",
                f"salience {bisect_left(_SALIENCES, salience[referent])}",
                f"salience rank {min(by_salience.index(referent), 3)}",
                f"last subject {referent is last_subject}",
            ]
        rows.append(row)
    rows.append(
        ["new", f"new {anaphor.word if case == 'noun' else anaphor.level}", f"new {bool(anaphor.quotation)}"]
    )
    if case == "noun":
        # What suits a pronoun says little about "the girl", which more often is somebody else.
        return [[f"noun|{feature}" for feature in row] for row in rows]
    return [[*row, *(f"{case}|{feature}" for feature in row)] for row in rows]


def _salience(anaphor: Mention, mention: Mention) -> float:
    weight = _ROLE_SALIENCE.get(mention.role, 0.3) * (0.5 if mention.is_listed or mention.in_brackets else 1)
    return weight * _DECAY ** min(anaphor.sentence - mention.sentence, 20)


def _person(anaphor: Mention, referent: Referent) -> Iterable[str]:
    told = "told" if referent.gender == anaphor.gender else "untold"
    called = (
        "uncalled" if not referent.called else "called" if referent.called == anaphor.gender else "miscalled"
    )
    kind = "named" if referent.name else "described" if referent.nouns else "unnamed"
    yield f"gender {told} {called}"
    if referent.called:
        yield f"{called} {told} {bisect_left(_DOUBTS, referent.doubt)}"
    yield f"{kind} {referent.evidence}"
    yield f"{kind} {told} {anaphor.gender}"
    yield f"count {bisect_left(_COUNTS, referent.count)}"
    names = [m.name for m in referent.mentions if m.name]
    if names:
        # Only someone who is already the topic is brought in by a bare surname.
        yield f"first named by {min(len(names[0].words), 2)} {told}"
        yield f"named {min(len(names), 3)} times"
        yield f"namesake {referent.is_namesake}"
    if anaphor.kind != PRONOUN:
        yield f"same noun {any(noun == anaphor.word for _, noun in referent.nouns)} {kind}"


def _binding(anaphor: Mention, referent: Referent) -> Iterable[str]:
    subject, controller = anaphor.subject, anaphor.controller
    if subject and subject.referent is referent:
        yield f"clause subject {bool(controller)}"
        yield f"clause subject before {anaphor.link}"
        yield f"clause subject and {anaphor.after}"
        yield f"clause subject {subject.level} {subject.is_listed}"
    elif subject and subject.owner and subject.owner.referent is referent:
        yield "owns the subject"
    if controller and controller.referent is referent:
        yield "controller"


def _later(
    anaphor: Mention, later: Mention, mentions: list[Mention], *, is_known: bool, is_opening: bool
) -> Iterable[str]:
    """ "When she came, Emma sat down" is one person; "She saw Emma" is two."""
    is_next = not any(m.role == "subject" and anaphor.start < m.start < later.start for m in mentions)
    yield f"later {is_known}"
    yield f"later {_role(later)} from {anaphor.level}"
    if later.subject is anaphor:
        yield "later in its clause"
    if later.owner is anaphor or later.first <= anaphor.start:
        yield "later is owned"
    if later.role == "subject" and is_next:
        yield f"next subject {later.level} from {anaphor.level} {is_opening}"
        yield f"next subject after {later.link} from {anaphor.level}"


def _role(mention: Mention) -> str:
    return f"{mention.level} subject" if mention.role == "subject" else mention.role


def _history(anaphor: Mention, earlier: list[Mention], *, is_opening: bool) -> Iterable[str]:
    last = earlier[-1]
    back = min(anaphor.sentence - last.sentence, 4)
    near = min(back, 2)
    distance = bisect_left(_DISTANCES, anaphor.position - last.position)
    yield f"back {back}"
    yield f"back {near} opening {is_opening}"
    yield f"back {near} from {anaphor.level}"
    yield from (f"further than {step}" for step in _DISTANCES[:distance])
    yield f"last {last.role}"
    yield f"last {_role(last)} {near}"
    yield f"last {last.kind} {near}"
    yield f"last after {last.link}"
    yield f"last before {last.after if last.after in _AFTER else 'a word'}"
    yield f"last {last.role} of {last.verb}"
    yield f"last {last.role} and {anaphor.after}"
    if last.name:
        yield f"last {last.role} {len(last.name.words) > 1} {len(earlier) > 1}"
    if last.subject and last.subject.referent:
        # Beside a subject of the other gender, an object has no rival in its clause.
        told = last.subject.referent.called or last.subject.referent.gender
        yield f"{last.role} under {last.subject.kind} {'any' if told == 'u' else told == anaphor.gender}"
    elif last.role != "subject":
        yield f"{last.role} under a thing"
    if last.is_listed:
        yield f"listed {last.role == 'subject'}"
    if last.in_brackets and not anaphor.in_brackets:
        yield "in brackets"
    if last.owner or last.first < last.start:
        yield f"described {last.role == 'subject'}"
    if back == 0:
        yield f"{last.role} then {anaphor.link}"
        yield f"{last.role} {last.level} then {anaphor.level}"
        yield f"{last.role} at {min(distance, 4)}"
        if anaphor.first - last.last <= 3:
            yield f"just before {anaphor.link}"
        yield f"same clause {last.role} {(last.subject or last) is anaphor.subject}"
    seen = {(_role(m), m.kind == PRONOUN, anaphor.sentence - m.sentence) for m in earlier}
    for role, is_pronoun, ago in sorted(seen):
        if ago <= 2:
            yield f"was {role} {ago}"
            yield f"was {'pronoun' if is_pronoun else NAME} {ago}"
    if anaphor.quotation or last.quotation:
        yield f"quoted {bool(anaphor.quotation)} {bool(last.quotation)} {anaphor.quotation == last.quotation}"
        yield f"quoted {bool(anaphor.quotation)} {last.role} {bool(last.quotation)}"
    spoke = next((m for m in reversed(earlier) if m.speaks), None)
    if spoke and (anaphor.speaks or anaphor.quotation):
        # Speakers take turns.
        yield f"spoke {min(anaphor.paragraph - spoke.paragraph, 3)} turns ago {anaphor.speaks}"
