"""On a real Dask cluster of two worker processes, which listens on the loopback address only."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest
from distributed import Client, LocalCluster

TEXT = ("--field", "text")
RECEIPTS = ".flipper-finished"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    settings = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "local_directory": str(tmp_path_factory.mktemp("dask")),
    }
    with LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture
def on_cluster(client):
    return "--scheduler", client.scheduler.address


def outputs(files):
    return {name: data for name, data in files.items() if name != RECEIPTS}


def test_a_killed_worker_loses_nothing_and_a_rerun_skips_what_is_finished(
    flipper, client, on_cluster, write_rows, files_in
):
    for n in range(4):
        write_rows(f"in/{n}.jsonl", 1500)
    pd.read_json("in/0.jsonl", lines=True)[:100].to_parquet("in/4.parquet")
    options = ("in/*", *TEXT, "--augment")
    summary = flipper(*options, "-o", "local")

    pids = client.run(os.getpid)
    command = [sys.executable, "-m", "flipper", *options, "-o", "out", *on_cluster]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
        # Wait until an output is half written.
        while not any(path.stat().st_size for path in Path("out/.flipper-unfinished").glob(".*")):
            assert run.poll() is None
            time.sleep(0.005)
        os.kill(pids[next(worker for worker, tasks in client.processing().items() if tasks)], signal.SIGKILL)
        assert (run.communicate(timeout=300)[1], run.returncode) == (summary, 0)
    assert outputs(files_in("out")) == files_in("local")

    Path("out/1.jsonl").unlink()
    write_rows("in/2.jsonl", 3)
    before = {path.name: path.stat().st_ino for path in Path("out").iterdir()}
    assert "skipped 3 of 5 files" in flipper(*options, "-o", "out", *on_cluster)
    assert {name for name, inode in before.items() if Path("out", name).stat().st_ino != inode} == {"2.jsonl"}
    assert Path("out/1.jsonl").read_bytes() == Path("local/1.jsonl").read_bytes()


def test_other_options_do_the_work_again_and_a_bad_file_stops_only_itself(flipper, on_cluster, write_rows):
    write_rows("in/a.jsonl", 4)
    Path("in/b.jsonl").write_text("{\n")
    assert "in/b.jsonl: line 1: " in flipper("in/*", *TEXT, "-o", "out", *on_cluster, status=1)
    assert "skipped" not in flipper("in/*", *TEXT, "-o", "out", "--to", "neutral", *on_cluster, status=1)
    assert sorted(os.listdir("out")) == [RECEIPTS, "a.jsonl"]
    assert "their sibling" in Path("out/a.jsonl").read_text()


@pytest.mark.parametrize("output", ["out/", "a.jsonl"])
def test_a_single_table_is_shared_out_in_batches(flipper, on_cluster, write_rows, output):
    write_rows("in/a.jsonl", 500)
    flipper("in/a.jsonl", *TEXT, "-o", "local.jsonl")
    flipper("in/a.jsonl", *TEXT, "-o", output, *on_cluster)
    assert Path(output.removesuffix("a.jsonl"), "a.jsonl").read_bytes() == Path("local.jsonl").read_bytes()


def test_stored_receipts_of_version_1_are_still_read(tmp_path):
    """Never regenerate the file: add one for each new version."""
    from flipper.cli._jobs import Job
    from flipper.cli._receipts import Receipts

    shutil.copy(Path(__file__).with_name("receipts-1.jsonl"), tmp_path / RECEIPTS)
    job = Job(str(tmp_path / "a.csv"), str(tmp_path / "b.csv"))
    for path in job:
        Path(path).write_text("text\n")
        os.utime(path, (1, 1))
    assert Receipts(str(tmp_path), "c8ef").of(job).tally.rows == 3
    assert Receipts(str(tmp_path), "other").of(job) is None


def test_an_address_without_a_scheduler_is_one_line(monkeypatch):
    from flipper import FlipperError
    from flipper.cli import _cluster

    monkeypatch.setattr(_cluster, "_PATIENCE", 0.2)
    monkeypatch.setattr(_cluster.logging, "disable", lambda _level: None)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(FlipperError, match="no Dask scheduler answers"), _cluster.connected(address):
            pass


@pytest.mark.parametrize(
    "options",
    [["--in-place"], ["-o", "out", "--edits", "r"], ["-o", "out", "--to", "male"], ["-o", "out", "-j", 2]],
    ids=str,
)
def test_what_a_cluster_cannot_do_is_a_usage_error(flipper, on_cluster, options):
    assert len(flipper("a.md", "b.md", *options, *on_cluster, status=2).splitlines()) == 1
