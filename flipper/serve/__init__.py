"""The Equalizer as an OpenAI-compatible proxy, with a page to try it."""

from flipper import FlipperError

try:
    from flipper.serve._app import create_app
except ModuleNotFoundError as error:
    raise FlipperError(f"serving needs {error.name}; run: pip install 'gender-flipper[serve]'") from None

__all__ = ["create_app"]
