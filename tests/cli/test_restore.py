import io
import shutil
import zipfile
from pathlib import Path

import pytest

from flipper.cli._inputs import BLOCK_SIZE

SOURCE = "Mrs. Lee gave her daughter Emma her café’s key.\r\nJohn thanked her.\rHe left\n\nMiss Lee"
STORED = Path(__file__).parent / "records"


@pytest.mark.parametrize(
    ("bom", "codec", "given"),
    [
        ("", "utf-8", None),
        ("\ufeff", "utf-8", None),
        ("\ufeff\ufeff", "utf-8", None),
        ("\ufeff", "utf-16-le", None),
        ("\ufeff", "utf-16-be", None),
        ("", "utf-16-be", None),
        ("", "cp1252", None),
        ("", "mac-roman", "mac-roman"),
        ("", "iso2022_jp_2", "iso2022_jp_2"),
        ("\ufeff", "utf-32-be", "utf-32"),
    ],
)
def test_the_original_bytes_come_back(shell, write, bom, codec, given):
    original = (bom + SOURCE).encode(codec)
    path = write("a.txt", original)
    # Outside Unicode this name is respelled, and with more letters than it had.
    options = ["--name", "John=Ĳsła", *(["--encoding", given] if given else [])]
    assert shell.run("--in-place", "--edits", "record", *options, "a.txt").returncode == 0
    assert path.read_bytes() != original
    shell.output("restore", "--edits", "record", "--in-place", "a.txt")
    assert path.read_bytes() == original


@pytest.mark.parametrize("source", [SOURCE, "", "It rained.", "He ran. " * BLOCK_SIZE], ids=len)
def test_a_pipe_is_restored_from_a_pipe(shell, source):
    flipped = shell.output("--edits", "record", stdin=source.encode())
    assert shell.output("restore", "--edits", "record", stdin=flipped) == source.encode()


def test_the_record_may_come_from_a_pipe_with_other_line_ends(shell, write, folder):
    shell.output("--edits", "record", "-o", "b.txt", stdin=SOURCE.encode())
    record = folder()["record"].replace(b"\n", b"\r\n")
    shell.output("restore", "--edits", "-", "b.txt", "-o", "c.txt", stdin=record)
    assert folder()["c.txt"] == SOURCE.encode()


@pytest.fixture
def originals(write):
    """The first two flip to the same text."""
    files = {
        "x/a.txt": b"Mrs. Lee ran.",
        "y/b.txt": b"Ms. Lee ran.",
        "c.txt": SOURCE.encode("utf-16"),
        "d.txt": b"",
    }
    for name, contents in files.items():
        write(name, contents)
    return files


def test_several_files_are_restored_in_any_order(shell, folder, originals):
    shell.output("--in-place", "--edits", "record", *originals)
    assert folder()["x/a.txt"] == folder()["y/b.txt"]
    shell.output("restore", "--edits", "record", "--in-place", *reversed(originals))
    assert folder().items() >= originals.items()


def test_files_may_be_moved_or_renamed(shell, folder, originals):
    shell.output("-o", "out", "--edits", "record", *originals)
    shutil.move("out", "moved")
    shutil.move("moved/c.txt", "moved/e.txt")
    shell.output("restore", "--edits", "record", "-o", "back", "moved/b.txt", "moved/e.txt")
    assert (folder()["back/b.txt"], folder()["back/e.txt"]) == (originals["y/b.txt"], originals["c.txt"])


def test_a_text_with_two_possible_originals_is_not_guessed(shell, originals):
    shell.output("--in-place", "--edits", "record", *originals)
    assert "several different texts" in shell.refusal("restore", "--edits", "record", stdin=b"Mr. Lee ran.")


def test_joined_output_is_restored_as_a_whole(shell, originals):
    flipped = shell.output("--edits", "record", *originals)
    assert shell.output("restore", "--edits", "record", stdin=flipped) == b"".join(originals.values())


def test_a_file_that_fails_late_leaves_no_trace_in_the_record(shell, write, folder, originals):
    write("bad.txt", b"He ran. " * BLOCK_SIZE + b"\0")
    shell.refusal("--in-place", "--edits", "record", "x/a.txt", "bad.txt", "c.txt")
    assert len(folder()["record"]) < BLOCK_SIZE
    shell.output("restore", "--edits", "record", "--in-place", "x/a.txt", "c.txt")
    assert folder().items() >= originals.items()


def test_missing_and_already_original_files_do_not_hold_up_the_rest(shell, folder, originals):
    shell.output("--in-place", "--edits", "record", *originals)
    shell.output("restore", "--edits", "record", "--in-place", "c.txt")
    result = shell.run("restore", "--edits", "record", "--in-place", "missing.txt", *originals)
    missing, restored = result.stderr.decode().splitlines()
    assert "missing.txt" in missing
    assert "c.txt: already the original" in restored
    assert result.returncode == 1
    assert folder().items() >= originals.items()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda record: b"", "not an edit record"),
        (lambda record: record[:20], "not an edit record"),
        (lambda record: b'{"format": "other", "version": 1}\n', "not an edit record"),
        (lambda record: bytes(range(256)), "not an edit record"),
        (lambda record: b"[" * 99_999, "not an edit record"),
        (lambda record: record.replace(b'"version": 1', b'"version": 3'), "upgrade"),
        (lambda record: record[:-9], "cut short"),
        (lambda record: b"".join(record.splitlines(keepends=True)[:-1]), "cut short"),
        (lambda record: b"".join(record.splitlines(keepends=True)[:2]), "cut short"),
        (lambda record: record.replace(b'"Mrs', b'"Miss'), "damaged"),
        (lambda record: record.replace(b'"encoding"', b'"other"'), "damaged"),
        (lambda record: record + record, "damaged"),
    ],
)
def test_a_bad_record_is_refused_before_anything_is_written(shell, write, folder, originals, damage, cause):
    shell.output("--in-place", "--edits", "record", *originals)
    write("record", damage(folder()["record"]))
    before = folder()
    assert cause in shell.refusal("restore", "--edits", "record", "--in-place", *originals)
    assert folder() == before


@pytest.mark.parametrize("arguments", [[], ["--in-place"], ["-o", "out"]])
def test_a_text_changed_since_is_refused_before_anything_is_written(
    shell, write, folder, originals, arguments
):
    shell.output("--in-place", "--edits", "record", *originals)
    write("y/b.txt", b"Mr. Lee sat.")
    before = folder()
    assert "y/b.txt: does not match" in shell.refusal("restore", "--edits", "record", *arguments, *originals)
    assert folder() == before


def test_a_record_is_replaced_only_once_it_is_no_longer_needed(shell, folder, originals):
    shell.output("--in-place", "--edits", "record", "x/a.txt")
    before = folder()
    assert "only way back" in shell.refusal("--in-place", "--edits", "record", "c.txt", status=2)
    assert folder() == before
    shell.output("restore", "--edits", "record", "--in-place", "x/a.txt")
    shell.output("--in-place", "--edits", "record", "c.txt")
    assert folder()["record"] != before["record"]


def test_a_run_with_nothing_to_record_keeps_the_old_record(shell, folder):
    shell.output("--edits", "record", stdin=b"He ran.")
    before = folder()
    shell.refusal("--edits", "record", "missing.txt")
    assert folder() == before


def test_a_stored_version_1_record_still_opens(shell):
    """Users keep their records. Never regenerate these files: add a folder for each new version."""
    record = STORED / "1/record.jsonl"
    for name, original in {
        "letter.txt": "\ufeffMrs. Lee said she ran 😀.\r\n".encode("utf-16-be"),
        "memo.txt": "John’s brother said he paid £5.\n".encode("cp1252"),
    }.items():
        assert shell.output("restore", "--edits", record, STORED / "1" / name) == original


def test_a_stored_version_2_record_still_opens(shell):
    record = STORED / "2/record.jsonl"
    assert shell.output("restore", "--edits", record, STORED / "2/bios.csv") == b"bio\nHe ran.\n"
    with zipfile.ZipFile(
        io.BytesIO(shell.output("restore", "--edits", record, STORED / "2/book.epub"))
    ) as book:
        assert book.read("a.xhtml") == b"<p>Mrs. Lee said <b>s</b>he ran.</p>"
        assert book.read("b.xhtml") == "\ufeff<p>His café.</p>".encode("utf-16-be")
