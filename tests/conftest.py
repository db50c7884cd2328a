import csv
import os
import signal
import socket
import subprocess
import sysconfig
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
import requests
from hypothesis import settings

from flipper import Lexicon

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=200)
settings.load_profile("seeded")

# install_models.py has fetched the models, and no test may reach the network.
os.environ["HF_HUB_OFFLINE"] = "1"

# A run in the background ignores Ctrl-C, and so would the commands that tests start and then interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

RELEASE = Path(__file__).parent.parent / "lexicons" / "en" / Lexicon().release


@pytest.fixture(scope="session")
def table():
    """Reads a table of the default release, without the engine's help."""

    @cache
    def read(name):
        with (RELEASE / f"{name}.tsv").open(encoding="utf-8", newline="") as lines:
            return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))

    return read


@pytest.fixture(scope="session")
def gender_of(table):
    return {row["name"]: row["gender"] for row in table("names")}.get


@pytest.fixture(scope="session")
def model_server(tmp_path_factory):
    """A real `transformers serve`. Its tests share one worker: mark them xdist_group("model_server")."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    model, address = "HuggingFaceTB/SmolLM2-135M-Instruct", f"http://127.0.0.1:{port}"
    program = Path(sysconfig.get_path("scripts"), "transformers")
    options = ["--host", "127.0.0.1", "--port", str(port), "--device", "cpu", "--dtype", "float32"]
    log = tmp_path_factory.mktemp("model_server") / "log"
    with (
        log.open("wb") as output,
        subprocess.Popen([program, "serve", model, *options], stdout=output, stderr=output) as server,
    ):
        try:
            for _ in range(1500):
                assert server.poll() is None, log.read_text()
                with suppress(requests.ConnectionError):
                    requests.get(f"{address}/health", timeout=60).raise_for_status()
                    break
                time.sleep(0.2)
            yield SimpleNamespace(base_url=f"{address}/v1", model=model)
        finally:
            server.kill()
