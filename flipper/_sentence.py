"""One segment as tokens, with the edits and notes that rules attach to them."""

import re
from collections.abc import Mapping
from functools import cache
from itertools import accumulate

from flipper._edits import Row
from flipper._entries import Entries, Site
from flipper._headlines import is_headline, recased
from flipper._markup import masked
from flipper._spelling import APOSTROPHES
from flipper._tables import Memo
from flipper._vocabulary import load_vocabulary

# "(?:x|)" is "(?:x)?", which the regex engine runs more slowly.
# Emphasis marks and the > of a quoted e-mail count as space: "her *new* book", "her\n> laptop".
_ASCII_SPLIT = re.compile(r"([A-Za-z0-9]+(?:'[A-Za-z]+(?:'[A-Za-z]+|)|)|--+|[^\s*_>])").split
# Alphabetic scripts with their combining marks, soft hyphens and joiners. Chinese, which has no spaces
# and so may touch an English word, is left out.
_LETTER = (
    "[0-9A-Za-z\xad\xc0-\xd6\xd8-\xf6\xf8-\u02b8\u0300-\u06ff"
    "\u1ab0-\u1aff\u1dc0-\u1fff\u200c\u2060\ufb00-\ufb06]"
)
_NO_ANSWERS: Mapping[tuple[str, int, int | None], bool] = {}
_STARTERS = frozenset([*".!?…:|•#-–—", "--", ""])
_OPENING_MARKS = frozenset("\"'“‘([`«")

# A note before it has offsets: its first and last token, its rule and its message.
Remark = tuple[int, int, str, str]


@cache
def _unicode_pattern() -> re.Pattern[str]:
    clitic = rf"[{APOSTROPHES}][A-Za-z]{_LETTER}*"
    return re.compile(rf"({_LETTER}+(?:{clitic}(?:{clitic}|)|)|--+|[^\s*_>\ufeff\ufe0f\u200b\u200d])")


class Sentence:
    """Rules read `tokens` and `sites`, which end in two blanks so that no neighbour is out of range.

    `written` is the tokens as the source has them. They differ from `tokens` in headlines and capitals,
    which are put back into ordinary case for the rules.
    """

    __slots__ = (
        "answers",
        "cues",
        "done",
        "edits",
        "kept",
        "notes",
        "parts",
        "sites",
        "source",
        "tokens",
        "written",
    )

    def __init__(self, source: str, entries: Entries, sites: Memo[str, Site | None]) -> None:
        self.source = source
        self.cues = entries.cues
        text = masked(source, entries)
        self.parts: list[str] = _ASCII_SPLIT(text) if text.isascii() else _unicode_pattern().split(text)
        self.written = self.tokens = tokens = self.parts[1::2]
        tokens += ("", "")
        if is_headline(text, tokens):
            self.tokens = recased(tokens, entries)
        self.sites = list(map(sites.__getitem__, self.tokens))
        self.edits: list[Row] = []
        self.notes: list[Remark] = []
        self.answers: Mapping[tuple[str, int, int | None], bool] = _NO_ANSWERS
        """An analyzer's, by kind of question, token and subject."""
        self.kept: frozenset[int] | tuple[()] = ()
        self.done = 0
        """Tokens before this one have been dealt with."""

    def start(self, i: int) -> int:
        return len("".join(self.parts[: 2 * i + 1]))

    def starts(self) -> list[int]:
        return list(accumulate(map(len, self.parts)))[:-1:2]

    def end(self, i: int) -> int:
        return self.start(i) + len(self.written[i])

    def gap(self, i: int) -> str:
        """The space before token `i`."""
        return self.parts[2 * i] if 0 <= 2 * i < len(self.parts) else ""

    def stem(self, i: int, site: Site) -> str:
        return self.written[i][: site.length]

    def is_cue(self, i: int, kind: str) -> bool:
        return self.tokens[i].lower() in self.cues[kind]

    def is_hyphen(self, i: int) -> bool:
        """Whether token `i` joins two words, as opposed to being a dash."""
        return self.tokens[i] in ("-", "‐", "‑") and not self.gap(i) and self.gap(i + 1)[:1] != " "

    def word_before(self, i: int) -> int:
        """The token before `i`, past the dot of an abbreviation or initial."""
        if self.tokens[i - 1] == "." and (len(self.tokens[i - 2]) == 1 or self.is_cue(i - 2, "abbreviation")):
            return i - 2
        return i - 1

    def starts_line(self, i: int) -> bool:
        """Whether a line break before token `i` ends what came before, as opposed to wrapping it."""
        if "\n" not in self.gap(i) or not self.tokens[i][:1].isupper():
            return False
        line = self.source[: self.end(i - 1)].rpartition("\n")[2]
        if len(line.split()) <= 3:
            # A sentence that starts at the end of a line looks like a short line: "… no more. Lady\nAnne".
            title, name = self.sites[i - 1], self.sites[i]
            if title and title.title and self.tokens[i - 1].istitle() and self.tokens[i - 2] != "Dear":
                return load_vocabulary().is_common(self.tokens[i]) and not (name and name.name)
            return self.tokens[i - 1] not in self.cues["determiner"] and self.tokens[i - 1] != "."
        return (
            not self.sites[i] and not self.is_cue(i, "head") and load_vocabulary().is_common(self.tokens[i])
        )

    def is_initial(self, i: int) -> bool:
        """Whether token `i` stands where any word would have a capital."""
        before = self.tokens[i - 1]
        if before[:1].isalnum() or before == ",":
            return self.starts_line(i)
        return before in _OPENING_MARKS or (before in _STARTERS and self.word_before(i) == i - 1)

    def replace(self, i: int, length: int, new: str, rule: str) -> None:
        """Replace `length` characters from the start of token `i`."""
        if i not in self.kept:
            start = len("".join(self.parts[: 2 * i + 1]))
            self.edits.append((start, start + length, self.source[start : start + length], new, rule))

    def note(self, first: int, last: int, rule: str, message: str) -> None:
        """Say why tokens `first` to `last` were left alone or are doubtful. Offsets are found on demand."""
        self.notes.append((first, last, rule, message))
