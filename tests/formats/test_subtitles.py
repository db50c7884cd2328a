import re

import pytest
import srt
import webvtt

SRT = """1
00:00:01,000 --> 00:00:02,000
{\\an8}<font color="king">«He|She» took «her|his»</font>

2
00:00:02,000 --> 00:00:03,000 X1:0
<i>book</i> from «her|his»...

3
00:00:03,000 --> 00:00:04,000
...«brother|sister».
- I saw «her|him».
- «Emma|Noah»?
"""
VTT = """WEBVTT - his film

STYLE
::cue(.he) { color: red }

NOTE he wrote this

his-cue
00:01.000 --> 00:02.000 align:start
<v.he Emma>«He|She» took <00:01.500><c.he>«her|his»</c>

NOTE
she did

00:02.000 --> 00:03.000
book &amp; «his|her» pen.
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "marked"), [("a.srt", SRT), ("a.vtt", VTT), ("a.srt", "\ufeff" + SRT.strip())]
)
def test_only_what_is_said_changes_and_a_sentence_runs_across_cues(flipper, name, marked, newline):
    flipper.check(name, marked.replace("\n", newline))


def test_the_parsers_read_the_same_cues_and_a_name_stays_text(flipper):
    pin = ("--name", "Emma=<b>Al --> {\\an1}&")
    (cue,) = srt.parse(flipper.flipped("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nEmma ran.\n", *pin))
    assert (cue.end.seconds, cue.content) == (2, "(b)Al --) (/an1)& ran.")
    (caption,) = webvtt.from_string(
        flipper.flipped("a.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\nEmma ran.\n", *pin)
    )
    assert caption.text == "&lt;b&gt;Al --&gt; {\\an1}&amp; ran."


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n \n\n"])
def test_every_line_that_the_parser_finds_is_flipped(flipper, between):
    source = between.join(f"{n}\n0:00:0{n},0 --> 0:00:0{n},5\nHe ran.\n\nHe sat." for n in (1, 2, 3))
    assert [re.findall(r"\w+", cue.content) for cue in srt.parse(flipper.flipped("a.srt", source))] == [
        ["She", "ran", "She", "sat"]
    ] * 3


def test_a_file_without_cues_is_refused(flipper):
    assert "--format text" in flipper.refusal("a.srt", "He ran.\n")


@pytest.mark.parametrize(
    ("first", "start", "second"),
    [
        ("I love «her|him»", "10:00.000", "Morning, all"),
        ("I love «her|him»", "01:00:02.000", "Morning, all"),
        ("<v A>I love «her|him»", "00:02.000", "<v B>Morning, all"),
        ("<v A>I love «her|his»", "00:02.000", "<v A>Morning Song"),
        ("I love «her|his»...", "00:20.000", "...Morning Song"),
        ("I love «her|his»", "00:20.000", "book"),
    ],
)
def test_a_silence_or_another_speaker_ends_a_sentence(flipper, first, start, second):
    cues = f"00:01.000 --> 00:02.000\n{first}\n\n{start} --> 02:00:00.000\n{second}\n"
    flipper.check("a.vtt", f"WEBVTT\n\n{cues}")
