"""A stand-in for genderize.io on the loopback interface. Every test here has its defaults pointed at it."""

import json
import threading
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import product
from urllib.parse import parse_qs, urlsplit

import pytest


class Service(ThreadingHTTPServer):
    """Follows the service's documentation. `script` holds replies to give first; None is an ordinary one."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.known = {"Irinka": ("female", 0.99, 800), "Radisav": ("male", 1, 60)}
        self.script = []
        self.queries = []
        self.closing = threading.Event()

    @property
    def asked(self):
        return [name for query in self.queries for name in query["name[]"]]

    def reply(self, query):
        self.queries.append(query)
        if self.script and (scripted := self.script.pop(0)):
            return scripted
        if len(query["name[]"]) > 10:
            return 422, {"error": "Invalid 'name' parameter"}, {}
        fields = ("name", "gender", "probability", "count")
        rows = [(name, *self.known.get(name, (None, 0.0, 0))) for name in query["name[]"]]
        return 200, [dict(zip(fields, row, strict=True)) for row in rows], {}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        reply = self.server.reply(parse_qs(urlsplit(self.path).query))
        if reply == "hang":
            self.server.closing.wait()
        elif reply != "hang up":
            status, body, headers = reply
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            for header, value in {"Content-Length": len(body), **headers}.items():
                self.send_header(header, value)
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(body)

    def log_message(self, *_):
        """Silent, since the request line holds the key."""


@contextmanager
def running():
    with Service() as service:
        threading.Thread(target=service.serve_forever, args=(0.01,)).start()
        yield service
        service.closing.set()
        service.shutdown()


@pytest.fixture
def start_service():
    with ExitStack() as stack:
        yield lambda: stack.enter_context(running())


@pytest.fixture(autouse=True)
def service(start_service, monkeypatch, tmp_path):
    service = start_service()
    monkeypatch.setenv("GENDERIZE_BASE_URL", service.url)
    monkeypatch.delenv("GENDERIZE_API_KEY", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return service


@pytest.fixture
def invented(service):
    """600 names that only the service knows: twice as many as the table has stand-ins."""
    syllables = ("ba", "de", "gi", "ko", "lu", "ma", "ne", "ri", "so", "tu")
    names = [f"Zor{a}{b}{c}{d}" for a, b, c, d in product(syllables, syllables, "lnv", ("ina", "ek"))]
    service.known |= {name: ("female" if name.endswith("a") else "male", 0.98, 50) for name in names}
    return names
