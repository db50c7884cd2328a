"""What happens to one word, and why."""

import re
from collections.abc import Iterator

from flipper._dictionary import Entry
from flipper._flipper import Flipper
from flipper._lexicon import Lexicon, LexiconChoice, as_lexicon, load_entries, overlays_of
from flipper._spelling import name_key, split_clitics, word_key
from flipper.curate._morphology import shape_of

_PHRASES_SHOWN = 5


def describe(word: str, *, lexicon: LexiconChoice = None) -> str:
    """Lines for a person to read: each entry, where it comes from, and when the word stays."""
    chosen, word = as_lexicon(lexicon), " ".join(word.split())
    word = word if chosen.look_up(word) else split_clitics(word)[0]
    entries = chosen.look_up(word)
    lines = [line for entry in entries for line in _entry(entry, chosen)]
    for overlay in overlays_of(chosen):
        disabling = (r for r in overlay.rows if r.action == "disable" and name_key(r.key) == name_key(word))
        lines += [f"{word}: disabled by {overlay.path}:{row.line}" for row in disabling]
    holds = re.compile(rf"(?<!\w){re.escape(word_key(word))}(?!\w)").search
    phrases = [entry for entry in chosen.entries("phrase") if holds(word_key(entry.word))]
    for phrase in phrases:
        if word_key(phrase.word) == word_key(word):
            lines += [f"{phrase.word}: stays, as a fixed phrase ({phrase.kind or 'kept'})"]
            lines += [f"  from {_origin(phrase, chosen)}"]
    if entries and phrases:
        shown = sorted(phrases, key=lambda phrase: (phrase.kind is not None, not phrase.word.islower()))
        examples = "; ".join(phrase.word for phrase in shown[:_PHRASES_SHOWN])
        lines.append(
            f"It stays in {len(phrases)} fixed phrase{'s' * (len(phrases) > 1)}, such as: {examples}"
        )
    return "\n".join(lines or _unlisted(word, chosen))


def _entry(entry: Entry, lexicon: Lexicon) -> Iterator[str]:
    what = "first name" if entry.type == "name" else entry.type
    details = ", ".join(filter(None, (entry.gender or "unisex", entry.number, entry.kind)))
    outcome = entry.opposite or ("a reserved stand-in" if entry.gender else "stays")
    yield f"{entry.word} → {outcome}  ({what}{f' as {entry.role}' if entry.role else ''}: {details})"
    if entry.type == "name":
        name = load_entries(lexicon).names[name_key(entry.word)]
        uses = [
            f"a {use} in {share}% of uses"
            for use, share in (("word", name.word), ("surname", name.surname))
            if share
        ]
        uses += [f"a {use}" for use in name.other.split()]
        if uses and entry.gender:
            yield f"  flips only where it names a person, since it is also {' and '.join(uses)}"
    else:
        yield f"  neutral: {entry.neutral or 'none, so it stays with a note'}"
    if entry.senses:
        yield f"  flips only where it speaks of a person; its other senses: {entry.senses.replace(' ', ', ')}"
    back = [other.opposite for other in lexicon.look_up(entry.opposite or "") if other.type == entry.type]
    if entry.opposite and entry.word not in back:
        fate = f"comes back as {back[0]}" if back else "has no entry, and stays"
        yield f"  one way: {entry.opposite} {fate}"
    yield f"  from {_origin(entry, lexicon)}"


def _origin(entry: Entry, lexicon: Lexicon) -> str:
    for overlay in reversed(overlays_of(lexicon)):
        for row in overlay.rows:
            words = (row.word.removesuffix("."), row.opposite if row.type == "name" else "")
            if row.type == entry.type and row.role == (entry.role or "") and entry.word in words:
                return f"{overlay.path}:{row.line}"
    is_changed = entry.type == "name" and entry not in Lexicon(lexicon.release).look_up(entry.word)
    return f"release {lexicon.release}" + ", but an overlay has disabled it or taken its partner" * is_changed


def _unlisted(word: str, lexicon: Lexicon) -> list[str]:
    if (flipped := Flipper(lexicon=lexicon).flip(word)) != word:
        return [f"{word} → {flipped}  (it has no entry of its own, and flips part by part)"]
    lines = [f"{word}: stays, since the lexicon has no entry for it"]
    if sources := [
        entry.word for entry in lexicon.entries() if word_key(word) in (entry.opposite, entry.neutral)
    ]:
        lines.append(f"  it is the ungendered form of {', '.join(sources[:_PHRASES_SHOWN])}")
    elif shape := shape_of(word_key(word), None):
        lines.append(f"  it looks gendered ({shape.affix}); an overlay can add it")
    return lines
