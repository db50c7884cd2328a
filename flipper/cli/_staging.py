"""Files that appear whole or not at all."""

import filecmp
import os
import signal
import stat
import sys
import tempfile
from contextlib import suppress


class StagedFile:
    """New contents for a path, kept in a temporary file beside it until `commit`."""

    def __init__(self, path: str, *, folder: str | None = None) -> None:
        """`folder` is another place for the temporary file, on the same file system."""
        unwind_on_termination()
        # Replacing what a symlink points to keeps the link.
        self._target = os.path.realpath(path)
        folder = folder or os.path.dirname(self._target)
        descriptor, self.temporary = tempfile.mkstemp(prefix=".flipper-", dir=folder)
        self.file = os.fdopen(descriptor, "wb")

    def finish(self) -> None:
        """Do all that can fail for lack of space, so that `commit` is only a rename."""
        self.file.flush()
        os.fsync(self.file.fileno())
        self.file.close()
        try:
            old = os.stat(self._target)
        except FileNotFoundError:
            os.chmod(self.temporary, 0o666 & ~_umask())
            return
        if sys.platform != "win32":
            # Only root may give a file away, but any member of its group may keep the group.
            with suppress(OSError):
                os.chown(self.temporary, -1, old.st_gid)
                os.chown(self.temporary, old.st_uid, -1)
        os.chmod(self.temporary, stat.S_IMODE(old.st_mode))

    def changes_nothing(self) -> bool:
        return filecmp.cmp(self.temporary, self._target, shallow=False)

    def commit(self) -> None:
        os.replace(self.temporary, self._target)
        # Syncing the folder keeps commits in order through a power cut. Not every system can.
        with suppress(OSError):
            folder = os.open(os.path.dirname(self._target), os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def discard(self) -> None:
        """Harmless after `commit`."""
        # On a full disk closing fails too, as it tries the write again.
        with suppress(OSError):
            self.file.close()
        with suppress(FileNotFoundError):
            os.unlink(self.temporary)


def _umask() -> int:
    mask = os.umask(0)
    os.umask(mask)
    return mask


def unwind_on_termination() -> None:
    """Let `kill` and a closed terminal remove temporary files as Ctrl-C does, unless ignored (nohup)."""
    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            with suppress(ValueError):  # Only the main thread may, and a Dask task is not in it.
                signal.signal(number, lambda received, _frame: sys.exit(128 + received))
