"""How SpacyAnalyzer takes and drives a pipeline."""

import pickle

import pytest
import spacy

from flipper import Flipper, FlipperError, flip
from flipper.analyzers import SpacyAnalyzer


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("en_core_web_sm")


@pytest.fixture
def batches(nlp, monkeypatch):
    """The texts of each call to nlp.pipe."""
    calls, pipe = [], nlp.pipe

    def recording(texts, **options):
        calls.append(list(texts))
        return pipe(calls[-1], **options)

    monkeypatch.setattr(nlp, "pipe", recording)
    return calls


def test_a_batch_is_one_call_with_each_sentence_once(nlp, batches):
    flip("I gave her her hat. It rained. I saw her. " * 3, analyzer=SpacyAnalyzer(nlp))
    assert batches == [["I gave her her hat. ", "I saw her. "]]


def test_a_text_may_be_longer_than_spacy_allows(nlp, batches):
    filler = "The " + "very " * 200 + "long day ended. "
    middle = filler * (nlp.max_length // len(filler) + 1)
    flipped = flip(f"I saw her. {middle}I saw her book.", analyzer=SpacyAnalyzer(nlp))
    assert flipped == f"I saw him. {middle}I saw his book."
    assert [text for batch in batches for text in batch] == ["I saw her. ", "I saw her book."]


def test_a_sentence_may_be_longer_than_spacy_allows(nlp, batches):
    middle = "onward " * (nlp.max_length // 7 + 1)
    flipped = flip(f"so {middle}she took her book", analyzer=SpacyAnalyzer(nlp))
    assert flipped == f"so {middle}he took his book"
    assert 0 < max(len(text) for batch in batches for text in batch) <= 2000


@pytest.mark.parametrize(
    ("missing", "expected"),
    [
        ([], [True, False, True]),
        (["ner"], [True, False, None]),
        (["parser"], [True, None, True]),
        (["tagger", "attribute_ruler", "parser", "ner"], [None, None, None]),
    ],
)
def test_it_does_without_a_missing_component(nlp, question, missing, expected):
    questions = [
        question("determiner", "I saw [her] book."),
        question("agrees", "{She} has a neighbour who plays the tuba and never [stops]."),
        question("first-name", "I met [Grace] Miller at work."),
    ]
    with nlp.select_pipes(disable=missing):
        assert SpacyAnalyzer(nlp).answer(questions) == expected
        assert all(name not in SpacyAnalyzer(nlp).signature for name in missing)


def test_a_pipeline_may_be_a_path(nlp, question):
    analyzer = SpacyAnalyzer(nlp.path)
    assert analyzer == SpacyAnalyzer(str(nlp.path)) != SpacyAnalyzer()
    assert analyzer.answer([question("determiner", "I saw [her].")]) == [False]
    assert SpacyAnalyzer().signature in Flipper(analyzer=f"spacy:{nlp.path}").signature


def test_a_loaded_pipeline_is_pickled_with_the_analyzer(nlp, question):
    copy = pickle.loads(pickle.dumps(SpacyAnalyzer(nlp)))
    assert copy.answer([question("determiner", "I saw [her].")]) == [False]


def test_the_callers_documents_stay_usable(nlp):
    doc = nlp("A zyzzogeton.")
    flip("I saw her zyzzogeton and her quoll.", analyzer=SpacyAnalyzer(nlp))
    assert [token.text for token in doc] == ["A", "zyzzogeton", "."]
    assert "quoll" in nlp.vocab.strings


def test_a_pipeline_loaded_by_name_does_not_grow(nlp, monkeypatch, question):
    loaded, load = [], spacy.load
    monkeypatch.setattr(spacy, "load", lambda name: loaded.append(load(name)) or loaded[-1])
    analyzer = SpacyAnalyzer(f"{nlp.path}/.")  # a spelling that no other test has loaded
    for _ in range(2):
        assert analyzer.answer([question("determiner", "I saw [her] zyzzogeton.")]) == [True]
    assert "zyzzogeton" not in loaded[0].vocab.strings


def test_the_signature_names_the_versions(nlp):
    assert f"spacy-{spacy.__version__},en_core_web_sm-{nlp.meta['version']}" in SpacyAnalyzer().signature


@pytest.mark.parametrize(
    ("pipeline", "message"),
    [
        ("en_core_web_xl", "run: python -m spacy download en_core_web_xl$"),
        ("no/such/folder", "there is no spaCy pipeline 'no/such/folder'; give the folder"),
        ("click", "cannot load the spaCy pipeline 'click'"),
        ("blank:de", "choose an English one"),
        ("", "give a name, a path or a spaCy Language"),
        (None, "give a name, a path or a spaCy Language"),
    ],
)
def test_a_bad_pipeline_is_refused_in_one_line(pipeline, message):
    with pytest.raises(FlipperError, match=message) as refusal:
        flip("I saw her.", analyzer=SpacyAnalyzer(pipeline))
    assert "\n" not in str(refusal.value)


def test_a_folder_without_a_pipeline_is_refused(tmp_path):
    with pytest.raises(FlipperError, match=r"cannot load the spaCy pipeline .*meta\.json"):
        flip("I saw her.", analyzer=f"spacy:{tmp_path}")
