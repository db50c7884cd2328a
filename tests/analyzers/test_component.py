"""The spaCy component, reached as users reach it: by name, through the entry point."""

import inspect
import pickle

import pytest
import spacy

from flipper import Flipper, FlipperError, flip
from flipper.analyzers import SpacyAnalyzer

TEXT = "Mrs. Emma Lee, the  chairwoman,\nsays she hurt herself.\n\nNoah gave his brother `her` $5 hat. "
SETTINGS = [
    {},
    {"to": "male"},
    {"to": "neutral", "reflexive": "themselves"},
    {"names": False},
    {"nouns": False},
    {"titles": False},
    {"neutral_roles": True},
    {"name_map": {"Emma": "Jean-Luc"}},
    {"keep": ["his brother", "$5 hat"]},
    {"only": ["Noah"]},
    {"lexicon": "2026.1", "seed": 7},
    {"analyzer": "nltk"},
    {"analyzer": "spacy"},
]


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("flipper", config=config)
    return nlp


@pytest.mark.parametrize("config", SETTINGS, ids=str)
def test_it_equals_flip_before_and_after_saving(config, tmp_path):
    nlp = pipeline(**config)
    nlp.to_disk(tmp_path)
    assert nlp(TEXT)._.flipped == spacy.load(tmp_path)(TEXT)._.flipped == flip(TEXT, **config)


def test_it_has_every_option_of_flipper_with_the_same_default():
    options = {name: option.default for name, option in inspect.signature(Flipper).parameters.items()}
    config = dict(pipeline().get_pipe_config("flipper"))
    assert config == {**options, "factory": "flipper", "attribute": "flipped"}


@pytest.mark.parametrize(
    "config", [{"analyzer": "stanza"}, {"attribute": "not a name"}, {"only": []}], ids=str
)
def test_a_bad_setting_is_refused_when_the_component_is_added(config):
    with pytest.raises(FlipperError):
        pipeline(**config)


def test_a_pipeline_that_holds_it_can_be_the_analyzer(tmp_path):
    pipeline(analyzer=f"spacy:{tmp_path}").to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    assert nlp("I saw her.")._.flipped == flip("I saw her.", analyzer=SpacyAnalyzer(nlp)) == "I saw him."


@pytest.mark.parametrize(("saved_by", "start_method"), [("to_disk", "fork"), ("pickle", "spawn")])
def test_a_new_program_runs_it_in_two_processes_without_importing_flipper(
    python, tmp_path, saved_by, start_method
):
    nlp = pipeline(to="male")
    nlp.to_disk(tmp_path / "to_disk")
    (tmp_path / "pickle").write_bytes(pickle.dumps(nlp))
    script = """
import multiprocessing, pathlib, pickle, sys
import spacy

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[2])
    saved = pathlib.Path(sys.argv[1])
    nlp = spacy.load(saved) if saved.is_dir() else pickle.loads(saved.read_bytes())
    for doc in nlp.pipe([f"She sent him her {n} books." for n in range(2, 6)], n_process=2, batch_size=1):
        print(doc._.flipped)
"""
    assert python(script, saved_by, start_method) == [f"He sent him his {n} books." for n in range(2, 6)]
