"""A prompt is a string, or chat messages as OpenAI-style servers take them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from flipper import FlipperError

Message = Mapping[str, Any]
Prompt = str | Sequence[Message]


def checked_prompt(prompt: Prompt) -> Prompt:
    if isinstance(prompt, str):
        return prompt
    if not isinstance(prompt, list | tuple) or not prompt:
        raise FlipperError(f"the prompt is {type(prompt).__name__}; give a str or a list of chat messages")
    for number, message in enumerate(prompt, 1):
        if not isinstance(message, Mapping) or not isinstance(message.get("role"), str):
            raise FlipperError(f'message {number} has no role; write {{"role": "user", "content": "..."}}')
        if not isinstance(message.get("content"), str | list | None):
            raise FlipperError(f"the content of message {number} is neither text nor a list of parts")
    return list(prompt)


def as_messages(prompt: Prompt) -> list[Message]:
    return [{"role": "user", "content": prompt}] if isinstance(prompt, str) else list(prompt)


def as_text(prompt: Prompt) -> str:
    """Messages become a transcript that ends where the assistant is to speak."""
    if isinstance(prompt, str):
        return prompt
    return "".join(f"{role.capitalize()}: {text}\n\n" for role, text in texts(prompt)) + "Assistant:"


def texts(prompt: Prompt) -> list[tuple[str, str]]:
    """The role and text of each message or text part. Images and the like have none."""
    found = []
    for message in as_messages(prompt):
        content = message.get("content")
        parts = [content] if isinstance(content, str) else [p["text"] for p in content or () if _is_text(p)]
        found += [(message["role"], part) for part in parts]
    return found


def with_texts(prompt: Prompt, replacements: Iterable[str]) -> Prompt:
    """A copy with other words in each place that `texts` lists."""
    new = iter(replacements)
    if isinstance(prompt, str):
        return next(new)

    def rewritten(message: Message) -> Message:
        content = message.get("content")
        if isinstance(content, str):
            return {**message, "content": next(new)}
        if content is None:
            return message
        return {**message, "content": [{**p, "text": next(new)} if _is_text(p) else p for p in content]}

    return [rewritten(message) for message in prompt]


def with_last_text(prompt: Prompt, *, before: str = "", after: str = "") -> Prompt:
    """A copy with more words around the last text."""
    *earlier, last = [text for _, text in texts(prompt)] or [""]
    return with_texts(prompt, [*earlier, before + last + after])


def _is_text(part: object) -> bool:
    return isinstance(part, Mapping) and part.get("type") == "text" and isinstance(part.get("text"), str)
