import re

import pytest

from flipper import Flipper, FlipperError


def flipped(marked, **options):
    """Flips the mentions that are marked [so]."""
    spans = [(m.start() - 2 * n, m.end() - 2 * n - 2) for n, m in enumerate(re.finditer(r"\[.*?\]", marked))]
    return Flipper(**options).flip(re.sub(r"[\[\]]", "", marked), mentions=spans)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[Mrs. Emma Lee] met Anna. [She] thanked her.", "Mr. Noah Lee met Anna. He thanked her."),
        ("Anna rang [her brother], and [he] came.", "Anna rang her sister, and she came."),
        ("[Emma's father] left.", "Emma's mother left."),
        ("[The man who met her] left.", "The woman who met her left."),
        ("[Emma's] bike is [her] joy.", "Noah's bike is his joy."),
        ("He left.", "He left."),
    ],
)
def test_only_the_mentioned_people_change(marked, expected):
    assert flipped(marked) == expected


def test_verbs_agree_with_the_mentioned_person_alone():
    assert flipped("[She] thinks he is late.", to="neutral") == "They think he is late."


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (
            "[They] cook and [they] wash [their] pans [themselves].",
            "She cooks and she washes her pans herself.",
        ),
        ("[They] always try hard and never give up.", "She always tries hard and never gives up."),
        ("[They're] late, aren't [they]?", "She's late, isn't she?"),
        ("Do [they] know? Did [they] ring?", "Does she know? Did she ring?"),
        ("[They] like to sing and dance.", "She likes to sing and dance."),
        ("[They] can swim, and they dive.", "She can swim, and they dive."),
        ("[They] were told it was [theirs].", "She was told it was hers."),
    ],
)
def test_a_mentioned_they_becomes_she(marked, expected):
    assert flipped(marked, to="female") == expected


@pytest.mark.parametrize("mentions", [[(3, 1)], [(-1, 2)], [(0, 99)], [5], [("a", "b")]])
def test_spans_that_cannot_be_right_are_refused(mentions):
    with pytest.raises(FlipperError, match="mention"):
        Flipper().flip("He left.", mentions=mentions)
