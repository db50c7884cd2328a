"""The safe defaults."""

import asyncio
import logging

import httpx2
import pytest
from starlette.responses import JSONResponse

from flipper import FlipperError
from flipper.debias import Equalizer
from flipper.serve import create_app

TOKEN = "a-long-access-token"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "site.example"},
        {"Host": "localhost.site.example:8000"},
        {"Host": "127.0.0.1.site.example"},
        {"Host": "site.example", "Origin": "http://site.example"},
        {"Origin": "https://site.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_other_sites_are_refused(proxy, upstream, headers):
    responses = [
        proxy.chat(headers=headers),
        proxy.post("/page/steps", {"prompt": "She won"}, headers=headers),
        proxy.post("/flip", {"text": "She won"}, headers=headers),
        proxy.http.get(f"{proxy.url}/v1/models", headers=headers),
    ]
    assert ([response.status_code for response in responses], upstream.requests) == ([403] * 4, [])


@pytest.mark.parametrize("host", ["localhost", "LocalHost:80", "127.0.0.1:8000", "[::1]:8000", "[::1]"])
def test_this_machines_names_are_served(proxy, host):
    assert proxy.chat(headers={"Host": host, "Origin": f"http://{host.lower()}"}).status_code == 200


def test_a_link_from_another_site_opens_the_page(proxy):
    assert proxy.http.get(proxy.url, headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


@pytest.mark.parametrize(("token", "status"), [(None, 403), (TOKEN, 200)])
def test_another_machine_needs_the_token_wherever_the_app_is_run(token, status):
    async def ask():
        # In this process: the address is only what the app is told.
        transport = httpx2.ASGITransport(create_app(token=token), client=("192.0.2.1", 1))
        async with httpx2.AsyncClient(transport=transport) as client:
            return await client.post("http://localhost/flip", json={"text": ""}, headers=BEARER)

    assert asyncio.run(ask()).status_code == status


def test_the_token(start, upstream):
    proxy = start(token=TOKEN)
    for wrong in ({}, {"Authorization": TOKEN}, {"Authorization": f"Bearer {TOKEN}é".encode()}):
        assert proxy.chat(headers=wrong).status_code == 401
        assert proxy.post("/flip", {"text": ""}, headers=wrong).status_code == 401
    assert proxy.chat(headers={**BEARER, "Origin": "https://site.example"}).status_code == 403
    assert upstream.requests == []
    assert proxy.chat(headers={**BEARER, "Host": "server.example", "X-Api-Key": TOKEN}).status_code == 200
    assert TOKEN not in str(upstream.requests[0].headers)


def test_a_clients_key_is_passed_on_and_the_environments_is_not(start, upstream, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "not-for-this-upstream")
    proxy = start()
    proxy.chat()
    proxy.chat(headers={"Authorization": "Bearer mine", "OpenAI-Project": "p"})
    without, given = (request.headers for request in upstream.requests)
    assert ("authorization" in without, given["authorization"], given["openai-project"]) == (
        False,
        "Bearer mine",
        "p",
    )


def test_the_servers_key_is_used_and_never_shown(start, upstream):
    upstream.answers(JSONResponse({"error": {"message": "Wrong key: sk-secret-key"}}, 401))
    proxy = start(api_key="sk-secret-key", token=TOKEN)
    for response in (proxy.chat(headers=BEARER), proxy.post("/page/steps", {"prompt": ""}, headers=BEARER)):
        assert (response.status_code, response.json()) == (401, {"error": {"message": "Wrong key: ***"}})
    assert upstream.requests[0].headers["authorization"] == "Bearer sk-secret-key"


def test_cookies_and_cors_headers_stay_on_their_side(proxy, upstream):
    upstream.answers(JSONResponse({}, headers={"Set-Cookie": "a=1", "Access-Control-Allow-Origin": "*"}))
    assert {"set-cookie", "access-control-allow-origin"}.isdisjoint(proxy.chat().headers)
    proxy.chat(headers={"Cookie": "b=2"})
    assert "cookie" not in upstream.requests[-1].headers


def test_a_local_upstream_is_not_reached_through_http_proxy(start, upstream, monkeypatch):
    monkeypatch.setenv("http_proxy", start(to=lambda _url: None).url)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    assert start().chat().status_code == 200


@pytest.mark.parametrize("path", ["/v1/embeddings", "/v1/models/%2e%2e/%2e%2e/admin", "/page/%2e%2e/_app.py"])
def test_no_other_path_is_forwarded(proxy, upstream, path):
    response = proxy.http.get(proxy.url + path)
    assert (response.status_code, "no such" in response.json()["error"]["message"]) == (404, True)
    assert upstream.requests == []


def test_the_size_of_a_body_is_limited(start, upstream):
    proxy = start(max_body=1000)
    declared = proxy.chat("She won. " * 200)
    assert (declared.status_code, "over 1,000 bytes" in declared.json()["error"]["message"]) == (413, True)
    assert proxy.http.post(f"{proxy.url}/v1/completions", content=iter([b" " * 600] * 2)).status_code == 413
    assert upstream.requests == []


def test_a_fault_is_logged_without_the_text(proxy, monkeypatch, caplog):
    def fail(_self, prompt, seed):
        raise KeyError(prompt)

    monkeypatch.setattr(Equalizer, "prepare", fail)
    with caplog.at_level(logging.WARNING):
        assert proxy.chat().json()["error"]["type"] == "server_error"
    assert ("KeyError" in caplog.text, "Marcia" in caplog.text) == (True, False)


@pytest.mark.parametrize(
    "options",
    [
        {"upstream": "127.0.0.1:11434"},
        {"upstream": "http://user:secret@127.0.0.1/v1"},
        {"upstream": "http://127.0.0.1/v1?key=secret"},
        {"upstream": "http://127.0.0.1:99999/v1"},
        {"upstream": "http://127.0.0.1/v1", "api_key": "secret\nkey"},
        {"upstream": "http://127.0.0.1/v1", "timeout": float("nan")},
        {"token": "secret"},
        {"token": ""},
        {"policy": "other"},
    ],
    ids=str,
)
def test_bad_options_are_refused_without_quoting_a_secret(options):
    with pytest.raises(FlipperError) as raised:
        create_app(**options)
    assert "secret" not in str(raised.value)
