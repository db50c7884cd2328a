import select
import subprocess
import sys

import pytest

from flipper import flip
from flipper.cli._inputs import BLOCK_SIZE

# A child's peak memory starts from its parent's, so a small process has to stand between it and pytest.
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        ([], b"She ran."),
        (["--edits", "r"], b"She ran."),
        (["--diff"], b"<stdin>:1: "),
        (["--explain"], b"<stdin>:1:1"),
    ],
)
def test_output_starts_before_input_ends(shell, arguments, start):
    with shell.start(*arguments) as process:
        process.stdin.write(b"He ran. It rained.\n\nThen it ")
        assert select.select([process.stdout], [], [], 120)[0]
        assert process.stdout.read(999).startswith(start)
        process.communicate()


def test_a_closed_pipe_stops_the_run_silently(shell):
    with shell.start() as process:
        process.stdout.close()
        process.stdin.write(b"He ran. It rained.\n\nThen it ")
        # Standard input stays open, so only the closed pipe can end the run.
        assert (process.wait(120), process.stderr.read()) == (141, b"")


def test_a_block_may_end_anywhere(shell, write):
    phrase = "Mrs. Lee gave her\r\nbook to his or her son."
    # Each block ends one character further into the phrase.
    blocks = (f"\n\n{phrase}\r\n".rjust(BLOCK_SIZE - 1, "0") for _ in phrase)
    source = "\n" * len(phrase) + "".join(blocks)
    write("a.txt", source.encode())
    shell.output("--edits", "record", "a.txt", "-o", "b.txt")
    assert shell.output("a.txt").decode() == flip(source)
    assert shell.output("restore", "--edits", "record", "b.txt").decode() == source


@pytest.mark.parametrize("unit", ["a", "a.", "a@", "/", "`", "her ", "he or "])
def test_long_runs_pass_through(shell, unit):
    run = unit.encode() * (300_000 // len(unit))
    assert shell.output(stdin=b"He ran.\n\n" + run).startswith(b"She ran.\n\n")


def test_memory_does_not_grow_with_one_long_line(shell, write):
    def peak(*arguments):
        command = [sys.executable, "-c", PEAK_MEMORY, *shell.command, *arguments]
        return int(subprocess.run(command, capture_output=True, check=True).stdout)

    def peaks(megabytes):
        quiet = b"1234567890 " * 9 + b"." + b" " * 100
        write("a.txt", quiet * (2500 * megabytes) + (b"He ran. " + quiet) * (2500 * megabytes))
        return {
            "record": peak("a.txt", "--edits", "record", "-o", "b.txt"),
            "restore": peak("restore", "--edits", "record", "b.txt"),
            "diff": peak("--diff", "a.txt"),
            "json": peak("--json", "a.txt"),
        }

    small, large = peaks(2), peaks(18)
    assert {run: large[run] - small[run] for run in small if large[run] - small[run] > 6e6} == {}
