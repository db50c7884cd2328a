"""Tools, and whatever else could not be flipped back for certain."""

import json

import pytest

TOOL = {"type": "function", "function": {"name": "mail", "parameters": {}}}
CALL = {"id": "1", "type": "function", "function": {"name": "mail", "arguments": '{"to": "Terrence"}'}}


def schema(**properties):
    return {"type": "json_schema", "json_schema": {"schema": {"type": "object", "properties": properties}}}


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"tools": [TOOL]}, "tools"),
        ({"functions": [TOOL["function"]]}, "tools"),
        ({"web_search_options": {}}, "tools"),
        ({"messages": [{"role": "user", "content": "Marcia"}, {"role": "tool", "content": "sent"}]}, "tools"),
        ({"logprobs": True}, "logprobs"),
        ({"logprobs": 0}, "logprobs"),
        ({"audio": {"voice": "alloy"}}, "audio"),
        ({"response_format": schema(who={"enum": ["Marcia", "nobody"]})}, "schema"),
        ({"response_format": schema(mother={"type": "string"})}, "schema"),
        ({"response_format": schema(gender={"enum": ["female", "male"]})}, "schema"),
        ({"guided_choice": ["she", "it"]}, "schema"),
        ({"grammar": 'root ::= "Marcia" | "nobody"'}, "schema"),
    ],
)
def test_what_cannot_be_flipped_back_is_not_flipped(proxy, upstream, stream, fields, reason):
    response = proxy.chat(stream=stream, **fields)
    assert upstream.requests[0].content == response.request.content
    assert proxy.texts(response) == [upstream.reply]
    assert (response.headers["x-flipper-unflipped"], response.headers["x-flipper-swapped"]) == (reason, "0")


@pytest.mark.parametrize(
    ("prompt", "reason"), [([1, 2], "tokens"), ([[1], [2]], "tokens"), (["Marcia ran", "It ran"], "stop")]
)
def test_completions_that_are_not_flipped(proxy, upstream, prompt, reason):
    assert proxy.complete(prompt, stop="Marcia:").headers["x-flipper-unflipped"] == reason
    assert upstream.last == {"prompt": prompt, "stop": "Marcia:"}


def test_empty_settings_and_a_plain_schema_still_flip(proxy, upstream):
    upstream.reply = '{"name": "Terrence", "bio": "He won.\\nHis prize"}'
    plain = schema(name={"type": "string"}, bio={"type": "string"})
    (text,) = proxy.texts(proxy.chat(tools=[], logprobs=False, audio=None, stop=None, response_format=plain))
    assert json.loads(text) == {"name": "Marcia", "bio": "She won.\nHer prize"}


def test_a_declared_tool_call_passes(proxy, upstream):
    chunk = upstream.chunk(None, "tool_calls", tool_calls=[CALL])
    upstream.streams(chunk)
    assert proxy.events(proxy.chat(tools=[TOOL], stream=True)) == [chunk, "[DONE]"]


def test_an_undeclared_tool_call_is_withheld(proxy, upstream, stream):
    if stream:
        upstream.streams(upstream.chunk(None, "tool_calls", tool_calls=[CALL]))
    else:
        upstream.answers({"choices": [{"message": {"content": None, "tool_calls": [CALL]}}]})
    text = proxy.chat(stream=stream).text
    assert ("undeclared_tool" in text, "Terrence" in text) == (True, False)


def test_logprobs_that_nobody_asked_for_are_dropped(proxy, upstream):
    upstream.answers({"choices": [{"text": " Terrence", "logprobs": {"tokens": [" Terrence"]}}]})
    assert proxy.complete("Marcia is").json() == {"choices": [{"text": " Marcia", "logprobs": None}]}
