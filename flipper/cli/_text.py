"""Bytes to text and back, so exactly that whatever is not edited keeps its bytes."""

import codecs
from collections.abc import Iterator
from itertools import chain

from flipper.cli._failures import FileError

_BOM = "\ufeff"
_SWAPPED_BOM = "\ufffe"
_UNDECODED = range(0xDC80, 0xDD00)


class Text:
    """One input's text, in chunks and without its byte-order mark, and the way back to its encoding."""

    def __init__(
        self, label: str, blocks: Iterator[bytes], encoding: str, *, is_lenient: bool = False
    ) -> None:
        """A lenient text lets NUL through after its first line, and gives a bad byte as a lone surrogate."""
        self.label = label
        self._is_lenient = is_lenient
        self._errors = "surrogateescape" if is_lenient else "strict"
        self.codec, blocks = self._with_byte_order(codecs.lookup(encoding).name, blocks)
        self._chunks = self._decode(blocks)
        first = next(self._chunks, "")
        if first.startswith(_SWAPPED_BOM):
            raise self._unreadable("it has the other byte order")
        if "\0" in first.partition("\n")[0].partition("\r")[0]:
            raise self._unreadable("it has NUL bytes")
        self._first = first.removeprefix(_BOM)
        self._unwritten_bom = _BOM if first.startswith(_BOM) else ""
        self._encoder = codecs.getincrementalencoder(self.codec)(self._errors)

    def __iter__(self) -> Iterator[str]:
        return chain([self._first], self._chunks)

    def encode(self, text: str, *, final: bool = False) -> bytes:
        """The next stretch of output, in the input's encoding and after the input's byte-order mark."""
        text, self._unwritten_bom = self._unwritten_bom + text, ""
        return self._encoder.encode(self.fit(text), final)

    def fit(self, text: str) -> str:
        """Respell what the encoding cannot hold, which can only be a new name: Łucja becomes Lucja."""
        try:
            text.encode(self.codec, self._errors)
        except UnicodeEncodeError:
            from anyascii import anyascii

            missing = (letter for letter in set(text) if not letter.encode(self.codec, "ignore"))
            return text.translate({ord(c): anyascii(c) for c in missing if ord(c) not in _UNDECODED})
        return text

    def _with_byte_order(self, codec: str, blocks: Iterator[bytes]) -> tuple[str, Iterator[bytes]]:
        """Python's BOM codecs always write a mark, in the machine's order; these keep the input's."""
        if codec not in ("utf-16", "utf-32"):
            return codec.removesuffix("-sig"), blocks
        head = b""
        while len(head) < 4 and (block := next(blocks, b"")):
            head += block
        for exact in (f"{codec}-le", f"{codec}-be"):
            if not head or head.startswith(_BOM.encode(exact)):
                return exact, chain([head], blocks)
        raise FileError(f"{self.label}: no byte-order mark; give --encoding {codec}-le or {codec}-be")

    def _decode(self, blocks: Iterator[bytes]) -> Iterator[str]:
        decoder = codecs.getincrementaldecoder(self.codec)(self._errors)
        encoder = codecs.getincrementalencoder(self.codec)(self._errors)
        unmatched, offset = b"", 0
        for block in chain(filter(None, blocks), [b""]):
            unmatched += block
            offset += len(block)
            try:
                text = decoder.decode(block, final=not block)
                again = encoder.encode(text, final=not block)
            except UnicodeDecodeError as error:
                raise self._unreadable(f"bad byte at {offset - len(error.object) + error.start}") from error
            except UnicodeError as error:
                raise self._unreadable(str(error)) from error
            # NUL is valid in every encoding, but only binary data and misread UTF-16 have it.
            if "\0" in text and not self._is_lenient:
                raise self._unreadable("it has NUL bytes")
            # Some codecs, such as cp932, read two spellings as one character.
            if not unmatched.startswith(again):
                raise FileError(
                    f"{self.label}: {self.codec} would not write it back byte for byte; convert it to UTF-8"
                )
            unmatched = unmatched[len(again) :]
            if text:
                yield text

    def _unreadable(self, cause: str) -> FileError:
        return FileError(
            f"{self.label}: binary, or not {self.codec.upper()} text ({cause}); "
            "if it is text, give its --encoding, such as cp1252 or utf-16"
        )
