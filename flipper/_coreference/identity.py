"""Decides whether a name means someone already met, or brings in somebody new."""

from flipper._coreference.memory import Memory
from flipper._coreference.mention import Mention, Referent
from flipper._coreference.person_names import PersonName
from flipper._entries import Entries
from flipper._name_table import Name
from flipper._sentence import Sentence

# Shares of a name's bearers who have it as a surname, in per cent, and bearers per ten million.
_SELDOM_A_SURNAME, _OFTEN_A_SURNAME, _WELL_KNOWN = 8, 30, 1000


def identify(
    sentence: Sentence, mention: Mention, memory: Memory, entries: Entries, *, is_factual: bool
) -> Referent | None:
    """Give the name its referent. Returns somebody else whom it fits, if anyone."""
    assert mention.name is not None
    bearers = memory.bearers(mention.name)
    elder = next((r for r in memory.bearers(_surname(mention.name)) if _is_kin(mention, r)), None)
    if elder in bearers:
        memory.part(elder, mention.name)
        bearers.remove(elder)
    label = mention.text(sentence)
    referent = bearers[0] if bearers else Referent(label, evidence=mention.form, is_namesake=bool(elder))
    if referent.name and len(mention.name.words) >= len(referent.name.words):
        referent.label = label
    referent.is_named_in_full = referent.is_named_in_full or len(mention.name.words) > 1
    if not bearers and mention.gender == "u" and not mention.name.is_surname:
        _guess_gender(referent, entries.names[mention.name.words[0]], is_factual=is_factual)
    if mention.name.title and ("the", mention.name.title) not in referent.nouns:
        referent.nouns.append(("the", mention.name.title))  # King Henry is "the king"
    memory.name(mention, referent)
    memory.add(mention, referent)
    return bearers[1] if len(bearers) > 1 and len(mention.name.words) == 1 else None


def _guess_gender(referent: Referent, first: Name, *, is_factual: bool) -> None:
    referent.leaning = first.gender
    # Factual prose calls people by their surnames, and most first names are somebody's: Lindsay.
    most = _SELDOM_A_SURNAME if is_factual else _OFTEN_A_SURNAME
    is_trusted = first.frequency >= _WELL_KNOWN or not is_factual
    if first.surname < most and is_trusted:
        referent.gender = first.gender


def _surname(name: PersonName) -> PersonName:
    return PersonName(name.words[-1:])


def _is_kin(mention: Mention, referent: Referent) -> bool:
    """Whether a full name is a relative's: "Betts was born to Thomas Betts"."""
    assert mention.name is not None
    names = [m for m in referent.mentions if m.name]
    if len(mention.name.words) == 1 or referent.is_named_in_full or not names:
        return False
    is_bare = all(m.name and m.name.words == mention.name.words[-1:] and not m.name.title for m in names)
    is_introduced = mention.first < mention.start or mention.is_listed or mention.link in ("of", "to")
    return is_bare and (is_introduced or mention.role == "apart" or names[-1].sentence == mention.sentence)
