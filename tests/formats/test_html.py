import re

import html5lib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from flipper.formats._documents.html import read_html


def text_of(page):
    return "".join(html5lib.parse(page).itertext())


@pytest.mark.parametrize(
    "marked",
    [
        "<!DOCTYPE html><title>«His|Her» life</title><P CLASS=he title='a > he'>«He|She» ran.",
        "<p>I saw «her|his» <em>book</em>. I saw <a href=her>«her|him»</a>.</p>",
        "<p>I saw «her|him»</p><p>books</p><ul><li>I met «her|him»<li>friends</ul>",
        "<p>I took «her|his»\r\n\r\n     book and «her|his»&nbsp;pen and «her|his» <code>king</code> file.",
        (
            "<script>he = '<p>he</p>'</script><style>.he {}</style>"
            "<pre>he <b>he</b></pre><!-- he > he -->«he|she» ran"
        ),
        "Ask «him|her»<video>«He|She» ran</video><noscript>«He|She» sat</noscript>«He|She»<input>ran",
        "<p><code>he</p><p>«He|She» ran.",
        "<span class=cap>«S|H»</span>«he|e» ran.",
        "«He|She»&#8217;s here & «he|she» &#; &king; AT&T. «&#72;|S»«e|he» ran.",
        "I saw «her|him»<sup>1</sup> and <a href=a>«him|her»</a><a href=b>«He|She»</a>",
        "<![if he]>«He|She» ran.<![endif]><![he <?php he > he ?> {% if he %} {{ he }}",
        "<p>~~~</p><p>«He|She» ran.</p><p>```</p><p>«He|She» sat. a < b",
        (
            '<!DOCTYPE x [<!ENTITY he "he"><!ENTITY b SYSTEM "he">]>'
            '<p>&he; «He|She» ran.</p><script src="a"/>«He|She» sat.'
        ),
        "<p>é😀 «He|She» ran.\n<p>" + "<li>«He|She» ran." * 600,
    ],
)
def test_only_prose_changes(flipper, marked):
    flipper.check("a.html", marked)


@pytest.mark.parametrize("name", ["<script>Al</script>", "Al &amp; <!--", "Łukasz", "＜b＞Al"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_name_stays_text(flipper, name, encoding):
    source = "<title>Emma</title><p>Emma ran.</p>"
    flipped = flipper.flipped("a.html", source, "--name", f"Emma={name}", "--encoding", encoding)
    assert re.findall("<[^>]*>", flipped) == re.findall("<[^>]*>", source)
    if encoding == "utf-8":
        assert text_of(flipped) == f"{name}{name} ran."
        assert flipped.isascii()


def test_modes_reach_across_markup(flipper):
    flipper.check("a.html", "<p><i>«She|They»</i> <b>«is|are»</b> late.", "--to", "neutral")
    flipper.check("a.html", "<p><i>«Emma|Noah»</i> said «she|he» ran.<p>John said he sat.", "--only", "Emma")


def test_deep_nesting_is_refused(flipper):
    assert "nested more than 512 deep" in flipper.refusal("a.html", "<div>" * 100_000)


PIECES = "one|two| |\n|<p>|</p>|<b>|</b>|<br/>|<!--|-->|"
PIECES += "<a href='one>two'>|&amp;|&#111;ne|&|>|< |<script>one</script>"


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=20).map("".join))
def test_the_prose_is_what_a_browser_shows(source):
    tree = html5lib.parse(source, namespaceHTMLElements=False)
    for element in tree.iter():
        if element.tag == "script" or not isinstance(element.tag, str):
            element.text = ""
    shown = "".join(tree.itertext())
    assert re.findall("one|two", read_html(source).text()) == re.findall("one|two", shown)
