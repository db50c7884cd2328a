import fcntl
import os
import signal
import struct
import subprocess
import sys
import termios
from contextlib import suppress
from pathlib import Path

import pandas as pd
import psutil
import pytest

TEXT = ("--field", "text")


def test_any_number_of_jobs_gives_the_same_files_and_messages(flipper, write_rows, files_in):
    rows = pd.read_json(write_rows("in/large.jsonl", 4500), lines=True)
    rows.to_csv("in/large.csv")
    rows[:500].to_parquet("in/small.parquet")
    write_rows("in/lang=en/small.jsonl.gz", 50)
    with write_rows("in/lang=fr/small.jsonl", 50).open("a") as file:
        file.write("{\n")
    Path("in/a.md").write_text("He ran `he`.")
    Path("in/binary.txt").write_bytes(b"\0\1\2")
    options = ("in/**/*", *TEXT, "--substitute", 0.5, "--marker", "new", "--keep-broken")
    errors = flipper(*options, "-o", "one", status=1)
    assert flipper(*options, "-o", "three", "--jobs", 3, status=1) == errors
    assert files_in("one") == files_in("three")
    assert files_in("one").keys() == files_in("in").keys() - {"binary.txt"}
    assert "flipper: 9,601 rows, " in errors


@pytest.mark.parametrize("options", [[], ["--to", "male"]])
def test_jobs_keep_the_record_and_the_names_that_pass_between_files(flipper, files_in, tmp_path, options):
    (tmp_path / "in").mkdir()
    for name, text in {"a.txt": "Noah ran.", "b.html": "<p>Emma sat.", "c.csv": "text\nShe won.\n"}.items():
        Path("in", name).write_text(text)
    flipper("in/*", *TEXT, *options, "-o", "one")
    flipper("in/*", *TEXT, *options, "-o", "two", "--jobs", 2, "--edits", "record")
    flipper("restore", "two/*", "--edits", "record", "-o", "back")
    assert files_in("one") == files_in("two") != files_in("back") == files_in("in")


def test_a_broken_row_in_a_worker_stops_the_run_with_its_line(flipper, write_rows):
    with write_rows("a.jsonl", 500).open("a") as file:
        file.write("{\n")
    (line,) = flipper("a.jsonl", *TEXT, "-o", "b.jsonl", "--jobs", 2, status=1).splitlines()
    assert "a.jsonl: line 501: " in line
    assert os.listdir() == ["a.jsonl"]


@pytest.mark.parametrize(
    ("victim", "status", "message"), [("group", 130, b""), ("worker", 1, b"worker process died")]
)
def test_ctrl_c_or_a_dead_worker_ends_the_run_and_its_workers(write_rows, victim, status, message):
    rows = write_rows("a.jsonl", 200).read_bytes()
    command = [sys.executable, "-m", "flipper", "--format", "jsonl", *TEXT, "--jobs", "2"]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True, bufsize=0
    ) as run:
        os.set_blocking(run.stdout.fileno(), False)
        os.set_blocking(run.stdin.fileno(), False)
        waiting = b""
        while not run.stdout.read(1):
            assert run.poll() is None
            waiting = waiting or rows
            waiting = waiting[run.stdin.write(waiting) or 0 :]
            with suppress(subprocess.TimeoutExpired):
                run.wait(0.01)
        os.set_blocking(run.stdout.fileno(), True)
        workers = [
            child for child in psutil.Process(run.pid).children() if "spawn_main" in str(child.cmdline())
        ]
        if victim == "group":
            os.killpg(run.pid, signal.SIGINT)
        else:
            workers[0].kill()
        _, errors = run.communicate(waiting + rows * 10, timeout=300)
    assert (run.returncode, len(errors.splitlines())) == (status, bool(message)), errors
    assert message in errors
    assert not any(worker.is_running() for worker in workers)


def test_a_terminal_gets_a_progress_bar(write_rows, tmp_path):
    screen, terminal = os.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    command = [sys.executable, "-m", "flipper", write_rows("a.jsonl", 4), *TEXT, "-o", tmp_path / "b.jsonl"]
    subprocess.run(command, stderr=terminal, check=True)
    os.close(terminal)
    shown = b""
    with open(screen, "rb", buffering=0) as file, suppress(OSError):
        while block := file.read(4096):
            shown += block
    assert b"%|" in shown
    assert b"\rflipper: 4 rows, 3 changed" in shown
