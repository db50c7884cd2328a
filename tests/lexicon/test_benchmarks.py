import json

from click.testing import CliRunner

from flipper_evaluate._lexicon import edit_sample, wordnet_coverage


def test_wordnet_coverage(write):
    novel = write(
        "A duenna, an aunt, a dish, an Englishman and Tarzan met a king. " * 5 + "A niece.", "novel.txt"
    )
    assert CliRunner().invoke(wordnet_coverage, [novel]).output.splitlines()[1:] == [
        "main sense: 75.0% of 4 covered; left out: duenna",
        "any sense: 60.0% of 5 covered; left out: dish duenna",
    ]


def test_a_sample_is_reproducible_and_scored_by_its_labels(write):
    novel = write("The king met Emma and her aunt. " * 20, "novel.txt")
    passages = write(json.dumps({"source": "A lad met a queen.", "target": ""}), "set.jsonl")

    def sample(*options):
        arguments = [novel, "--passages", passages, "--size", "4", *options]
        return CliRunner().invoke(edit_sample, arguments).output.splitlines()[1:]

    rows = sample("--seed", "1")
    assert rows == sample("--seed", "1") != sample("--seed", "2")
    labelled = [
        row.rpartition("\t")[0] + f"\t{label}"
        for row, label in zip(rows, ["right", "wrong", "right"], strict=False)
    ]
    labels = write("\n".join(["header", *labelled]), "labels.tsv")
    assert sample("--seed", "1", "--labels", labels) == [
        "novels: 1 of 2 right, 0 unlabelled",
        rows[3],
        "passages: 1 of 2 right, 1 unlabelled",
    ]


def test_a_sample_can_keep_to_texts_that_were_set_aside(write):
    novels = [
        write(f"The {noun} came.", f"{n}.txt") for n, noun in enumerate(["king", "aunt", "lad", "niece"])
    ]
    rows = [json.dumps({"source": f"A {noun} left.", "target": ""}) for noun in ("queen", "nephew", "monk")]
    arguments = [*novels, "--passages", write("\n".join(rows), "set.jsonl"), "--seed", "1", "--every", "2"]
    sample = CliRunner().invoke(edit_sample, arguments).output.splitlines()[1:]
    assert [row.split("\t")[2] for row in sample] == ["aunt", "niece", "nephew"]
