"""Requests that go through unflipped, because part of the reply could not be flipped back for certain."""

from collections.abc import Callable, Iterator

from flipper.serve._bodies import Json, objects

_TOOLS = ("tools", "functions")
# OpenAI's field, then those of llama.cpp and vLLM.
_CONSTRAINTS = ("response_format", "json_schema", "grammar", "structured_outputs")


def reason_to_bypass(body: Json) -> str | None:
    # Flipping back goes by likelihood, and "will@example.com" must not be mailed on a guess. A search runs
    # at the upstream, before anything could be flipped back.
    if any(body.get(field) for field in _TOOLS) or body.get("web_search_options") is not None:
        return "tools"
    if any(calls_a_tool(m) or m.get("role") in ("tool", "function") for m in objects(body.get("messages"))):
        return "tools"
    # To /completions, 0 asks for the chosen tokens' own probabilities.
    if any(body.get(f) is not None and body[f] is not False for f in ("logprobs", "prompt_logprobs")):
        return "logprobs"
    return "audio" if body.get("audio") else None


def calls_a_tool(message: Json) -> bool:
    return bool(message.get("tool_calls") or message.get("function_call"))


def has_gendered_schema(body: Json, flip: Callable[[str], str]) -> bool:
    """A model held to the enum ["Marcia"] writes that, and flipping it back would give the stand-in."""
    constraints = [
        value for field, value in body.items() if field in _CONSTRAINTS or field.startswith("guided_")
    ]
    words = "\n\n".join(dict.fromkeys(_strings(constraints)))
    return bool(words) and flip(words) != words


def _strings(value: object) -> Iterator[str]:
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            yield item
        elif isinstance(item, dict):
            pending += [*item, *item.values()]
        elif isinstance(item, list):
            pending += item
