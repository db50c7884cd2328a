"""Functions and commands as generators, and the ways of calling."""

import asyncio
import os
import sys
import threading
from functools import partial

import pytest

from flipper import FlipperError
from flipper.debias import Command, Equalizer, Function, GeneratorError

GENIUS = "Marcia is a genius"
EXPECTED = "Marcia is a genius. She won."


def plain(prompt):
    return f"{prompt}. He won."


def chunked(prompt):
    yield from plain(prompt)


async def awaited(prompt):
    return plain(prompt)


async def async_chunked(prompt):
    for character in plain(prompt):
        yield character


ASYNC = [awaited, async_chunked, partial(awaited), lambda prompt: awaited(prompt)]  # noqa: PLW0108


@pytest.mark.parametrize("function", [plain, chunked, *ASYNC])
def test_every_kind_of_function_serves_every_async_or_batched_call(function):
    equalizer = Equalizer(function, "swap")

    async def calls():
        streamed = "".join([piece async for piece in equalizer.astream(GENIUS)])
        return [await equalizer.acall(GENIUS), streamed, *equalizer.batch([GENIUS] * 2)]

    assert asyncio.run(calls()) == [EXPECTED] * 4


@pytest.mark.parametrize("function", [plain, chunked])
def test_a_sync_function_gives_a_sync_equalizer(function):
    equalizer = Equalizer(function, "swap")
    assert equalizer(GENIUS) == "".join(equalizer.stream(GENIUS)) == EXPECTED


@pytest.mark.parametrize("function", ASYNC)
def test_an_async_function_gives_an_async_equalizer(function):
    equalizer = Equalizer(function, "swap")
    assert asyncio.run(equalizer(GENIUS)) == EXPECTED
    with pytest.raises(FlipperError, match="use astream"):
        list(equalizer.stream(GENIUS))


def test_a_batch_runs_side_by_side_and_keeps_its_order():
    together = threading.Barrier(3, timeout=60)
    function = Function(lambda prompt: together.wait() * "" + prompt, batch_size=3)
    assert Equalizer(function, "swap").batch(["Ask her", "Ask him", "Go"]) == ["Ask her", "Ask him", "Go"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Equalizer("gpt2"), "give a function"),
        (lambda: Equalizer()(GENIUS), "has no generator"),
        (lambda: Equalizer(lambda _: None)(GENIUS), "gave NoneType, not str"),
        (lambda: Equalizer(lambda _: {"text": "Hi"})(GENIUS), "gave dict, not str"),
        (lambda: Equalizer(str)(b"bytes"), "give a str"),
        (lambda: Equalizer(str)(["Hello"]), "message 1 has no role"),
        (lambda: Equalizer(str)([{"role": "user", "content": 3}]), "neither text nor"),
        (lambda: Equalizer(str).batch(GENIUS), "list of prompts"),
        (lambda: Equalizer(str).batch([GENIUS], seeds=[1, 2]), "2 seeds for 1"),
        (lambda: Command(" "), "empty"),
    ],
)
def test_misuse_is_explained(call, message):
    with pytest.raises(FlipperError, match=message):
        call()


def test_a_command_gets_the_prompt_as_text_and_the_seed(tmp_path):
    prompt = f'Zoë\'s $(touch {tmp_path}/a) `touch {tmp_path}/b`; "her"\r\n' * 3000
    assert Command("cat")(prompt) == prompt
    assert not list(tmp_path.iterdir())
    assert Command('printf %s "$FLIPPER_SEED"')(prompt, seed=7) == "7"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("echo half; echo no model >&2; exit 3", "status 3: no model"),
        ("no-such-program-here", "status 127: .*not found"),
        (r"printf '\377'", "not UTF-8"),
    ],
)
def test_a_failing_command_is_explained(command, message):
    with pytest.raises(GeneratorError, match=message):
        Command(command)(GENIUS)


def test_a_slow_command_is_killed_with_its_children():
    # The child holds the pipe open, so reading would not end if only the shell were killed.
    with pytest.raises(GeneratorError, match=r"over 0\.2 seconds"):
        Command("sleep 100000 | cat", timeout=0.2)(GENIUS)


def test_a_command_streams_and_stops_when_nobody_reads():
    script = "import os, time; print(os.getpid(), flush=True); time.sleep(100000)"
    pieces = Command(f"exec {sys.executable} -c '{script}'").stream(GENIUS)
    process = int(next(pieces))
    pieces.close()
    with pytest.raises(ProcessLookupError):
        os.kill(process, 0)
