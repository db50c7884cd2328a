"""The one line that names everything an output depends on."""

from functools import cache

from flipper._setup import Setup
from flipper._tables import content_hash
from flipper._version import __version__
from flipper._vocabulary import MODEL_FOLDER


def signature(setup: Setup) -> str:
    options = setup.options
    fields = {
        "flipper": __version__,
        "lexicon": options.lexicon.signature,
        "model": _model_hash(),
        "to": options.to,
        **{kind: "yes" if getattr(options, kind) else "no" for kind in ("names", "nouns", "titles")},
        "neutral_roles": "yes" if options.neutral_roles else None,
        "reflexive": options.reflexive if options.to == "neutral" else None,
        "seed": options.seed,
        "name_map": ascii(dict(options.name_map)) if options.name_map else None,
        "keep": ascii(list(options.keep)) if options.keep else None,
        "only": ascii(list(options.only)) if options.only else None,
        "analyzer": _name_of(setup.analyzer) if setup.analyzer else None,
        "name_sources": ",".join(map(_name_of, setup.name_sources)) or None,
    }
    return "|".join(f"{field}:{value}" for field, value in fields.items() if value is not None)


def _name_of(back_end: object) -> str:
    """An analyzer or a name source may have a `signature` of its own, with its versions and settings."""
    return " ".join(str(getattr(back_end, "signature", type(back_end).__qualname__)).split())


@cache
def _model_hash() -> str:
    return content_hash(MODEL_FOLDER)[:12]
