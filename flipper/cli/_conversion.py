"""One input's way to its output, in whichever format and in whichever process."""

from collections.abc import Iterable, Iterator
from io import BufferedIOBase
from typing import TYPE_CHECKING

from flipper import FlipperError
from flipper.cli._detection import PROVEN, detect_encoding
from flipper.cli._failures import FileError, blaming
from flipper.cli._formats import ARCHIVES, BINARY, MARKUP, TABLES, format_of
from flipper.cli._inputs import blocks, is_rereadable, label, open_input, seekable, unpacked
from flipper.cli._jobs import Job
from flipper.cli._outputs import packed
from flipper.cli._series import Series
from flipper.cli._settings import Account, Settings
from flipper.cli._text import Text

if TYPE_CHECKING:
    from flipper.cli._passages import Passage
    from flipper.formats._tables.batch import Mapper


class Conversion:
    """Iterating gives the output. `mapper` shares out a table's batches."""

    def __init__(
        self, job: Job, series: Series, settings: Settings, account: Account, mapper: "Mapper" = map
    ) -> None:
        self._job, self._series, self._settings, self._account = job, series, settings, account
        self._mapper = mapper
        self._name = label(job.source)
        self._kind = format_of(job.source, settings.format)

    def __iter__(self) -> Iterator[bytes]:
        self._series.begin(self._account.warn)
        try:
            with blaming(self._name), open_input(self._job.source) as raw:
                file = unpacked(self._job.source, raw)
                output = self._binary(file) if self._kind in BINARY else self._textual(file)
                if self._settings.records:
                    output = self._hashed(output, "flipped_sha256", "flipped_size")
                for block in output if self._kind in BINARY else packed(self._job.target, output):
                    self._account.bytes_read = (
                        raw.tell() if raw.seekable() else self._account.bytes_read + len(block)
                    )
                    yield block
        except FlipperError as error:
            from flipper.formats._errors import FormatError

            if isinstance(error, FormatError):
                raise FileError(f"{self._name}: {error}") from None
            raise

    def _textual(self, file: BufferedIOBase) -> Iterator[bytes]:
        settings, name = self._settings, self._job.source
        codec = settings.encoding or _find_encoding(name, file)
        source = self._hashed(blocks(name, file), "source_sha256") if settings.records else blocks(name, file)
        text = Text(self._name, source, codec, is_lenient=self._kind in TABLES)
        self._account.summary["encoding"] = text.codec
        if settings.report:
            yield from map(str.encode, settings.report(self._series, self._name, self._passages(text)))
        else:
            for flipped in self._flipped(text):
                yield text.encode(flipped)
            yield text.encode("", final=True)
        if not settings.encoding and codec not in PROVEN:
            self._account.warn(f"not UTF-8, so taken as {codec}; --encoding confirms or overrides")

    def _flipped(self, text: Text) -> Iterator[str]:
        if self._kind == "text" and not self._settings.records:
            yield from (flipped for _, flipped in self._series.flip(text))
            return
        for passage in self._passages(text):
            if self._settings.records:
                # A name is recorded as it was written, which may be without its accents.
                self._account.record(
                    [(e.start, e.end, e.old, text.fit(e.new), e.rule) for e in passage.edits]
                )
            yield passage.flipped

    def _passages(self, text: Text) -> Iterator["Passage"]:
        if self._kind in MARKUP:
            from flipper.cli._documents import markup_passages

            return markup_passages(self._kind, text, self._series, self._settings)
        if self._kind in TABLES:
            from flipper.cli._tables import line_passages

            return line_passages(self._kind, text, self._series, self._settings, self._account, self._mapper)
        from flipper.cli._passages import passages

        return passages(self._series, text, with_notes=bool(self._settings.report))

    def _binary(self, file: BufferedIOBase) -> Iterator[bytes]:
        with seekable(self._job.source, file) as whole:
            if self._kind in ARCHIVES:
                from flipper.cli._archives import flip_archive

                yield from flip_archive(
                    self._kind, self._name, whole, self._series, self._settings, self._account
                )
            else:
                from flipper.cli._tables import parquet_blocks

                yield from parquet_blocks(
                    self._name, whole, self._series, self._settings, self._account, self._mapper
                )

    def _hashed(self, passing: Iterable[bytes], key: str, size_key: str | None = None) -> Iterator[bytes]:
        import hashlib

        digest, size = hashlib.sha256(), 0
        for block in passing:
            digest.update(block)
            size += len(block)
            yield block
        self._account.summary[key] = digest.hexdigest()
        if size_key:
            self._account.summary[size_key] = size


def _find_encoding(name: str, file: BufferedIOBase) -> str:
    # Detection reads ahead, and a pipe's output must not wait for that.
    if not is_rereadable(name, file):
        return "utf-8"
    encoding = detect_encoding(blocks(name, file))
    file.seek(0)
    return encoding
