"""The ZIP archive around an EPUB or a DOCX: read within limits, and written again member for member."""

import copy
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import IO

from flipper.formats._documents import limits
from flipper.formats._documents.prose import Prose
from flipper.formats._errors import FormatError

# The name of a member that holds prose, and its reader.
Part = tuple[str, Callable[[str], Prose]]

# The signature of the container that Word uses for .doc files, and for a .docx with a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED, _UTF_8 = 0x1, 0x800


class Archive:
    """No member is ever written to disk under its name, so a name such as ../x can do no harm."""

    def __init__(self, file: IO[bytes]) -> None:
        if file.read(4) == _COMPOUND_FILE:
            raise FormatError("it has a password, or is in Word's older format; save it as a plain .docx")
        with _damage_reported():
            self._zip = zipfile.ZipFile(file)
        for member in self._zip.infolist():
            # Both formats name their members in UTF-8, but not every ZIP program marks them so.
            if not member.flag_bits & _UTF_8:
                with suppress(UnicodeError):
                    member.filename = member.filename.encode("cp437").decode()
        self._members = {member.filename: member for member in self._zip.infolist()}
        self._check(file.seek(0, 2))
        self._read = 0

    def __contains__(self, name: str) -> bool:
        return name in self._members

    def read(self, name: str) -> bytes:
        if name not in self._members:
            raise FormatError(f"the archive has no {name}; check that the file is of this format")
        member = self._members[name]
        self._read += member.file_size
        if self._read > limits.MOST_TEXT:
            raise FormatError(f"it has more than {limits.MOST_TEXT // 10**6} MB of text; split it up")
        # Asking for a size keeps a member that lies about its own from being unpacked whole.
        with _damage_reported(), self._zip.open(member) as file:
            return file.read(member.file_size + 1)

    def write(self, target: IO[bytes], changed: Mapping[str, bytes]) -> None:
        """Members keep their order, dates and compression, which an EPUB's mimetype depends on."""
        with _damage_reported(), zipfile.ZipFile(target, "w") as output:
            output.comment = self._zip.comment
            for name, member in self._members.items():
                if name in changed:
                    output.writestr(copy.copy(member), changed[name])
                else:
                    with self._zip.open(member) as old, output.open(copy.copy(member), "w") as new:
                        shutil.copyfileobj(old, new)

    def _check(self, packed: int) -> None:
        members = self._zip.infolist()
        unpacked = sum(member.file_size for member in members)
        if len(members) > limits.MOST_MEMBERS:
            raise FormatError(f"the archive has more than {limits.MOST_MEMBERS:,} members; split it up")
        if unpacked > limits.MOST_UNPACKED:
            raise FormatError(
                f"the archive unpacks to more than {limits.MOST_UNPACKED // 10**6:,} MB; split it up"
            )
        sizes = [(unpacked, packed), *((member.file_size, member.compress_size) for member in members)]
        if any(
            size > max(limits.ANY_EXPANSION_UP_TO, limits.MOST_EXPANSION * small) for size, small in sizes
        ):
            raise FormatError(
                f"the archive, or a member, unpacks to more than {limits.MOST_EXPANSION} times its size, "
                "as a ZIP bomb does; if you trust it, pack it again without compression"
            )
        if len(self._members) < len(members):
            raise FormatError("two members of the archive have one name; save it again from its editor")
        if any(member.flag_bits & _ENCRYPTED for member in members):
            raise FormatError("the archive has a password; save it without one")
        # These are all that either format allows, and the only ones that Python unpacks in bounded memory.
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            raise FormatError("the archive is not compressed with Deflate; save it again from its editor")


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise FormatError(f"not a ZIP archive, or a damaged one ({error}); use a complete copy") from None
