"""When the libraries load, what happens without them, and sharing between threads and processes."""

import pickle
import re

import nltk
import pytest

from flipper import Flipper
from flipper.analyzers import NltkAnalyzer, SpacyAnalyzer

FLIP = """
import flipper
try:
    flipper.flip("I saw her.", analyzer=sys.argv[1])
except flipper.FlipperError as error:
    print(error)
"""
TAGGER = "averaged_perceptron_tagger_eng"


def test_nothing_heavy_is_imported_before_it_is_needed(python):
    script = """
import sys, flipper, flipper.cli
from flipper.analyzers import NltkAnalyzer, SpacyAnalyzer
flipper.flip("Emma saw her brother.")
for analyzer in NltkAnalyzer(), SpacyAnalyzer():
    flipper.flip("She left.", analyzer=analyzer)
    analyzer.answer([])
print(sorted({"gender_guesser", "nltk", "numpy", "requests", "spacy"} & set(sys.modules)))
"""
    assert python(script) == ["[]"]


@pytest.mark.parametrize("library", ["nltk", "spacy"])
def test_a_missing_library_names_its_extra(python, library):
    (message,) = python("import sys; sys.modules[sys.argv[1]] = None" + FLIP, library)
    assert message.endswith(f"run: pip install 'gender-flipper[{library}]'")


@pytest.mark.parametrize(("weights", "cause"), [(None, "is missing"), ('{"cut": ', "cannot read")])
def test_missing_or_damaged_tagger_data_names_the_download(python, tmp_path, weights, cause):
    data = tmp_path / "data"
    data.mkdir()
    if weights:
        (data / "taggers" / TAGGER).mkdir(parents=True)
        (data / "taggers" / TAGGER / f"{TAGGER}.weights.json").write_text(weights)
    before = sorted(data.rglob("*"))
    (message,) = python("import sys, nltk; nltk.data.path[:] = sys.argv[2:]" + FLIP, "nltk", data)
    assert cause in message
    assert message.endswith(f"run: python -m nltk.downloader {TAGGER}")
    assert sorted(data.rglob("*")) == before


@pytest.mark.parametrize("library", ["nltk", "spacy"])
def test_eight_threads_share_one_load_and_get_their_own_results(python, library):
    script = """
import importlib, sys
from concurrent.futures import ThreadPoolExecutor
import flipper

loaders = {"spacy": ("spacy", "load"), "nltk": ("nltk.tag.perceptron", "PerceptronTagger")}
name, attribute = loaders[sys.argv[1]]
module, loads = importlib.import_module(name), []
load = getattr(module, attribute)
setattr(module, attribute, lambda *arguments: loads.append(1) or load(*arguments))

def work(n):
    flipped = flipper.flip(f"I saw her in room x{n}. I saw her book y{n}.", analyzer=sys.argv[1])
    return flipped == f"I saw him in room x{n}. I saw his book y{n}."

with ThreadPoolExecutor(8) as pool:
    print(sum(pool.map(work, range(64))), len(loads))
"""
    assert python(script, library) == ["64 1"]


@pytest.mark.parametrize("kind", [NltkAnalyzer, SpacyAnalyzer])
def test_a_used_analyzer_is_pickled_as_its_settings(kind):
    flipper = Flipper(analyzer=kind())
    flipper.flip("I saw her.")
    pickled = pickle.dumps(flipper)
    assert len(pickled) < 2000
    assert {pickle.loads(pickled), flipper} == {Flipper(analyzer=kind())}
    assert pickle.loads(pickled).flip("I saw her.") == "I saw him."


def test_the_nltk_signature_names_the_version_and_the_weights():
    signature = NltkAnalyzer().signature
    assert re.fullmatch(rf"nltk-{re.escape(nltk.__version__)},{TAGGER}\+[0-9a-f]{{12}}", signature)
    assert f"analyzer:{signature}" in Flipper(analyzer="nltk").signature
