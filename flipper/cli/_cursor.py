"""Line and column numbers, as an editor counts them."""


class Cursor:
    """Counts from 1. LF, CR LF and a lone CR each end a line."""

    def __init__(self) -> None:
        self.line = 1
        self.column = 1
        self._after_cr = False

    def advance(self, text: str) -> list[str]:
        """Move past the text, and return it split at its line ends."""
        if not text:
            return [""]
        rest = text.removeprefix("\n") if self._after_cr else text
        self._after_cr = text.endswith("\r")
        lines = rest.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        self.line += len(lines) - 1
        self.column = (self.column if len(lines) == 1 else 1) + len(lines[-1])
        return lines
