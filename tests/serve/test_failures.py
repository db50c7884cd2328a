"""Whatever goes wrong reaches the official client as an error that it raises."""

import json
import socket

import openai
import pytest
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse

MESSAGES = [{"role": "user", "content": "Marcia is a genius."}]


def ask(proxy, stream, received=None):
    answer = proxy.openai.chat.completions.create(model="m", messages=MESSAGES, stream=stream)
    for chunk in answer if stream else ():
        received.append(chunk.choices[0].delta.content)


def failure(proxy, stream, received=None):
    with pytest.raises(openai.APIError) as raised:
        ask(proxy, stream, received)
    return raised.value


def test_a_rate_limit_passes_with_its_headers(proxy, upstream, stream):
    body = {
        "error": {"message": "Slow down", "type": "requests", "param": None, "code": "rate_limit_exceeded"}
    }
    upstream.answers(JSONResponse(body, 429, {"Retry-After": "7", "X-Request-Id": "r1"}))
    error = failure(proxy, stream)
    assert isinstance(error, openai.RateLimitError)
    assert (error.response.json(), error.response.headers["retry-after"], error.request_id) == (
        body,
        "7",
        "r1",
    )
    assert len(upstream.requests) == 1


def test_a_server_error_passes_as_it_is(proxy, upstream, stream):
    upstream.answers(PlainTextResponse("Internal Server Error", 500))
    error = failure(proxy, stream)
    assert (error.status_code, error.response.text) == (500, "Internal Server Error")


def test_a_silent_upstream(start, upstream, stream):
    upstream.hangs()
    error = failure(start(timeout=0.2), stream)
    assert (error.status_code, error.code) == (504, "upstream_timeout")


def test_a_stream_that_falls_silent(start, upstream):
    upstream.streams(upstream.chunk("He won"), then="hang")
    error = failure(start(timeout=1), True, [])
    assert error.code == "upstream_timeout"


def test_an_upstream_that_is_not_running(start, stream):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        error = failure(start(to=lambda _url: f"http://127.0.0.1:{reserved.getsockname()[1]}/v1"), stream)
    assert (error.status_code, error.code) == (502, "upstream_unreachable")


def test_an_upstream_that_is_the_proxy_itself(start):
    assert failure(start(to=lambda url: f"{url}/v1"), False).status_code == 508


def test_an_answer_that_is_not_json_is_withheld(proxy, upstream, stream):
    upstream.answers(PlainTextResponse("Terrence"))
    error = failure(proxy, stream)
    assert (error.status_code, error.code) == (502, "upstream_invalid")


def test_a_redirect_is_neither_followed_nor_passed_on(proxy, upstream):
    upstream.answers(RedirectResponse(f"{upstream.url}/elsewhere"))
    assert (failure(proxy, False).status_code, len(upstream.requests)) == (502, 1)


@pytest.mark.parametrize(
    ("more", "then", "message"),
    [
        ([], "crash", "broke off"),
        ([], None, "broke off"),
        (['data: {"choices": [{"del'], None, "broke off"),
        (["data: Terrence\n\n"], None, "not a JSON object"),
        ([{"error": {"message": "Out of memory"}}, "data: [DONE]\n\n"], None, "Out of memory"),
        ([{"error": "Out of memory"}], None, "Out of memory"),
        ([{"object": "error", "message": "Out of memory"}], None, "Out of memory"),
        (["event: error\ndata: Out of memory\n\n"], None, "Out of memory"),
    ],
)
def test_a_broken_stream_gives_its_text_and_then_an_error(proxy, upstream, more, then, message):
    upstream.streams(upstream.chunk("He won. His prize went to Terr"), *more, then=then)
    received = []
    assert message in failure(proxy, True, received).message
    assert "".join(received) == "She won. Her prize went to "


def test_a_stream_is_broken_if_one_choice_has_not_finished(proxy, upstream):
    upstream.streams(upstream.chunk("A", index=1), upstream.chunk("B", "stop"))
    assert proxy.events(proxy.chat(stream=True, n=2))[-1]["error"]["code"] == "upstream_broken"


@pytest.mark.parametrize("has_begun", [False, True], ids=["waiting", "streaming"])
def test_a_client_that_leaves_cancels_the_call(proxy, upstream, has_begun):
    upstream.streams(upstream.chunk("He"), then="hang") if has_begun else upstream.hangs()
    body = json.dumps({"messages": MESSAGES, "stream": has_begun})
    with socket.create_connection(("127.0.0.1", int(proxy.url.rpartition(":")[2])), timeout=120) as client:
        head = f"POST /v1/chat/completions HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}"
        client.sendall(f"{head}\r\n\r\n{body}".encode())
        if has_begun:
            assert client.recv(12) == b"HTTP/1.1 200"
        upstream.wait_for_a_request()
        assert not upstream.was_left.is_set()
    assert upstream.was_left.wait(120)


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"\xff{",
        b"[" * 100_000,
        b"{}",
        b'{"messages": "She won"}',
        b'{"messages": ["She won"]}',
        b'{"messages": [{"content": "She won"}]}',
        b'{"messages": [{"role": "user", "content": 5}]}',
    ],
    ids=lambda body: repr(body[:40]),
)
def test_a_bad_request_is_refused_and_not_forwarded(proxy, upstream, body):
    response = proxy.http.post(f"{proxy.url}/v1/chat/completions", content=body)
    assert (response.status_code, response.json()["error"]["type"]) == (400, "invalid_request_error")
    assert upstream.requests == []
