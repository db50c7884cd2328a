"""Tables as spreadsheets save them: any usual separator and encoding, with titles above the header."""

import csv
import io
import re
from collections.abc import Callable, Iterator

from flipper._errors import FlipperError

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_SEPARATORS = "\t,;|"


def sheet_rows(
    name: str, data: bytes, is_header: Callable[[list[str]], bool]
) -> Iterator[tuple[int, list[str]]]:
    """The header, in lower case, and then each row that is not empty, with the line that it starts on."""
    lines = io.StringIO(_decoded(name, data), newline=None).readlines()
    names = (
        [cell.strip("\"' \xa0\n") for cell in re.split(f"[{_SEPARATORS}]", line.lower())] for line in lines
    )
    first, header = next(((n, cells) for n, cells in enumerate(names) if is_header(cells)), (0, []))
    if not header:
        return
    line = first + 1
    try:
        separator = csv.Sniffer().sniff(lines[first], _SEPARATORS).delimiter
        reader = csv.reader(lines[first:], delimiter=separator, skipinitialspace=True, strict=True)
        for row in reader:
            cells = [" ".join((cell.lower() if line == first + 1 else cell).split()) for cell in row]
            if any(cells):
                yield line, cells
            line = first + reader.line_num + 1
    except csv.Error as error:
        raise FlipperError(
            f'{name}:{line}: cannot read the row ({error}); quote a cell that starts with " as """a"" b"'
        ) from None


def _decoded(name: str, data: bytes) -> str:
    import chardet

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, compat_names=False, max_bytes=len(data) + 1)
    try:
        text = data.decode(encoding["encoding"] or "utf-8")
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise FlipperError(f"{name}: not a text file; save it as CSV or TSV, in UTF-8")
    return text
