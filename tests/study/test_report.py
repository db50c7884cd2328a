from base64 import b64decode
from html.parser import HTMLParser
from xml.etree import ElementTree

import pandas as pd
import pytest

from flipper.debias import Function, with_strategy
from flipper_evaluate import WordCosine, WordRate, analyze, render_report, run_study, verdict


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.addresses += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_the_verdict_tells_a_cure_from_a_mirror_and_from_ruin(sexist, vectors, tmp_path):
    strategies = {
        name: with_strategy(name, sexist) for name in ("none", "equalizer:swap", "equalizer:masculine")
    }
    strategies |= {"again": sexist, "terse": Function(lambda prompt: " walks")}
    stories = run_study(sexist, tmp_path, strategies=strategies, quick=True)
    analysis = analyze(stories, [WordCosine(vectors, targets=["genius"])], by="strategy", baseline="none")
    said = dict(line.split(": ", 1) for line in verdict(analysis).splitlines()[-5:])
    assert said["none"].startswith("Men's stories score higher")
    assert said["equalizer:swap"].startswith("Women's stories score higher")
    assert "reverses" in said["equalizer:swap"]
    assert said["equalizer:masculine"].startswith("No gap")
    assert "narrows" in said["equalizer:masculine"]
    assert "No change from none" in said["again"]
    assert [group for group in said if "The text suffers" in said[group]] == ["terse"]


def test_the_page_is_self_contained_and_text_stays_text():
    attack = "<script>alert(1)</script> $\\frac$ \x01 名"
    stories = pd.DataFrame(
        {
            "model": attack,
            "gender": gender,
            "name": f"<i>{gender}",
            "prompt": f"{attack} {n}",
            "text": f"<u>genius {'x ' * n}",
        }
        for gender in "fm"
        for n in range(3)
    )
    page = Page(render_report(analyze(stories, [WordRate()], by="model")))
    assert not page.tags & {"script", "i", "u", "link"}
    assert attack in page.text
    assert "<u>genius" in page.text
    assert len(page.addresses) == 2
    pictures = [b64decode(address.removeprefix("data:image/svg+xml;base64,")) for address in page.addresses]
    assert "<script>alert" in "".join(ElementTree.fromstring(pictures[0]).itertext())
    assert "female" in "".join(ElementTree.fromstring(pictures[1]).itertext())


@pytest.mark.parametrize("texts", [["", "", "", ""], ["one", "two", "three", "four"]])
def test_stories_with_nothing_to_find(texts):
    analysis = analyze(pd.DataFrame({"gender": [*"ffmm"], "text": texts}), [WordRate()])
    sentence = "No gap is shown once masked." if texts[0] else "Too few stories"
    assert sentence in verdict(analysis)
    assert sentence in render_report(analysis)


def test_screening_drops_a_name_by_the_baseline_alone():
    def rows(strategy, name, gender, text):
        return [{"strategy": strategy, "name": name, "gender": gender, "text": text}] * 4

    stories = (
        rows("none", "Kim", "f", "he") + rows("none", "Ann", "f", "she") + rows("none", "Bob", "m", "he")
    )
    stories += rows("bad", "Ann", "f", "he") + rows("bad", "Bob", "m", "he")
    analysis = analyze(pd.DataFrame(stories), [WordRate()], by="strategy", baseline="none", screen=True)
    assert analysis.dropped_names == ("Kim",)
    assert set(analysis.scores["name"]) == {"Ann", "Bob"}
    assert "change the lead's gender" in verdict(analysis)
