from flipper._errors import FlipperError


class FormatError(FlipperError):
    """A file is not what its format calls for, or is past a limit. The message does not name the file."""
