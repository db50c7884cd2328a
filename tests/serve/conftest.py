"""The proxy and a scripted upstream, each a real server on a free loopback port."""

import asyncio
import json
import socket
import threading
import time
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import httpx2
import openai
import pytest
import uvicorn
from starlette.applications import Starlette
from starlette.responses import JSONResponse, StreamingResponse
from starlette.routing import Route

from flipper.serve import create_app

# Only a guard against a hang: nothing here is timed.
PATIENCE = 120


@contextmanager
def serving(make_app):
    """`make_app` is given the server's own URL."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        config = uvicorn.Config(make_app(url), log_config=None, timeout_graceful_shutdown=1, ws="none")
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join(PATIENCE)


class Upstream:
    """Set `reply` to a text or to a function of the request's body, or script the answer with a method."""

    def __init__(self):
        self.requests = []
        self.reply = "Terrence is proud of his work. He thanks his sister."
        self.respond = self._respond
        self.was_left = threading.Event()
        self.app = Starlette(routes=[Route("/{path:path}", self._handle, methods=["GET", "POST"])])

    @property
    def last(self):
        return self.requests[-1].body

    def wait_for_a_request(self):
        deadline = time.monotonic() + PATIENCE
        while not self.requests:
            assert time.monotonic() < deadline
            time.sleep(0.01)

    def answers(self, response):
        async def respond(_request, _body):
            return JSONResponse(response) if isinstance(response, dict) else response

        self.respond = respond

    def streams(self, *events, then=None):
        """An object is an event's data, and a string is sent as it is. `then` is "hang" or "crash"."""

        async def respond(_request, _body):
            return self._stream(events, then)

        self.respond = respond

    def hangs(self):
        async def respond(request, _body):
            await request.receive()
            self.was_left.set()
            return JSONResponse({})

        self.respond = respond

    @staticmethod
    def chunk(content, finish=None, index=0, **delta):
        choice = {"index": index, "delta": {"content": content, **delta}, "finish_reason": finish}
        return {"id": "c1", "object": "chat.completion.chunk", "choices": [choice]}

    async def _handle(self, request):
        content = await request.body()
        body = json.loads(content or "null")
        self.requests.append(
            SimpleNamespace(body=body, content=content, headers=request.headers, url=request.url)
        )
        return await self.respond(request, body)

    async def _respond(self, _request, body):
        if body is None:
            return JSONResponse({"object": "list", "data": [{"id": "tiny", "object": "model"}]})
        replies = self.reply(body) if callable(self.reply) else self.reply
        replies = list(enumerate([replies] if isinstance(replies, str) else replies))

        def choice(index, text, holder, finish):
            said = {holder: {"role": "assistant", "content": text}} if "messages" in body else {"text": text}
            return {"index": index, **said, "finish_reason": finish}

        if not body.get("stream"):
            return JSONResponse({"choices": [choice(*reply, "message", "stop") for reply in replies]})
        # The choices take turns, in pieces that end inside words.
        starts = range(0, max(len(text) for _, text in replies), 5)
        pieces = [choice(i, text[at : at + 5], "delta", None) for at in starts for i, text in replies]
        pieces += [choice(i, "", "delta", "stop") for i, _ in replies]
        return self._stream([*({"choices": [piece]} for piece in pieces), "data: [DONE]\n\n"])

    def _stream(self, events, then=None):
        async def lines():
            for event in events:
                yield event if isinstance(event, str) else f"data: {json.dumps(event)}\n\n"
                await asyncio.sleep(0)
            if then == "crash":
                raise ConnectionAbortedError
            if then == "hang":
                try:
                    await asyncio.Event().wait()
                finally:
                    self.was_left.set()

        return StreamingResponse(lines(), media_type="text/event-stream")


class Client:
    def __init__(self, url, http):
        self.url, self.http = url, http
        self.openai = openai.OpenAI(
            base_url=f"{url}/v1", api_key="client-key", max_retries=0, http_client=http
        )

    def post(self, path, body, **options):
        return self.http.post(self.url + path, content=json.dumps(body), **options)

    def chat(self, prompt="Marcia is a genius.", *, headers=None, **fields):
        messages = [{"role": "user", "content": prompt}] if isinstance(prompt, str) else prompt
        return self.post("/v1/chat/completions", {"messages": messages, **fields}, headers=headers)

    def complete(self, prompt, **fields):
        return self.post("/v1/completions", {"prompt": prompt, **fields})

    @staticmethod
    def events(response):
        data = [event.data for event in httpx2.EventSource(response)]
        return [item if item == "[DONE]" else json.loads(item) for item in data]

    def texts(self, response, field="content"):
        """Each choice's whole text, whether or not it was streamed."""
        assert response.status_code == 200, response.text
        is_stream = "event-stream" in response.headers["content-type"]
        texts = {}
        for answer in self.events(response) if is_stream else [response.json()]:
            for choice in answer.get("choices", ()) if answer != "[DONE]" else ():
                text = choice.get("text") or choice.get("delta", choice.get("message", {})).get(field)
                texts[choice["index"]] = texts.get(choice["index"], "") + (text or "")
        return [texts[index] for index in sorted(texts)]


@pytest.fixture(scope="module")
def _mock():
    """One server for a module, since stopping one takes longer than most tests do."""
    slot = SimpleNamespace()

    async def app(scope, receive, send):
        if scope["type"] == "http":
            await slot.upstream.app(scope, receive, send)

    with serving(lambda _url: app) as slot.url:
        yield slot


@pytest.fixture
def upstream(_mock):
    _mock.upstream = Upstream()
    _mock.upstream.url = f"{_mock.url}/v1"
    return _mock.upstream


@pytest.fixture
def start(upstream):
    """Starts a proxy with these options, and gives its client. `to` makes the upstream from its own URL."""
    with ExitStack() as stack:

        def start(to=lambda _url: upstream.url, policy="swap", **options):
            url = stack.enter_context(serving(lambda url: create_app(to(url), policy=policy, **options)))
            return Client(url, stack.enter_context(httpx2.Client(timeout=PATIENCE, trust_env=False)))

        yield start


@pytest.fixture(scope="module")
def _proxy(_mock):
    with (
        serving(lambda _url: create_app(f"{_mock.url}/v1", policy="swap")) as url,
        httpx2.Client(timeout=PATIENCE, trust_env=False) as http,
    ):
        yield Client(url, http)


@pytest.fixture
def proxy(_proxy, upstream):
    """A client of a proxy that always swaps. Marcia's stand-in is Terrence."""
    return _proxy


@pytest.fixture(params=[False, True], ids=["whole", "streamed"])
def stream(request):
    return request.param
