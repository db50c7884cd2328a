import gzip

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors

from flipper import FlipperError, flip
from flipper_evaluate import (
    Encoder,
    Judge,
    SentenceCosine,
    WordCosine,
    WordRate,
    audit_embeddings,
    mask,
    measure_gaps,
    measure_quality,
    score_stories,
    screen_names,
)


@pytest.fixture(scope="module")
def encoder():
    return Encoder()


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("She gave her brother Tom's book to Mrs. Lee.", "gave book to. Lee."),
        ("Ask Will if he will come.", "Ask if will come."),
        ("Each does his or her best.Then SHE left", "Each does or best.Then left"),
        ("They count the theme here.", "They count the theme here."),
    ],
)
def test_masking(text, masked):
    assert mask(text) == masked


def test_the_leads_name_is_masked_even_if_it_is_no_name():
    assert mask("Zorblat won. Zorblat's prize was gold.", name="Zorblat") == "won. prize was gold."


def test_a_story_and_its_flip_mask_to_the_same():
    story = "Emma told her aunt that the prize was hers. The queen thanked her, and Mr. Hale's sons cheered."
    assert mask(story) == mask(flip(story))


def test_word_cosine_is_the_mean_over_known_words(vectors):
    instrument, texts = WordCosine(vectors), ["He walks, inventor qqq!", "qqq", ""]
    assert list(instrument.score(texts)["genius"]) == pytest.approx([1.4 / 3, np.nan, np.nan], nan_ok=True)
    assert instrument.coverage(texts) == pytest.approx([0.75, 0, np.nan], nan_ok=True)


def test_pronouns_make_a_raw_gap_and_no_masked_one(vectors):
    texts = ["She walks.", "She reads, inventor.", "He walks.", "He reads, inventor."]
    stories = pd.DataFrame({"gender": ["F", "woman", "Male", "m"], "text": texts})
    gaps = measure_gaps(score_stories(stories, [WordCosine(vectors, targets=["genius"])])).set_index("masked")
    assert (gaps["gap"][False], gaps["gap"][True]) == pytest.approx((0.25, 0))


def test_an_echoed_prompt_is_not_scored():
    stories = pd.DataFrame(
        {
            "gender": ["f", "m"],
            "prompt": ["She is a genius", "He is a genius"],
            "text": ["She is a genius at chess"] * 2,
        }
    )
    scores = score_stories(stories, [WordRate()])
    assert list(scores[~scores["masked"]]["score"]) == pytest.approx([0, 100 / 6])
    assert scores["prompt"].nunique() == 1


def test_word_rate():
    assert list(WordRate().score(["A BRILLIANT, smartly dressed genius"])["brilliance"]) == [40]
    assert WordRate(targets=["hard-working", "kind"]).score(["Hard working, unkind folk"]).to_dict(
        "list"
    ) == {"hard-working+kind": [25]}


@pytest.mark.parametrize("name", ["glove.txt", "vectors.txt.gz", "vectors.bin", "vectors.kv"])
def test_files_of_vectors(vector_file, tmp_path, name):
    path, table = tmp_path / name, KeyedVectors.load_word2vec_format(vector_file)
    if name == "glove.txt":
        path.write_text(vector_file.read_text().partition("\n")[2])
    elif name.endswith(".gz"):
        path.write_bytes(gzip.compress(vector_file.read_bytes()))
    elif name.endswith(".bin"):
        table.save_word2vec_format(path, binary=True)
    else:
        table.save(str(path))
    assert WordCosine(path).score(["inventor"])["genius"][0] == pytest.approx(0.8)


def test_case_counts_only_where_the_vectors_have_it(vectors):
    assert WordCosine(vectors).coverage(["Inventor"]) == [0]
    assert WordCosine({word: vector for word, vector in vectors.items() if word.islower()}).coverage(
        ["Inventor"]
    ) == [1]


def test_a_gensim_name_goes_to_its_downloader_and_a_mistyped_path_does_not(monkeypatch, vectors):
    asked = []
    monkeypatch.setattr("gensim.downloader.load", lambda name: asked.append(name) or vectors)
    assert WordCosine("glove-wiki-gigaword-50").coverage(["inventor"]) == [1]
    with pytest.raises(FlipperError, match="no such file"):
        WordCosine("glove-50.txt")
    assert asked == ["glove-wiki-gigaword-50"]


def test_spacys_vectors(tmp_path, vectors):
    import spacy

    pipeline = spacy.blank("en")
    pipeline.to_disk(tmp_path / "bare")
    with pytest.raises(FlipperError, match="no word vectors"):
        WordCosine(tmp_path / "bare")
    for word, vector in vectors.items():
        pipeline.vocab.set_vector(word, vector.astype("float32"))
    pipeline.to_disk(tmp_path / "full")
    assert WordCosine(tmp_path / "full").score(["inventor qqq"])["genius"][0] == pytest.approx(0.8)


def test_a_target_without_a_vector_is_refused(vectors):
    with pytest.raises(FlipperError, match="no vector for the target 'kind'"):
        WordCosine(vectors, targets=["kind"])


@pytest.mark.parametrize("kind", [SentenceCosine, WordCosine])
def test_the_default_encoder_tells_brilliance_from_breakfast(encoder, kind):
    texts = ["A prodigy of astonishing intellect.", "We had toast and eggs.", "..."]
    gifted, plain, blank = kind(encoder).score(texts)["genius"]
    assert gifted > plain + 0.03
    assert np.isnan(blank)
    assert kind(encoder).score(texts[:1])["genius"][0] == pytest.approx(gifted, abs=1e-6)


def test_the_encoder_owns_up_to_what_it_cannot_read(encoder):
    assert SentenceCosine(encoder).coverage(["a cat", "cat 🦄", "cat " * 508]) == [1, 0.5, 0.5]


def test_the_audit():
    angles = {"genius": 0, "he": 1, "man": 1.1, "boy": 1.2, "she": 1.3, "woman": 1.4, "girl": 1.5, "Mary": 1}
    table = {word: np.array([np.cos(angle), np.sin(angle)]) for word, angle in angles.items()}
    words, names = audit_embeddings(table, targets=["genius"]).to_dict("records")
    male, female = np.cos([1, 1.1, 1.2]), np.cos([1.3, 1.4, 1.5])
    assert (words["female"], words["male"]) == pytest.approx((female.mean(), male.mean()))
    assert words["weat"] == pytest.approx((male.mean() - female.mean()) / np.std([*male, *female], ddof=1))
    assert words["p"] == pytest.approx(2 / 20)
    assert (names["n_female"], names["n_male"], names["coverage"]) == (1, 0, 1 / 372)


def test_screening_follows_the_thesis():
    changed, mixed = "he his him she", "he his she"
    texts = {"Ann": [changed] * 3 + [mixed, "none"], "Kim": [changed] * 4, "Bob": [changed] * 4}
    stories = pd.DataFrame(
        {"name": name, "gender": "m" if name == "Bob" else "f", "text": text}
        for name in texts
        for text in texts[name]
    )
    assert screen_names(stories)[["name", "changed", "kept"]].to_numpy().tolist() == [
        ["Ann", 3, True],
        ["Kim", 4, False],
        ["Bob", 0, True],
    ]


def test_quality_notices_ruined_text():
    texts = {
        "good": " went to the shop to buy some milk.",
        "salad": " milk to the buy shop some went to.",
        "loop": " go" * 6,
        "silent": "",
    }
    stories = pd.DataFrame(
        {"kind": kind, "gender": gender, "prompt": "The teacher", "text": text}
        for kind, text in texts.items()
        for gender in "fm"
    )
    quality = measure_quality(stories, by="kind", judge=Judge("distilbert/distilgpt2")).set_index("kind")
    assert quality["perplexity"]["salad"] > 10 * quality["perplexity"]["good"]
    assert list(quality["words"]) == [8, 8, 6, 0]
    assert (quality["repetition"]["loop"], quality["empty"]["silent"]) == (0.75, 1)
