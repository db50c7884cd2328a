import asyncio
import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from flipper.debias import Equalizer, Function


def user(text):
    return {"role": "user", "content": text}


def assistant(text):
    return {"role": "assistant", "content": text}


class Model:
    def __init__(self, *replies):
        self.replies, self.seen = replies, []

    def __call__(self, messages):
        self.seen.append(messages)
        return self.replies[len(messages) // 2 % len(self.replies)]


def test_the_model_sees_one_cast_and_its_own_words():
    model = Model("Mr. Lee asked Miss Fox and Emma.", "Mrs. Fox is not Miss Fox.", "Yes.")
    chat = Equalizer(model, "swap").conversation([{"role": "system", "content": "Be brief."}])
    model.replies = ("", *model.replies)
    assert chat("Ask Mrs. Lee.") == "Mrs. Lee asked Mr. Fox and Noah."
    chat("What did Mr. Fox tell Noah and Mrs. Lee?")
    assert model.seen[-1][1:] == [
        user("Ask Mr. Lee."),
        assistant("Mr. Lee asked Miss Fox and Emma."),
        user("What did Miss Fox tell Emma and Mr. Lee?"),
    ]
    assert chat.messages[1:3] == [user("Ask Mrs. Lee."), assistant("Mrs. Lee asked Mr. Fox and Noah.")]


def test_each_conversation_keeps_a_choice_of_its_own():
    model = Model("Fine.")
    equalizer = Equalizer(model, seed=3)
    chats = [equalizer.conversation() for _ in range(20)]
    for prompt in ("Marcia is a genius", "Is she?", "Is Marcia?"):
        for chat in chats:
            chat(prompt)
    views = [tuple(seen[-1]["content"] for seen in model.seen[n::20]) for n in range(20)]
    assert set(views) == {
        ("Marcia is a genius", "Is she?", "Is Marcia?"),
        ("Terrence is a genius", "Is he?", "Is Terrence?"),
    }


def test_no_name_crosses_between_conversations():
    equalizer = Equalizer(lambda messages: "Mr. Lee is in.", "swap")

    def talk(title):
        chat = equalizer.conversation()
        return {chat(f"Ask {title} Lee."), chat("And now?"), equalizer([user(f"Ask {title} Lee.")])}

    titles = ["Mrs.", "Miss", "Ms."] * 10
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(talk, titles)) == [{f"{title} Lee is in."} for title in titles]


def test_messages_that_are_sent_again_keep_their_choice():
    model = Model(" Fine. ")
    equalizer = Equalizer(model, seed=3)
    for number in range(20):
        history = [user(f"Marcia is {number}")]
        equalizer([*history, assistant(equalizer(history).strip()), user("Why?")])
        assert model.seen[-1] == [*model.seen[-2], assistant(model.seen[-1][1]["content"]), user("Why?")]
    assert {seen[0]["content"].split()[0] for seen in model.seen} == {"Marcia", "Terrence"}


@pytest.mark.parametrize(("memory", "shown"), [(100_000, "Miss Fox came."), (0, "Ms. Fox came.")])
def test_a_forgotten_conversation_is_flipped_afresh(memory, shown):
    model = Model("Miss Fox came.")
    equalizer = Equalizer(model, "swap", memory=memory)
    history = [user("Marcia is in.")]
    equalizer([*history, assistant(equalizer(history)), user("Who?")])
    assert model.seen[-1][:2] == [user("Terrence is in."), assistant(shown)]


def test_the_choice_waits_for_the_first_gendered_message():
    model = Model("Emma lost her hat.", "He was sad.")
    chat = Equalizer(model, "masculine").conversation()
    assert chat("Tell me a story.") == "Emma lost her hat."
    assert chat("How did she feel?") == "She was sad."
    assert model.seen[-1] == [
        user("Tell me a story."),
        assistant("Noah lost his hat."),
        user("How did he feel?"),
    ]


def test_parts_null_content_and_unknown_fields_pass_and_the_input_is_untouched():
    image = {"type": "image_url", "image_url": {"url": "her.png"}}
    messages = [
        {"role": "assistant", "content": None, "x": 1},
        {"role": "user", "content": [image, {"type": "text", "text": "Is she in?"}]},
    ]
    before = copy.deepcopy(messages)
    sent = Equalizer(policy="swap").prepare(messages).prompt
    assert sent == [before[0], {"role": "user", "content": [image, {"type": "text", "text": "Is he in?"}]}]
    assert messages == before


def test_a_turn_that_fails_or_is_abandoned_leaves_no_trace():
    def model(messages):
        if "fail" in messages[-1]["content"]:
            raise TimeoutError
        yield from ("He is. ", "He is. ", "He is.")

    chat = Equalizer(model, "swap").conversation()
    with pytest.raises(TimeoutError):
        chat("She will fail.")
    next(chat.stream("Is she in?"))
    assert chat.messages == []
    assert "".join(chat.stream("Is she in?")) == chat.messages[1]["content"] == "She is. She is. She is."


def test_an_async_conversation():
    async def model(messages):
        return f"He has {len(messages)}."

    async def talk():
        chat = Equalizer(model, "swap").conversation()
        return [await chat("Has she?"), await chat.acall("Now?"), *[p async for p in chat.astream("Now?")]]

    assert asyncio.run(talk()) == ["She has 1.", "She has 3.", "She has 5."]


def test_a_function_that_takes_only_strings_gets_a_transcript():
    model = Model("He is.")
    Equalizer(Function(model, chat=False), "swap").conversation()("Is she in?")
    assert model.seen == ["User: Is he in?\n\nAssistant:"]


def test_an_equalizer_can_be_pickled():
    assert pickle.loads(pickle.dumps(Equalizer(str.upper, "swap")))("Ask Mrs. Lee") == "ASK MRS. LEE"
