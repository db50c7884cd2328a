"""The seed of a conversation's random choice. It is the same at every turn, with nothing stored."""

import hmac
import json
from collections.abc import Iterator

from flipper import Edit, Flipper
from flipper.serve._bodies import Json, objects

_BLOCK = 500


def seed_for(prompt: object, key: bytes, engine: Flipper) -> int:
    """Keyed, so that nobody can word a prompt to get the side that they want."""
    opening = prompt if isinstance(prompt, str) else list(_opening(objects(prompt), engine))
    return int.from_bytes(hmac.digest(key, json.dumps(opening).encode(), "sha256"), "big")


def _opening(messages: list[Json], engine: Flipper) -> Iterator[tuple[object, str]]:
    """Up to the user's first message by which somebody has been mentioned.

    To stop at the first of all would give one choice to all the chats that start with "Hi".
    """
    is_about_someone = False
    for message in messages:
        role, text = message.get("role"), _text(message.get("content"))
        yield role, text
        is_about_someone = is_about_someone or (role != "assistant" and _is_gendered(text, engine))
        if is_about_someone and role == "user":
            return


def _text(content: object) -> str:
    """Clients resend a string as parts, or move a cache mark from part to part."""
    return content if isinstance(content, str) else "".join(str(p.get("text", "")) for p in objects(content))


def _is_gendered(text: str, engine: Flipper) -> bool:
    edits: list[Edit] = []
    stream = engine.stream(on_edit=edits.append)
    for start in range(0, len(text), _BLOCK):
        stream.feed(text[start : start + _BLOCK])
        if edits:
            return True
    stream.close()
    return bool(edits)
