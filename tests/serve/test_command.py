"""`flipper serve` as a process."""

import os
import signal
import socket
import subprocess
import sys

import httpx2
import pytest
from click.testing import CliRunner

from flipper_evaluate._proxy import proxy as benchmark

COMMAND = [sys.executable, "-m", "flipper", "serve"]
ENVIRONMENT = {**os.environ, "FLIPPER_TOKEN": ""}


def refusal(*arguments, command=COMMAND):
    result = subprocess.run(
        [*command, *arguments], capture_output=True, text=True, env=ENVIRONMENT, timeout=120, check=False
    )
    (line,) = result.stderr.splitlines()
    assert (result.stdout, result.returncode in (1, 2)) == ("", True)
    return line


def test_it_serves_on_loopback_logs_no_request_and_stops_in_mid_reply(upstream):
    upstream.reply = " and Omar knows it."
    options = [
        "--upstream",
        upstream.url,
        "--port=0",
        "--policy=swap",
        "--name=Marcia=Omar",
        "--api-key-env=KEY",
    ]
    environment = {**ENVIRONMENT, "KEY": "upstream-key", "FLIPPER_TOKEN": "a-long-access-token"}
    pipe = subprocess.PIPE
    with (
        subprocess.Popen(
            [*COMMAND, *options], stdout=pipe, stderr=pipe, text=True, env=environment
        ) as server,
        httpx2.Client(
            headers={"Authorization": "Bearer a-long-access-token"}, timeout=120, trust_env=False
        ) as http,
    ):
        try:
            page, base = (server.stdout.readline().split()[-1] for _ in range(2))
            assert page.startswith("http://127.0.0.1:")
            assert "<title>flipper" in http.get(page).text
            url, body = f"{base}/completions?key=secret", {"prompt": "Marcia is a genius"}
            assert http.post(url, json=body).json()["choices"][0]["text"] == " and Marcia knows it."
            assert http.post(url, json=body, headers={"Authorization": "Bearer wrong"}).status_code == 401
            upstream.streams(upstream.chunk("He"), then="hang")
            with http.stream("POST", url, json=body):
                server.send_signal(signal.SIGINT)
                output, log = server.communicate(timeout=120)
            assert (output, log.count("\n"), "shutdown" in log, server.returncode) == ("", 1, True, 130)
        finally:
            server.kill()
    assert upstream.requests[0].headers["authorization"] == "Bearer upstream-key"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--host", "0.0.0.0", "--port=0"], "set FLIPPER_TOKEN"),
        (["--upstream", "localhost:11434"], "write the upstream as"),
        (["--api-key-env", "sk-not-a-variable"], "give its name, not the key"),
    ],
)
def test_refusals(arguments, words):
    assert words in refusal(*arguments)


def test_a_port_that_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "give another --port" in refusal("--port", str(taken.getsockname()[1]))


@pytest.mark.parametrize("library", ["starlette", "uvicorn"])
def test_without_the_extra(library):
    script = f"import sys; sys.modules[{library!r}] = None; from flipper.cli import main; main()"
    line = refusal("serve", "--port=0", command=[sys.executable, "-c", script])
    assert line.endswith("run: pip install 'gender-flipper[serve]'")


def test_the_benchmark():
    result = CliRunner().invoke(benchmark, ["--calls=2", "--conversations=3", "--pace=5000"])
    assert result.output.count(" ms direct, ") == 7, result.output
    assert result.output.endswith("3 conversations, 9 replies: 0 errors, 0 with a wrong word\n")
