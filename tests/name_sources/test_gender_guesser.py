import pickle
import sys

import pytest

from flipper import Flipper, FlipperError
from flipper.name_sources import GenderGuesser


def test_only_sure_answers_count_unless_asked():
    names = ["Irinka", "RADISAV", "Zu\u0308beyda", "Geelke", "Tjalke", "Yongsen", "Qwxa"]
    sure = ["female", "male", "female"]
    assert list(GenderGuesser().genders(names).values()) == [*sure, None, None, None, None]
    assert list(GenderGuesser(mostly=True).genders(names).values()) == [*sure, "female", "male", None, None]


def test_it_flips_a_name_that_the_table_lacks(gender_of):
    text = "Irinka said that she was late."
    assert Flipper().flip(text) == "Irinka said that he was late."
    assert gender_of(Flipper(name_sources="gender-guesser").flip(text).split()[0]) == "m"


def test_common_words_in_its_list_are_not_taken_for_names():
    text = "The dog barked. My cat left."
    assert GenderGuesser(mostly=True).genders(["The", "My"]) == {"The": "female", "My": "female"}
    assert Flipper(name_sources=GenderGuesser(mostly=True)).flip(text) == text


def test_settings_decide_equality_and_the_signature():
    source = GenderGuesser(mostly=True)
    assert pickle.loads(pickle.dumps(source)) == source != GenderGuesser()
    assert source.signature == f"{GenderGuesser().signature} mostly"
    assert Flipper(name_sources=source).signature.endswith(f"name_sources:{source.signature}")


def test_a_missing_extra_names_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "gender_guesser.detector", None)
    with pytest.raises(FlipperError, match=r"pip install 'gender-flipper\[guesser\]'"):
        GenderGuesser()
