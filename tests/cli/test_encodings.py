import gzip

import pytest

from flipper.cli._inputs import BLOCK_SIZE

SOURCE = "“He owes £5,” she said — at the café…\r\nHe didn’t pay."
FLIPPED = "“She owes £5,” he said — at the café…\r\nShe didn’t pay."
PADDING = b"Nothing to see.\n" * (BLOCK_SIZE // 4)


@pytest.mark.parametrize(
    ("bom", "codec"), [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")]
)
def test_a_file_is_written_back_in_its_own_encoding(shell, write, bom, codec):
    write("a.txt", (bom + SOURCE).encode(codec))
    assert shell.output("a.txt") == (bom + FLIPPED).encode(codec)


@pytest.mark.parametrize("codec", ["cp1252", "utf-16-le", "utf-16-be"])
def test_an_encoding_that_is_only_likely_is_announced_unless_given(shell, write, codec):
    write("a.txt", SOURCE.encode(codec))
    result = shell.run("a.txt")
    assert (result.returncode, result.stdout) == (0, FLIPPED.encode(codec))
    assert f"a.txt: not UTF-8, so taken as {codec}" in result.stderr.decode()
    assert shell.output("--encoding", codec, "a.txt") == FLIPPED.encode(codec)


def test_odd_but_valid_utf_8_is_never_refused_or_misread(shell, write):
    openings = [
        *(
            "",
            "é",
            "😀😀😀🎉",
            "👩‍👩‍👧",
            "你好世界",
            "┌──┐",
            "İ ß e\u0301 s\u00adhe",
            "~{a~}",
            "+/v8",
            "½¾±×÷",
        ),
        *("\x1b[31m!\x1b[0m", "\x0c\x1a", "BMW", "BMW café", "%PDF-1.4 é", "<meta charset='windows-1252'>"),
    ]
    for number, opening in enumerate(openings):
        write(f"{number}.txt", f"{opening}\n\nJohn said he ran.\n".encode())
    output = shell.output("--name", "John=Inès", *(f"{number}.txt" for number in range(len(openings))))
    assert output.decode() == "".join(f"{opening}\n\nInès said she ran.\n" for opening in openings)


@pytest.mark.parametrize("contents", [b"", b"\n", b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"])
def test_a_file_with_no_text_stays_as_it_is(shell, write, contents):
    write("a.txt", contents)
    assert shell.output("a.txt") == contents


@pytest.mark.parametrize("codec", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(shell, write, codec):
    write("a.txt", PADDING + SOURCE.encode(codec))
    assert shell.run("a.txt").stdout == PADDING + FLIPPED.encode(codec)


@pytest.mark.parametrize("shift", range(4))
def test_a_block_may_end_inside_a_character(shell, write, shift):
    head = ("." * shift + "😀😀😀 \n\n\n" * (BLOCK_SIZE // 4)).encode()
    write("a.txt", head + b"He ran.")
    assert shell.output("a.txt") == head + b"She ran."


@pytest.mark.parametrize("codec", ["cp1252", "utf-16", "utf-16-le"])
def test_a_pipe_that_is_not_utf_8_needs_the_option(shell, codec):
    message = shell.refusal(stdin=SOURCE.encode(codec))
    assert "<stdin>" in message
    assert "--encoding" in message
    assert shell.output("--encoding", codec, stdin=SOURCE.encode(codec)) == FLIPPED.encode(codec)


@pytest.mark.parametrize(
    ("given", "bom", "codec"),
    [("utf-16", "\ufeff", "utf-16-be"), ("utf-32", "\ufeff", "utf-32-be"), ("utf-8-sig", "", "utf-8")],
)
def test_the_option_neither_adds_nor_turns_a_byte_order_mark(shell, given, bom, codec):
    assert shell.output("--encoding", given, stdin=(bom + SOURCE).encode(codec)) == (bom + FLIPPED).encode(
        codec
    )


@pytest.mark.parametrize(
    ("encoding", "contents", "cause"),
    [
        ("utf-8", b"He paid \xa35.", "bad byte at 8"),
        ("utf-8", PADDING + b"He said \xe2\x80", f"bad byte at {len(PADDING) + 8}"),
        ("utf-16", "He ran.".encode("utf-16-be"), "utf-16-be"),
        ("utf-16-le", "\ufeffHe ran.".encode("utf-16-be"), "byte order"),
        ("cp932", b"He ran \xed\x40\xfa\x5c.", "byte for byte"),
    ],
    ids=["wrong", "cut short", "no byte order", "wrong byte order", "lossy"],
)
def test_wrong_decoding_is_refused(shell, write, folder, encoding, contents, cause):
    write("a.txt", contents)
    assert cause in shell.refusal("--encoding", encoding, "--in-place", "a.txt")
    assert folder() == {"a.txt": contents}


@pytest.mark.parametrize(
    "contents",
    [
        gzip.compress(b"He ran. " * 99, mtime=0),
        bytes(range(256)),
        b"\0" * 64,
        b"He ran.\0",
        PADDING + b"\0\1",
    ],
    ids=["gzip", "every byte", "zeros", "one NUL", "binary late"],
)
def test_a_binary_file_is_refused(shell, write, folder, contents):
    write("a.bin", contents)
    assert "a.bin: binary" in shell.refusal("--in-place", "a.bin")
    assert folder() == {"a.bin": contents}


def test_a_name_loses_only_the_accents_that_the_encoding_lacks(shell):
    arguments = ["--encoding", "cp1252", "--name", "John=Łucíja"]
    output = shell.output(*arguments, stdin="John’s café is his.".encode("cp1252"))
    assert output.decode("cp1252").startswith("Lucíja’s café")
