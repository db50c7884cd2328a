"""SubRip and WebVTT. Their parsers keep no offsets, so this scanner is tested against them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from flipper.formats._documents.prose import PARAGRAPH, Prose
from flipper.formats._documents.references import add_text, escaping
from flipper.formats._errors import FormatError

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_TIMING = re.compile(r"\s*-?[\d:.,]+\s*-->")
_CLOCK = re.compile(r"(?:(\d{1,4}):)?(\d\d?):(\d\d?)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
_LONGEST_PAUSE = 4
"""Seconds between two cues of one sentence."""
# Tags, and what SubRip files borrow from SubStation: {\an8}, \N and \h.
_MARKUP = re.compile(r"(<rt>[^<]*|</?[A-Za-z\d][^<>]{0,500}>|\{(?:\\|[A-Za-z]:)[^{}]{0,500}\}|\\[Nnh])")
# A sentence that goes on in the next cue may say so with dots on both sides, which are no pause in it.
_TRAILING_DOTS = re.compile(r"(?:\.\.\.|…)(?=(?:</\w+>|\s)*\Z)")
_GOES_ON = re.compile(r"(?:<[^<>]*>)*(?:(\.\.\.|…)|[a-z])")
# SubRip has no escapes, so a name gets marks that only look like those of its markup.
_LOOK_ALIKES = str.maketrans("<>{}\\", "()()/")

_Line = tuple[int, str]


def read_srt(source: str) -> Prose:
    return _read(Prose(source, lambda text: text.translate(_LOOK_ALIKES)), is_vtt=False)


def read_vtt(source: str) -> Prose:
    return _read(Prose(source, escaping("[&<>]")), is_vtt=True)


def _read(prose: Prose, *, is_vtt: bool) -> Prose:
    lines = [(line.start(), line[1]) for line in _LINE.finditer(prose.source)]
    timings = [i for i, (_, line) in enumerate(lines) if _TIMING.match(line)]
    if not timings and prose.source.strip() and not prose.source.startswith("WEBVTT"):
        raise FormatError(
            "no line has a cue's times, such as 00:00:01,000 --> 00:00:02,000; try --format text"
        )
    spoken = [
        line
        for timing, following in pairwise([*timings, len(lines)])
        for line in _payload(lines[timing + 1 : following], is_vtt=is_vtt)
    ]
    after_a_pause = {
        start
        for last, i in pairwise(timings)
        if _pause(lines[last][1], lines[i][1]) > _LONGEST_PAUSE
        for start, _ in lines[i + 1 : i + 2]
    }
    voice = ""
    for (start, line), (_, written) in zip(_without_dots(spoken.copy()), spoken, strict=True):
        # Many subtitles have no full stops, and then only a silence or another speaker ends a sentence.
        last_voice, voice = voice, found[1] if (found := _VOICE.match(line)) else voice
        if voice != last_voice or (start in after_a_pause and not _GOES_ON.match(written)):
            prose.imply(PARAGRAPH)
        position = start
        for i, piece in enumerate(_MARKUP.split(line)):
            if i % 2 == 0:
                add_text(prose, piece, position)
            elif piece.startswith("\\"):
                prose.imply(" ")
            position += len(piece)
        prose.imply("\n")
    return prose


def _pause(last_timing: str, timing: str) -> int:
    return _seconds(timing) - _seconds(last_timing.partition("-->")[2])


def _seconds(time: str) -> int:
    clock = _CLOCK.search(time)
    hours, minutes, seconds = map(int, clock.groups("0") if clock else "000")
    return (hours * 60 + minutes) * 60 + seconds


def _payload(lines: list[_Line], *, is_vtt: bool) -> Iterator[_Line]:
    """After a blank line WebVTT has comments, styles and names. SubRip has only the next cue's number."""
    for start, line in lines:
        if is_vtt and not line:
            return
        if line.strip() and (is_vtt or not line.strip().isdigit()):
            yield start, line


def _without_dots(lines: list[_Line]) -> list[_Line]:
    for i, (start, line) in enumerate(lines[1:], 1):
        before_start, before = lines[i - 1]
        if (goes_on := _GOES_ON.match(line)) and (dots := _TRAILING_DOTS.search(before)):
            lines[i - 1] = before_start, _blanked(before, *dots.span())
            if goes_on[1]:
                lines[i] = start, _blanked(line, *goes_on.span(1))
    return lines


def _blanked(line: str, start: int, end: int) -> str:
    return line[:start] + " " * (end - start) + line[end:]
