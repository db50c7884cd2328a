"""The examples of docs/serve.md, with the test's own addresses and model server."""

import inspect
import json
import re
from pathlib import Path

from flipper.cli.serve import command
from flipper.serve import create_app

MANUAL = (Path(__file__).parents[2] / "docs" / "serve.md").read_text(encoding="utf-8")


def block(language):
    return re.search(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_client(proxy, upstream, capsys, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    exec(block("python").replace("http://127.0.0.1:8000", proxy.url), {})
    assert "about Terrence" in upstream.last["messages"][0]["content"]
    assert capsys.readouterr().out.startswith("Marcia is proud of her work.")


def test_flip(proxy):
    body = re.search("/flip -d '(.*)'", MANUAL)[1]
    answer = proxy.http.post(f"{proxy.url}/flip", content=body).json()
    assert {**answer, "signature": "flipper:..."} == json.loads(block("json"))


def test_every_option_is_listed():
    names = [f"`{option.opts[0]}" for option in command.params]
    names += [f"`{name}`" for name in inspect.signature(create_app).parameters if name != "upstream"]
    assert [name for name in names if name not in MANUAL] == []
