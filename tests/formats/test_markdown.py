import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from flipper.formats._documents.markdown import read_markdown
from flipper.formats._documents.prose import THING

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "marked",
    [
        "# «He|She» ran #\n\n«His|Her» book\n===\n",
        "I saw «her|his» *new* **book**, and I saw *«her|him»*. _«He|She»_ ~~left~~.\n",
        "I read «her|his» [book](her.html 'her book') and «her|his» `king` file.\n",
        "```he\nhe = her\n```\n\n    he = her\n\n~~~\nhe\n~~~\n«He|She» ran.\n",
        "- «He|She» ran.\n\n      he = her\n\n  ```\n  he\n  ```\n  «He|She» sat.\n1. [x] «He|She» won.\n",
        "> I took «her|his»\n> book.\n>\n> > «He|She» ran.\n>\n>     he\n",
        "---\nauthor: he\n---\n«He|She» ran.\n",
        "+++\nking = 'he'\n+++\n«He|She» ran.\n",
        "---\n«He|She» ran.\n\n---\n",
        "| «He|She» | `he` |\n|---|---|\n| I saw «her|him» | book \\| «his|her» book |\n",
        "«He|She» ``a ` he`` <http://he.example/her> ![«his|her» cat](his.png) he_she C:\\king\n",
        "`he\nher` «he|she» ran\n",
        "[«His|Her» book][his]\n\n[his]: /his 'his book'\n",
        "[«his|her» book]«|[his book]» and [«his|her» book][«|his book»]\n\n[his book]: /x\n",
        "«He|She» ran.[^he]\n\n[^he]: «He|She» sat.\n\n    «He|She» left.\n",
        (
            "<div title='he'>\n«He|She» ran <code>he</code>.\n</div>\n\n"
            "<!-- he\n\nher -->\n<pre>\nhe\n\nhe</pre>\n"
        ),
        "Press <kbd>he</kbd> for <b title='he'>«her|his»</b> book<br>«He|She» ran.\n",
        "$he + her$ cost «him|her» $5 and «his|her» friend $6.\n\n$$\nhe\n$$\n",
        "**«S|H»**«he|e» ran. «He|She»&rsquo;s here. \\*«He|She»\\* ran.\n",
        "## «His|Her» life {#his-life}\n",
        "\the\n\n-\t«He|She» ran\n\n\t«He|She» sat\n",
    ],
)
def test_only_prose_changes(flipper, marked, newline):
    flipper.check("a.md", marked.replace("\n", newline))


def test_a_pair_that_collapses_leaves_the_markup_whole(flipper):
    flipped = flipper.flipped(
        "a.md", "> Then *he* or *she* runs, and he or\n> she sits.\n", "--to", "neutral"
    )
    shown = re.sub(r"<(?!/?p>)[^>]*>", "", PARSER.render(flipped))
    assert " ".join(shown.split()) == "<p>Then they run, and they sit.</p>"


@pytest.mark.parametrize(
    "name", ["*Al* <b>&amp;", "[Al](x) `b` \\", "# Al|Bo", "1. Al", "- Al_~~b~~!", "O'Neil-Ray"]
)
def test_a_name_stays_text(flipper, name):
    source = "Emma ran.\n\n| a |\n|-|\n| Emma[x](y) |\n\n<div>Emma ran.</div>\n"
    html = PARSER.render(flipper.flipped("a.md", source, "--name", f"Emma={name}"))
    assert re.findall("<[^>]*>", html) == re.findall("<[^>]*>", PARSER.render(source))
    assert html.startswith(f"<p>{PARSER.utils.escapeHtml(name)} ran.</p>")


def test_reports_give_places_in_the_source(flipper):
    Path("a.md").write_text("`he`\n\n> *Wei* saw **her**.\n")
    assert flipper("a.md", "--explain").decode().splitlines() == [
        "a.md:3:4: note: Wei: is a name for any gender; pin it to flip it [unisex-name]",
        "a.md:3:15: her -> him [pronoun]",
    ]
    assert flipper("a.md", "--diff") == b"a.md:3: > *Wei* saw **[-her-]{+him+}**.\n"
    assert json.loads(flipper("a.md", "--json"))["text"] == "`he`\n\n> *Wei* saw **him**.\n"


def test_the_extension_or_the_option_chooses(flipper):
    assert (
        flipper.flipped("A.MD", "    he\n")
        == flipper.flipped("a", "    he\n", "--format", "markdown")
        == "    he\n"
    )
    assert flipper.flipped("a.md", "    he\n", "--format", "text") == "    she\n"


@pytest.mark.parametrize(
    "source", ["> " * 5000 + "he", "- " * 5000 + "he", "![" * 5000, "<div>" * 5000, "he " + "<b>" * 5000]
)
def test_deep_nesting_is_refused(flipper, source):
    assert "nested more than" in flipper.refusal("a.md", source)


PIECES = [
    *[
        "one",
        "two",
        " ",
        " ",
        "\n",
        "\n\n",
        "\r\n",
        "\t",
        "    ",
        "> ",
        "- ",
        "1. ",
        "# ",
        "`",
        "```",
        "*",
        "**",
        "_",
    ],
    *[
        "[",
        "]",
        "](u)",
        "![",
        "[r]",
        "\n\n[r]: /def\n\n",
        "\\",
        "&amp;",
        "<i>",
        "|",
        "\n|-|-|\n",
        "<a:b>",
    ],
]


def words_of(tokens):
    for token in tokens:
        if token.type in ("text", "text_special"):
            yield from re.findall("one|two", token.content)
        yield from words_of(token.children or ())


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_the_prose_is_what_the_parser_calls_text(source):
    tokens = PARSER.parse(source)
    found = re.findall("one|two", read_markdown(source).text().replace(THING, " "))
    if not any(token.type == "html_block" for token in tokens):
        assert found == list(words_of(tokens))


@pytest.mark.parametrize("name", ["a.Rmd", "a.qmd"])
def test_r_markdown_and_quarto_are_markdown(flipper, name):
    flipper.check(name, "---\nauthor: Emma\n---\n\n«He|She» ran.\n\n    he = 1\n")
