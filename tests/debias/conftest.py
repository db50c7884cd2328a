import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from flipper.debias import Equalizer, LocalModel


@pytest.fixture
def back():
    """What the user gets when the model gives `reply` to the swapped `prompt`."""
    return lambda prompt, reply, **options: Equalizer(lambda _: reply, "swap", **options)(prompt)


@pytest.fixture(scope="session")
def gpt2():
    return LocalModel("distilbert/distilgpt2", max_tokens=8)


class Handler(BaseHTTPRequestHandler):
    """Plays the server's `script`, whose last entry repeats, or else echoes the prompt."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({"path": self.path, "headers": dict(self.headers), "body": body})
        script = self.server.script
        if script:
            (script.pop(0) if len(script) > 1 else script[0])(self)
            return
        text = body["messages"][-1]["content"] if "messages" in body else body["prompt"]
        if body.get("stream"):
            self.events(
                *({"delta": {"content": c}, "text": c} for c in text), {"delta": {}, "finish_reason": "stop"}
            )
        else:
            self.answer(200, {"choices": [{"index": 0, "message": {"content": text}, "text": text}]})

    def answer(self, status, body, **headers):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content_Length": len(data), **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(data)

    def events(self, *events):
        """A dict is a choice, and bytes are an event's data."""
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in events:
            data = (
                event
                if isinstance(event, bytes)
                else json.dumps({"choices": [event]}, ensure_ascii=False).encode()
            )
            self.wfile.write(b"data: " + data + b"\r\n\r\n")

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.script, mock.requests, mock.over = [], [], threading.Event()
        mock.url = f"http://127.0.0.1:{mock.server_port}/v1"
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        mock.over.set()
        mock.shutdown()
