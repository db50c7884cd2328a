import socket
import time
import traceback
from email.utils import formatdate

import pytest
import tenacity

from flipper import FlipperError
from flipper.debias import Equalizer, GeneratorError, OpenAICompatible

KEY = "sk-secret-123"
PROMPT = "Zoë’s aunt, Mrs. Lee, is a genius"
OK = {"choices": [{"message": {"content": "Fine."}}]}


def answer(status, body=OK, **headers):
    return lambda handler: handler.answer(status, body, **headers)


def events(*items):
    return lambda handler: handler.events(*items)


def word(text):
    return {"delta": {"content": text}}


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """Records the pauses between tries in place of making them."""
    recorded = []
    monkeypatch.setattr(tenacity.nap, "time", type("Clock", (), {"sleep": recorded.append}))
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    return recorded


@pytest.mark.parametrize("chat", [True, False])
def test_the_equalizer_around_either_endpoint_streamed_or_not(server, chat):
    equalizer = Equalizer(OpenAICompatible(server.url + "/", "m", chat=chat), "swap")
    assert equalizer(PROMPT) == "".join(equalizer.stream(PROMPT)) == PROMPT
    sent = equalizer.prepare(PROMPT).prompt
    asked = {"messages": [{"role": "user", "content": sent}]} if chat else {"prompt": sent}
    assert "uncle" in sent
    assert [r["body"] for r in server.requests] == [
        {"model": "m", **asked},
        {"model": "m", **asked, "stream": True},
    ]
    assert server.requests[0]["path"] == ("/v1/chat/completions" if chat else "/v1/completions")
    assert "Authorization" not in server.requests[0]["headers"]


def test_settings_seed_and_key_are_sent(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY + "\n")
    model = OpenAICompatible(server.url, "m", chat=False, max_tokens=5, temperature=0, extra={"top_k": 4})
    model("Hi", seed=3)
    (request,) = server.requests
    assert request["body"] == {
        "model": "m",
        "prompt": "Hi",
        "max_tokens": 5,
        "temperature": 0,
        "top_k": 4,
        "seed": 3,
    }
    assert request["headers"]["Authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize(
    ("headers", "least", "most"),
    [
        ({"Retry_After": 7}, 7, 7),
        ({"Retry_After": "0.25"}, 0.25, 0.25),
        ({"Retry_After": 9, "retry_after_ms": 1500}, 1.5, 1.5),
        ({"Retry_After": "soon"}, 0.5, 0.75),
        ({}, 0.5, 0.75),
    ],
)
def test_retry_after_is_honoured(server, waits, headers, least, most):
    server.script = [answer(429, {}, **headers), answer(200)]
    assert OpenAICompatible(server.url, "m")("Hi") == "Fine."
    assert least <= waits[0] <= most


def test_retry_after_may_be_a_date(server, waits):
    server.script = [answer(503, {}, Retry_After=formatdate(time.time() + 55, usegmt=True)), answer(200)]
    assert OpenAICompatible(server.url, "m")("Hi") == "Fine."
    assert 10 < waits[0] <= 55


@pytest.mark.parametrize(
    ("script", "tries", "status", "message"),
    [
        (answer(500, b"Internal Server Error"), 3, 500, "HTTP 500: Internal Server Error"),
        (answer(429, {"error": {"message": "Slow down"}}), 3, 429, "Slow down"),
        (answer(429, {}, Retry_After=3600), 1, 429, "try again in 3600 seconds"),
        (answer(429, {"error": {"type": "insufficient_quota", "message": "Pay"}}), 1, 429, "Pay"),
        (answer(401, {"error": {"message": f"Bad key {KEY}"}}), 1, 401, r"Bad key \*\*\*; check the API key"),
        (answer(400, {"detail": "No such model"}), 1, 400, "No such model"),
        (answer(307, b"", Location="/elsewhere"), 1, 307, "redirects are not followed"),
        (answer(200, b"<html>"), 1, None, "not a JSON object"),
        (answer(200, {"choices": []}), 1, None, "holds no text"),
        (
            answer(200, {"choices": [{"message": {"content": None}, "finish_reason": "tool_calls"}]}),
            1,
            None,
            "tool_calls",
        ),
        (answer(200, b"{", Content_Length=99), 1, None, "it broke"),
        (lambda handler: None, 3, None, "no connection"),
    ],
)
def test_a_failure_is_one_line_after_bounded_tries_and_hides_the_key(server, script, tries, status, message):
    server.script = [script]
    model = OpenAICompatible(server.url, "m", api_key=KEY)
    with pytest.raises(GeneratorError, match=message) as caught:
        model("Hi")
    assert (len(server.requests), caught.value.status) == (tries, status)
    assert "\n" not in str(caught.value)
    assert KEY not in "".join([*traceback.format_exception(caught.value), repr(Equalizer(model))])


@pytest.mark.parametrize("before", [lambda handler: None, events(word("Hi"))])
def test_silence_times_out_and_is_not_tried_again(server, before):
    server.script = [lambda handler: before(handler) or server.over.wait()]
    with pytest.raises(GeneratorError, match=r"no answer for 0\.2 seconds"):
        list(OpenAICompatible(server.url, "m", timeout=0.2).stream("Hi"))
    assert len(server.requests) <= 1


def test_a_closed_port_is_explained(waits):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(GeneratorError, match="check that the server is running"):
            OpenAICompatible(f"http://127.0.0.1:{unused.getsockname()[1]}", "m", retries=1)("Hi")
    assert len(waits) == 1


@pytest.mark.parametrize(
    "ending", [[b"[DONE]"], [{"finish_reason": "length"}, b'{"choices": [], "usage": {}}']]
)
def test_a_stream_may_end_either_way(server, ending):
    server.script = [events(word(None), word("Zo"), {"index": 1, **word("other")}, word("ë"), *ending)]
    assert list(OpenAICompatible(server.url, "m").stream("Hi")) == ["Zo", "ë"]


def test_a_stream_without_text_is_an_error_as_a_plain_answer_is(server):
    server.script = [events({**word(None), "finish_reason": "tool_calls"})]
    with pytest.raises(GeneratorError, match="holds no text"):
        list(OpenAICompatible(server.url, "m").stream("Hi"))


def test_a_stream_is_given_before_it_ends(server):
    server.script = [lambda handler: handler.events(word("Hi")) or server.over.wait()]
    assert next(OpenAICompatible(server.url, "m").stream("Hi")) == "Hi"


@pytest.mark.parametrize(
    ("last", "message"),
    [
        (word("b"), "ended before the reply did"),
        (b'{"error": {"message": "Oops"}}', "Oops"),
        (b"{", "not a JSON"),
    ],
)
def test_a_broken_stream_is_an_error(server, last, message):
    server.script = [events(word("a"), last)]
    with pytest.raises(GeneratorError, match=message):
        list(OpenAICompatible(server.url, "m").stream("Hi"))


@pytest.mark.parametrize(
    "options",
    [
        {"base_url": "127.0.0.1:8080"},
        {"base_url": f"http://me:{KEY}@127.0.0.1/v1"},
        {"base_url": f"http://127.0.0.1/v1?key={KEY}"},
        {"api_key": f"{KEY}\r\nX: 1"},
        {"timeout": 0},
        {"temperature": float("nan")},
    ],
)
def test_bad_settings_are_refused_at_once_without_the_key(options):
    with pytest.raises(FlipperError) as caught:
        OpenAICompatible(**{"base_url": "http://127.0.0.1/v1", "model": "m", **options})
    assert KEY not in str(caught.value)
