class FlipperError(Exception):
    """Bad options, data or input. The message is one line: the cause, then what to try."""
