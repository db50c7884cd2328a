import os
import resource
import signal
import stat

import pytest

LONG = b"He ran and ran and ran.\n" * 2000


def small_disk(size):
    """A limit on file size fails a write part of the way, as a full disk does."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_output_to_a_new_file_obeys_the_umask(shell, tmp_path):
    shell.output("-o", "out.txt", stdin=b"He ran.", umask=0o027)
    assert (tmp_path / "out.txt").read_bytes() == b"She ran."
    assert stat.S_IMODE((tmp_path / "out.txt").stat().st_mode) == 0o640


@pytest.mark.parametrize("arguments", [["a.txt", "in/b.txt", "-o", "out"], ["a.txt", "-o", "out/"]])
def test_output_to_a_folder_keeps_the_names(shell, write, folder, arguments):
    write("a.txt", b"He ran.")
    write("in/b.txt", b"He sat.")
    shell.output(*arguments)
    assert folder()["out/a.txt"] == b"She ran."
    assert folder().get("out/b.txt") == (b"She sat." if "in/b.txt" in arguments else None)


@pytest.mark.parametrize("arguments", [["--in-place"], ["-o", "link.txt"], ["-o", "real/a.txt"]])
def test_replacing_the_input_keeps_its_mode_and_symlink(shell, write, folder, tmp_path, arguments):
    real = write("real/a.txt", LONG)
    real.chmod(0o751)
    (tmp_path / "link.txt").symlink_to("real/a.txt")
    shell.output("link.txt", *arguments)
    assert folder() == dict.fromkeys(["link.txt", "real/a.txt"], LONG.replace(b"He", b"She"))
    assert (tmp_path / "link.txt").is_symlink()
    assert stat.S_IMODE(real.stat().st_mode) == 0o751


def test_an_unchanged_file_is_not_rewritten(shell, write, folder):
    path = write("a.txt", b"It rained.")
    os.utime(path, (1, 1))
    shell.output("--in-place", "a.txt")
    assert path.stat().st_mtime == 1
    assert folder() == {"a.txt": b"It rained."}


def test_a_file_named_twice_is_flipped_once(shell, write):
    path = write("a.txt", b"He ran.")
    shell.output("--in-place", "a.txt", "./a.txt")
    assert path.read_bytes() == b"She ran."


def test_a_name_is_the_same_in_every_file(shell, write):
    first = write("a.txt", b"Then Emma ran.")
    second = write("b.txt", b"Mary and John sat. Then Emma ran.")
    shell.output("--in-place", "a.txt", "b.txt")
    assert b"Emma" not in first.read_bytes()
    assert second.read_bytes().endswith(first.read_bytes())


def test_bad_files_are_named_and_the_rest_are_flipped(shell, write):
    write("a.txt", b"He ran.\n")
    write("in/b.bin", bytes(range(256)))
    result = shell.run("missing.txt", "a.txt", "in/b.bin", "in", "a.txt")
    assert (result.returncode, result.stdout) == (1, b"She ran.\nShe ran.\n")
    assert [line.split(": ")[1] for line in result.stderr.decode().splitlines()] == [
        "missing.txt",
        "in/b.bin",
        "in",
    ]


def test_output_to_a_named_pipe_does_not_replace_it(shell, tmp_path):
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        shell.output("-o", "pipe", stdin=b"He ran.")
        assert reader.read() == b"She ran."
    assert (tmp_path / "pipe").is_fifo()


def test_output_to_a_missing_folder_names_the_output(shell):
    assert "nowhere/out.txt: No such file" in shell.refusal("-o", "nowhere/out.txt", stdin=b"He ran.")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "b.txt", "a.txt", "b.txt"], "need a folder"),
        (["-o", "out", "a.txt", "in/a.txt"], "both be written"),
        (["-o", "in", "a.txt", "in/a.txt"], "overwrite the input"),
        (["-o", "out", "a.txt", "-"], "standard input"),
        (["--edits", "a.txt", "./a.txt"], "its own file"),
        (["--edits", "new", "-o", "./new", "a.txt"], "its own file"),
        (["--edits", "a.txt", "b.txt"], "not a readable edit record"),
        (["--edits", "in", "a.txt"], "ordinary file"),
        (["--edits", "-", "a.txt"], "ordinary file"),
        (["restore", "--edits", "b.txt", "-o", "b.txt", "a.txt"], "its own file"),
    ],
)
def test_no_file_is_overwritten_by_accident(shell, write, folder, arguments, cause):
    for name in ("a.txt", "b.txt", "in/a.txt"):
        write(name, b"He ran.")
    before = folder()
    assert cause in shell.refusal(*arguments, status=2)
    assert folder() == before


def test_appending_to_the_input_is_refused(shell, write):
    path = write("a.txt", b"He ran.")
    with path.open("ab") as stdout:
        assert "--in-place" in shell.refusal("a.txt", stdout=stdout, status=2)
    assert path.read_bytes() == b"He ran."


def test_a_full_disk_leaves_the_file_wholly_old(shell, write, folder):
    write("a.txt", LONG)
    assert "a.txt: File too large" in shell.refusal("--in-place", "a.txt", preexec_fn=small_disk(9999))
    assert folder() == {"a.txt": LONG}


def test_no_text_changes_unless_the_record_fits_too(shell, write, folder):
    write("a.txt", b"He ran.")
    write("b.txt", b"He ran. " * 2000)
    before = folder()
    message = shell.refusal(
        "--in-place", "--edits", "record", "a.txt", "b.txt", preexec_fn=small_disk(30_000)
    )
    assert "record: File too large" in message
    assert folder() == before


def test_a_full_disk_behind_standard_output_is_one_line(shell, write):
    write("a.txt", LONG)
    with open("out.txt", "wb") as stdout:
        assert "<stdout>" in shell.refusal("a.txt", "a.txt", stdout=stdout, preexec_fn=small_disk(9999))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_the_old_file_and_no_litter(shell, write, folder, number):
    write("out.txt", b"old")
    # A shell's background job inherits SIGINT ignored, but a child never inherits a handler.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with shell.start("-o", "out.txt", "--edits", "record") as process:
        signal.signal(signal.SIGINT, previous)
        # This is more than a pipe holds, so the command is at work by the time that it returns.
        process.stdin.write(LONG * 8)
        assert len(folder()) == 3
        process.send_signal(number)
        process.stdin.close()
        assert (process.wait(), process.stderr.read()) == (128 + number, b"")
    assert folder() == {"out.txt": b"old"}
