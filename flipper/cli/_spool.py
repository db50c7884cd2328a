"""Text set aside for later, in bounded memory."""

from collections.abc import Iterator
from tempfile import SpooledTemporaryFile

from flipper.cli._inputs import BLOCK_SIZE


class Spool:
    """Moves to a temporary file when it outgrows a megabyte."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(1 << 20, "w+", encoding="utf-8", newline="")  # noqa: SIM115

    def add(self, text: str) -> None:
        self._file.write(text)

    def drain(self) -> Iterator[str]:
        self._file.seek(0)
        while text := self._file.read(BLOCK_SIZE):
            yield text
        self.clear()

    def clear(self) -> None:
        self._file.seek(0)
        self._file.truncate()

    def close(self) -> None:
        self._file.close()
