"""Loading a model that judges stories with Transformers, which is an extra."""

from typing import Any

from flipper import FlipperError


def load_pretrained(kind: str, name: str) -> Any:
    """`kind` is one of Transformers' Auto classes."""
    try:
        import torch  # noqa: F401 (Transformers imports without it, and fails later)
        import transformers
    except ImportError:
        raise FlipperError(
            f"{name} needs PyTorch and Transformers; run: pip install 'gender-flipper[local]'"
        ) from None
    transformers.logging.disable_progress_bar()
    try:
        return getattr(transformers, kind).from_pretrained(name, trust_remote_code=False)
    except (OSError, ValueError) as error:
        raise FlipperError(f"cannot load {name}: {str(error).splitlines()[0]}") from error
