"""Follows paragraphs, quotations and who is speaking, from one sentence to the next."""

import re

from flipper._coreference.mention import HEARER, SPEAKER, Mention, Referent
from flipper._coreference.word_classes import starts_sentence
from flipper._sentence import Sentence

_BLANK_LINE = re.compile(r"\n[ \t>\r]*\n")
_MARKS = frozenset("\"“”`‘’'«»")
_FEWEST_PARTICULARS, _SHARE_OF_PARTICULARS, _DECAY = 3.5, 0.06, 0.9


class Discourse:
    def __init__(self) -> None:
        self._sentence = 0
        self._paragraph = 0
        self.speaker: Referent | None = None
        """Of the chat line or the quotation at hand, if known."""
        self.hearer: Referent | None = None
        """Who had the turn before, and so is being answered."""
        self.is_chat = False
        self._particulars = 0.0
        self._words = 0.0
        self._position = 0
        self._quotations = 0
        self._is_open = False
        self._has_content = False
        self._ended_line = True
        self._ended_quotation = False

    def place(self, sentence: Sentence, classes: str, mentions: list[Mention]) -> None:
        """Give each mention its place in the document, and mark those who speak."""
        tokens = sentence.tokens
        self._sentence += 1
        opens_line = self._ended_line or "\n" in sentence.gap(0)
        if opens_line and (tokens[0] in _MARKS or self.is_chat or "\n" in sentence.gap(0)):
            self._start_paragraph()
        quotations, numbers = [], []
        for i, token in enumerate(tokens):
            if token in _MARKS:
                self._follow_mark(sentence, i)
            self._sentence += starts_sentence(sentence, classes, i)
            numbers.append(self._sentence)
            quotations.append(self._quotations * self._is_open)
        has_speech = any(quotations) or self._ended_quotation
        for mention in mentions:
            mention.sentence, mention.paragraph = numbers[mention.start], self._paragraph
            mention.position, mention.quotation = self._position + mention.start, quotations[mention.start]
            reports = mention.role == "subject" and mention.verb in sentence.cues["speech"]
            reports = reports or (mention.role == "subject" and sentence.is_cue(mention.first - 1, "speech"))
            mention.reports = reports
            is_tag = (
                has_speech and reports and not mention.quotation and mention.kind not in (SPEAKER, HEARER)
            )
            is_label = mention.role == "label" and opens_line
            mention.speaks = is_tag or is_label
            self.is_chat = self.is_chat or is_label
        self._position += len(tokens) - 2
        self._has_content = True
        self._weigh_style(sentence, classes)
        self._ended_line = "\n" in sentence.parts[-1]
        self._ended_quotation = len(tokens) > 3 and tokens[-3] in _MARKS and tokens[-4] in ("?", "!")
        if _BLANK_LINE.search(sentence.parts[-1]):
            self._start_paragraph()

    @property
    def is_factual(self) -> bool:
        """Whether the text is thick with surnames, places and figures, as news and encyclopaedias are.

        Their pronouns mean someone named far more often than those of a story or a letter do.
        """
        return self._particulars >= max(_FEWEST_PARTICULARS, _SHARE_OF_PARTICULARS * self._words)

    def _weigh_style(self, sentence: Sentence, classes: str) -> None:
        count = sum(
            token[0].isdigit() or (classes[i] == "U" and not sentence.sites[i] and classes[i - 1] not in ';"')
            for i, token in enumerate(sentence.tokens[:-2])
        )
        self._particulars = self._particulars * _DECAY + count
        self._words = self._words * _DECAY + len(classes) - 2

    def _start_paragraph(self) -> None:
        if self._has_content:
            self._paragraph += 1
            self.hearer, self._has_content = self.speaker, False
        self.speaker, self.is_chat, self._is_open = None, False, False

    def _follow_mark(self, sentence: Sentence, i: int) -> None:
        tokens, mark = sentence.tokens, sentence.tokens[i]
        if tokens[i - 1] == mark and not sentence.gap(i):
            return  # the second half of `` or ''
        is_free_before = i == 0 or bool(sentence.gap(i)) or tokens[i - 1] in ("(", "--", "—")
        if mark in "“‘«`" or (mark in "\"'" and is_free_before and not sentence.gap(i + 1)):
            self._quotations += 1
            self._is_open = True
        elif mark not in "'’" or not tokens[i - 1].endswith("s") or tokens[i + 1] == mark:  # not James'
            self._is_open = False
