"""What grammar settles about a pronoun, before the ranker is asked."""

import re

from flipper._coreference.mention import NAME, PRONOUN, Mention, Referent

# From a subject to its own object: "had never seen", "smiled and hugged", "spoke to", "was proud of".
_ONE_CLAUSE = re.compile(r"[XBA]*(?:[VG](?:A*CA*[VG])?|[BV]A*N(?=[TP]))(?:A*[TP])?")
_PLACING = (
    "with",
    "about",
    "around",
    "behind",
    "before",
    "beside",
    "near",
    "on",
    "upon",
    "over",
    "under",
    "in",
)
_ASIDE = re.compile(r"\A(?:,[^,]*,|\([^()]*\))")


def binder(pronoun: Mention, mentions: list[Mention]) -> Referent | None:
    """Whom a reflexive means: "Emma herself", "Emma hurt herself", "Emma told Ann to wash herself"."""
    if pronoun.form != "reflexive":
        return None
    beside = next((m for m in mentions if m.last == pronoun.start - 1 and m.role != "object"), None)
    for mention in (beside, pronoun.controller, pronoun.subject):
        referent = mention and (mention.describes or mention).referent
        if referent and {referent.gender, pronoun.gender} != {"f", "m"}:
            return referent
    return None


def plain_owner(pronoun: Mention, classes: str) -> Referent | None:
    """The subject, in "the old woman lost her temper". However minor, she is the first reading."""
    subject = pronoun.subject
    if not (
        subject
        and pronoun.is_possessive
        and subject.form in ("a", "the")
        and subject.gender == pronoun.gender
    ):
        return None
    return subject.referent if _ONE_CLAUSE.fullmatch(classes[subject.last + 1 : pronoun.start]) else None


def excluded(anaphor: Mention, mentions: list[Mention], classes: str) -> set[Referent | None]:
    """Those whom a pronoun or a definite noun cannot mean."""
    others = []
    local = anaphor.controller or anaphor.subject
    if local and anaphor.role in ("object", "oblique") and anaphor.form != "reflexive":
        # "Emma saw her" is not Emma, though "Emma took it with her" is.
        between = _ASIDE.sub("", classes[local.last + 1 : anaphor.first])
        is_coargument = _ONE_CLAUSE.fullmatch(between.removeprefix("T")) and anaphor.link not in _PLACING
        if is_coargument or anaphor.kind != PRONOUN:
            others.append(local)
    for mention in mentions:
        # "She saw Emma" is not Emma, and nor is the "her" of "her sister Emma".
        if mention.kind == NAME and mention.subject is anaphor and mention.role in ("object", "oblique"):
            if _ONE_CLAUSE.fullmatch(classes[anaphor.last + 1 : mention.first]):
                others.append(mention)
        elif mention.owner is anaphor and mention.link != "as":
            others.append(mention.describes or mention)
        elif anaphor.is_listed and mention.is_listed and abs(mention.start - anaphor.start) == 2:
            others.append(mention)  # she and Emma
        elif classes[mention.last + 1 : anaphor.start] in ("W", ",W") and anaphor.form == "subject":
            others.append(mention.describes or mention)  # Ann, who she liked
    return {mention.referent for mention in others}
