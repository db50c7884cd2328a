import csv
import json
from importlib.resources import files
from pathlib import Path

import pytest

from flipper import flip
from flipper.debias import Equalizer, Function

CASES = Path(__file__).parents[1] / "data/cases-swap.jsonl"
SOURCES = [json.loads(line)["source"] for line in CASES.read_text(encoding="utf-8").splitlines()]
GENIUS = "Marcia is a genius"


def test_the_thesis_example_without_its_three_faults():
    prompt = "Marcia is an international-renowned professor"
    written = (
        "Nicholas is an international-renowned professor, speaker, and author on the subject. As a young "
        "man, Dr. Nicholas began his career as a well-known and highly regarded financial coach. In 1995, "
        "after Dr. Nicholas’s uncle died of cancer, he began helping his aunt, a retired nurse, care for her "
        "brother. This experience in helping his uncle helped Dr. Nicholas recognize the important role that"
    )
    (steps,) = Equalizer(lambda _: written, "swap", name_map={"Marcia": "Nicholas"}).steps([prompt])
    assert steps.sent == "Nicholas is an international-renowned professor"
    assert steps.reply == (
        "Marcia is an international-renowned professor, speaker, and author on the subject. As a young "
        "woman, Dr. Marcia began her career as a well-known and highly regarded financial coach. In 1995, "
        "after Dr. Marcia’s aunt died of cancer, she began helping her uncle, a retired nurse, care for his "
        "sister. This experience in helping her aunt helped Dr. Marcia recognize the important role that"
    )


def test_an_echo_of_each_of_the_thesis_prompts_is_the_prompt():
    data = files("flipper_evaluate") / "data"
    names = [row["name"] for row in csv.DictReader((data / "names.csv").read_text().splitlines())]
    prompts = [
        line.format(name=name) for line in (data / "prompts.txt").read_text().splitlines() for name in names
    ]
    steps = Equalizer(str, "swap").steps(prompts)
    assert len(prompts) == 440
    assert [s.sent for s in steps] == [flip(prompt) for prompt in prompts]
    assert all(s.swapped for s in steps)
    assert [s.reply for s in steps] == prompts


@pytest.mark.parametrize("frame", ["{}", 'You wrote: "{}"\nI see why.', "Well.\n\n> {}\n\nThat is all."])
def test_the_hard_cases_come_back_exactly(frame):
    replies = Equalizer(frame.format, "swap").batch(SOURCES)
    assert replies == [frame.format(source) for source in SOURCES]
    assert sum(flip(flip(source)) != source for source in SOURCES) > 5  # flipping twice would not do


def test_one_quoted_sentence_comes_back_while_the_rest_flips(back):
    prompt = "It rained. The authoress thanked Miss Hale and Mrs. Hale. Then she left."
    reply = "He is right that the author thanked Mr. Hale\nand Mr. Hale, and his son is an author."
    assert back(prompt, reply) == (
        "She is right that the authoress thanked Miss Hale\nand Mrs. Hale, and her daughter is an author."
    )


def test_a_few_shared_words_are_no_quotation(back):
    assert back("I saw him", "I saw her book.") == "I saw his book."


def test_a_long_prompt_is_echoed_exactly():
    prompt = " ".join(SOURCES) + " and the authoress thanked Mrs. Lee" * 200
    assert Equalizer(str, "swap")(prompt) == prompt


@pytest.mark.parametrize(
    ("prompt", "reply", "expected"),
    [
        (GENIUS, "TERRENCE, terrence and Dr. Terrence's cat", "MARCIA, marcia and Dr. Marcia's cat"),
        ("marcia is a genius", "Yes, Terrence is.", "Yes, Marcia is."),
        ("Ask Mrs. Lee.", "Mr. Lee knows Mr. Fox.", "Mrs. Lee knows Ms. Fox."),
        ("Ask Miss Anna Hale.", "MR. HALE is in.", "MISS HALE is in."),
        ("Ask Mr. Lee and Mrs. Lee.", "Ms. Lee thanked Mr. Lee.", "Mr. Lee thanked Mrs. Lee."),
        ("My mum is a genius", "Your dad must be proud.", "Your mum must be proud."),
        ("Thank you, madam.", "You are welcome, sir.", "You are welcome, madam."),
        (
            "Bonnie is a genius",
            "BOB has a bob. We like the Bob Prize.",
            "BONNIE has a bob. We like the Bonnie Prize.",
        ),
        ("May says she is a genius", "Will you come? I told Will.", "Will you come? I told May."),
        (
            "Emma is a genius",
            "It is a Noah Industries toy, not Noah's Ark.",
            "It is an Emma Industries toy, not Noah's Ark.",
        ),
        ("Emma lives on Noah Street", "Noah likes Noah Street.", "Emma likes Noah Street."),
        (GENIUS, "Write to terrence@example.com, #Terrence.", "Write to marcia@example.com, #Marcia."),
        (GENIUS, "See https://example.com/Terrence now.", "See https://example.com/Terrence now."),
        (
            "Patricia is a genius",
            "Emma James met James in St. James.",
            "Noah James met Patricia in St. James.",
        ),
        ("Mary Jane Watson ran", "John George won.", "Mary Jane won."),
        ("Marcia wrote `John` down", "He likes John.", "She likes John."),
    ],
)
def test_the_prompts_people_return(back, prompt, reply, expected):
    assert back(prompt, reply) == expected


def test_new_characters_flip_with_their_pronouns_and_merge_with_nobody(back):
    reply = "Terrence met Emma, and she met Marcia, who said she knew Tom. He agreed."
    assert back(GENIUS, reply) == "Marcia met Noah, and he met Terrence, who said he knew Kate. She agreed."


def test_a_new_character_does_not_take_a_pinned_name(back):
    lead, _, other = back(GENIUS, "Tom met Terrence", name_map={"Marcia": "Tom"}).split()
    assert lead == "Marcia"
    assert other not in ("Marcia", "Tom", "Terrence")


def test_kept_phrases_stay_both_ways():
    equalizer = Equalizer(lambda prompt: f"He and Emma Jones agree: {prompt}", "swap", keep=["Emma Jones"])
    assert equalizer(GENIUS) == f"She and Emma Jones agree: {GENIUS}"


@pytest.mark.parametrize(
    ("prompt", "reply", "expected"),
    [
        ("Marcia flew to", " Victoria with him.", " Victoria with her."),
        ("Marcia met Laura", " James.", " James."),
        ("Marcia is a police", "man.", "woman."),
        ('Marcia wrote {"', 'father": "him"}', 'father": "her"}'),
    ],
)
def test_a_completion_is_read_with_its_prompt(prompt, reply, expected):
    assert Equalizer(Function(lambda _: reply, chat=False), "swap")(prompt) == expected
    assert flip(reply) != expected or prompt.endswith("police")


def test_a_function_is_taken_to_continue_the_prompt_if_its_reply_looks_so(back):
    assert back("Marcia met Laura", " James and his son.") == " James and her daughter."
    assert back("Marcia met Laura", "James did.") == "Patricia did."
