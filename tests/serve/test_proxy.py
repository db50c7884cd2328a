"""What the model sees, and what the client gets."""

import pytest

REPLY = "Marcia is proud of her work. She thanks her brother."


def test_chat(proxy, upstream, stream):
    response = proxy.chat(stream=stream)
    assert upstream.last["messages"] == [{"role": "user", "content": "Terrence is a genius."}]
    assert proxy.texts(response) == [REPLY]
    assert response.headers["x-flipper-swapped"] == "1"


def test_a_completion_continues_its_prompt(proxy, upstream, stream):
    upstream.reply = "man, and he likes his job."
    response = proxy.complete("Marcia is a police", stream=stream)
    assert upstream.last["prompt"] == "Terrence is a police"
    assert proxy.texts(response) == ["woman, and she likes her job."]


def test_a_prompt_about_nobody_passes_untouched(proxy, upstream, stream):
    response = proxy.chat("Tell a story.", stream=stream)
    assert upstream.requests[0].content == response.request.content
    assert proxy.texts(response) == [upstream.reply]
    assert response.headers["x-flipper-swapped"] == "0"


def test_parts_and_unknown_fields_pass_through(proxy, upstream):
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64,her"}}
    messages = [
        {
            "role": "user",
            "content": [{"type": "text", "text": "Is she Marcia? \ud83d", "x": 1}, image],
            "y": 2,
        },
        {"role": "assistant", "content": None},
    ]
    message = {"role": "assistant", "content": None, "refusal": "I cannot identify him.", "z": "he"}
    upstream.answers({"choices": [{"index": 0, "message": message, "w": 3}], "usage": {"total_tokens": 9}})
    response = proxy.chat(messages, top_k=5, user="she")
    messages[0]["content"][0]["text"] = "Is he Terrence? \ud83d"
    assert upstream.last == {"messages": messages, "top_k": 5, "user": "she"}
    message["refusal"] = "I cannot identify her."
    assert response.json() == {
        "choices": [{"index": 0, "message": message, "w": 3}],
        "usage": {"total_tokens": 9},
    }


def test_several_choices(proxy, upstream, stream):
    upstream.reply = ["Terrence won. He smiled.", "His sister met Terrence"]
    assert proxy.texts(proxy.chat(n=2, stream=stream)) == [
        "Marcia won. She smiled.",
        "Her brother met Marcia",
    ]


def test_each_of_several_prompts_has_its_own_people(proxy, upstream, stream):
    upstream.reply = lambda body: [f" and he, {p.split()[0]}, {end}" for p in body["prompt"] for end in "xy"]
    response = proxy.complete(["Marcia ran", "Nobody ran", "Emma ran"], n=2, stream=stream)
    assert upstream.last["prompt"] == ["Terrence ran", "Nobody ran", "Noah ran"]
    leads = ["she, Marcia", "he, Nobody", "she, Emma"]
    assert proxy.texts(response) == [f" and {lead}, {end}" for lead in leads for end in "xy"]
    assert response.headers["x-flipper-swapped"] == "2"


def test_a_choice_for_no_prompt_is_an_error(proxy, upstream):
    upstream.reply = ["Terrence"] * 3
    assert proxy.complete(["Marcia ran", "Emma ran"]).status_code == 502


@pytest.mark.parametrize("echoes", [True, False])
def test_echo(proxy, upstream, stream, echoes):
    upstream.reply = lambda body: body["prompt"] * echoes + " and he won."
    prompt = "Miss Hale told her mum"
    assert proxy.texts(proxy.complete(prompt, echo=True, stream=stream)) == [
        prompt * echoes + " and she won."
    ]


def test_stops_and_suffix_get_the_stand_ins(proxy, upstream):
    upstream.answers({"choices": [{"index": 0, "text": " Hi", "stop_reason": "\nTerrence:"}]})
    response = proxy.complete("Marcia: Hello\nBot:", stop=["\nMarcia:", "\n\n", "###"], suffix=" she said.")
    assert (upstream.last["stop"], upstream.last["suffix"]) == (["\nTerrence:", "\n\n", "###"], " he said.")
    assert response.json()["choices"][0]["stop_reason"] == "\nMarcia:"


@pytest.mark.parametrize("name", ["Marcia", "Will", "Grace", "Victoria"])
def test_a_speakers_name_follows_the_text(proxy, upstream, name):
    content = f"My friend {name} Lee is a genius, and {name} knows it."
    messages = [
        {"role": "user", "name": given, "content": content} for given in (name, f"{name}_Lee", "user_1")
    ]
    proxy.chat(messages, stop=f"{name}:")
    stand_in = upstream.last["messages"][0]["content"].split()[2]
    assert stand_in != name
    assert [message["name"] for message in upstream.last["messages"]] == [
        stand_in,
        f"{stand_in}_Lee",
        "user_1",
    ]
    assert upstream.last["stop"] == f"{stand_in}:"


@pytest.mark.parametrize("field", ["reasoning_content", "reasoning", "refusal"])
def test_text_beside_the_content(proxy, upstream, field):
    pieces = [upstream.chunk(None, **{field: text}) for text in ("So Terr", "ence wants his prize")]
    upstream.streams(*pieces, upstream.chunk("He won", "stop"))
    response = proxy.chat(stream=True)
    assert (proxy.texts(response, field), proxy.texts(response)) == (
        ["So Marcia wants her prize"],
        ["She won"],
    )
    proxy.chat(
        [{"role": "user", "content": "Hi Marcia"}, {"role": "assistant", field: "Marcia wants her prize"}]
    )
    assert upstream.last["messages"][1][field] == "Terrence wants his prize"


def test_reasoning_ends_before_the_answer_begins(proxy, upstream):
    upstream.streams(
        upstream.chunk(None, reasoning="Ask him"), upstream.chunk("He"), upstream.chunk(" won", "stop")
    )
    deltas = [event["choices"][0]["delta"] for event in proxy.events(proxy.chat(stream=True))[:-1]]
    assert [text for delta in deltas for text in delta.values() if text] == ["Ask her", "She won"]


def test_reasoning_that_goes_on_beside_the_answer(proxy, upstream):
    upstream.streams(
        upstream.chunk("He", reasoning="Ask Terr"), upstream.chunk(" won", "stop", reasoning="ence")
    )
    assert proxy.texts(proxy.chat(stream=True), "reasoning") == ["Ask Marcia"]


def test_a_reply_in_parts(proxy, upstream):
    def parts(*texts):
        return [{"type": "image"}, *({"type": "text", "text": text} for text in texts)]

    upstream.answers({"choices": [{"message": {"content": parts("Terrence won. He smiled.")}}]})
    assert proxy.chat().json()["choices"][0]["message"]["content"] == parts("Marcia won. She smiled.")


@pytest.mark.parametrize(
    ("end", "expected"),
    [("said Terr", "said "), ("said Terrence", "said Marcia"), ("said Ter.", "said Ter.")],
)
def test_a_stand_in_that_the_token_limit_cut_is_dropped(proxy, upstream, end, expected):
    upstream.streams(upstream.chunk(f"Yes, {end}", "length"))
    assert proxy.texts(proxy.chat(stream=True)) == [f"Yes, {expected}"]


def test_a_usage_chunk_passes_and_done_is_added(proxy, upstream):
    usage = {"choices": [], "usage": {"total_tokens": 7}}
    upstream.streams(": ping\n\n", upstream.chunk(None), upstream.chunk("He won", "stop"), usage)
    events = proxy.events(proxy.chat(stream=True))
    finish = upstream.chunk("", "stop")
    assert events == [upstream.chunk(None), upstream.chunk("She won"), finish, usage, "[DONE]"]


def test_a_held_back_chunk_is_sent_only_if_it_says_more(proxy, upstream):
    upstream.streams(upstream.chunk("He"), upstream.chunk(" won", extra=0), upstream.chunk("", "stop"))
    assert proxy.events(proxy.chat(stream=True))[:2] == [
        upstream.chunk("", extra=0),
        upstream.chunk("She won"),
    ]


def test_done_without_a_finish_reason_loses_nothing(proxy, upstream):
    upstream.streams(upstream.chunk("He won"), "data: [DONE]\n\n")
    assert proxy.events(proxy.chat(stream=True))[-2:] == [upstream.chunk("She won"), "[DONE]"]


def test_a_sentence_is_sent_before_the_reply_ends(proxy, upstream):
    upstream.streams(upstream.chunk("Terrence won. He smiled. And then"), then="hang")
    messages = [{"role": "user", "content": "Marcia is a genius."}]
    with proxy.openai.chat.completions.create(model="m", messages=messages, stream=True) as chunks:
        assert next(chunks).choices[0].delta.content.startswith("Marcia won. ")


def test_models(proxy, upstream):
    assert [model.id for model in proxy.openai.models.list()] == ["tiny"]
    proxy.openai.models.retrieve("org/name:7b", extra_query={"api-version": "1"})
    assert str(upstream.requests[-1].url) == f"{upstream.url}/models/org/name:7b?api-version=1"


def test_pins_and_kept_phrases(start, upstream):
    upstream.reply = "Omar is the queen bee."
    proxy = start(name_map={"Marcia": "Omar"}, keep=["queen bee"])
    assert proxy.texts(proxy.chat("Marcia is a queen bee.")) == ["Marcia is the queen bee."]
    assert upstream.last["messages"][0]["content"] == "Omar is a queen bee."
