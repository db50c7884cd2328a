"""The same prose as plain text and in each format, for the benchmarks of formats and of scale."""

import csv
import html
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle
from pathlib import Path
from typing import IO

from flipper import FlipperError

_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.?!]) (?=[A-Z])")
_LONG_WORD = re.compile(r"(?<= )[a-z]{8,}(?= )")
_PARAGRAPHS_IN_A_SECTION = 20


def passages(files: Sequence[Path], size: int, *, by_sentence: bool = False) -> Iterator[str]:
    """The files' paragraphs or sentences, each on one line, over and over up to `size` characters."""
    if not any(path.read_bytes().strip() for path in files):
        raise FlipperError("the texts are empty; give some prose")
    for path in cycle(files):
        for paragraph in re.split(r"\n\s*\n", path.read_text(encoding="utf-8", errors="replace")):
            line = " ".join(paragraph.split())
            for passage in filter(None, _SENTENCE_END.split(line) if by_sentence else [line]):
                yield passage
                if (size := size - len(passage)) <= 0:
                    return


def write(path: Path, texts: Iterable[str]) -> Path:
    """In the format that the extension names."""
    with path.open("w", encoding="utf-8", newline="") as file:
        _WRITERS[path.suffix](file, texts)
    return path


def _plain(file: IO[str], texts: Iterable[str]) -> None:
    file.writelines(f"{text}\n\n" for text in texts)


def _jsonl(file: IO[str], texts: Iterable[str]) -> None:
    file.writelines(json.dumps({"id": i, "text": text}) + "\n" for i, text in enumerate(texts))


def _csv(file: IO[str], texts: Iterable[str]) -> None:
    writer = csv.writer(file)
    writer.writerow(["id", "text"])
    writer.writerows(enumerate(texts))


def _markdown(file: IO[str], texts: Iterable[str]) -> None:
    marks = cycle(["*{}*", "[{}](notes.md)", "**{}**"])
    for i, text in enumerate(texts):
        heading = "" if i % _PARAGRAPHS_IN_A_SECTION else f"## {i}\n\n"
        file.write(heading + _LONG_WORD.sub(lambda word: next(marks).format(word[0]), text, 2) + "\n\n")


def _html(file: IO[str], texts: Iterable[str]) -> None:
    marks = cycle(["<em>{}</em>", '<a href="notes.html">{}</a>', "<strong>{}</strong>"])
    for i, text in enumerate(texts):
        heading = "" if i % _PARAGRAPHS_IN_A_SECTION else f"<h2>{i}</h2>\n"
        marked = _LONG_WORD.sub(lambda word: next(marks).format(word[0]), html.escape(text, quote=False), 2)
        file.write(f"{heading}<p>{marked}</p>\n")


_WRITERS: dict[str, Callable[[IO[str], Iterable[str]], None]] = {
    ".txt": _plain,
    ".jsonl": _jsonl,
    ".csv": _csv,
    ".md": _markdown,
    ".html": _html,
}
