"""OpenAI-style chat and completions as a back end: OpenAI, Ollama, vLLM, llama.cpp, transformers serve."""

import json
import os
from collections.abc import Iterator, Mapping
from typing import Any

from flipper import FlipperError
from flipper.debias._exchange import Request
from flipper.debias._generator import Backend
from flipper.debias._outputs import GeneratorError, Output
from flipper.debias._prompts import as_messages, as_text


class OpenAICompatible(Backend):
    """A model behind `base_url`, such as http://127.0.0.1:11434/v1. Settings that are None are not sent.

    chat:        whether to use /chat/completions, or else /completions.
    api_key:     the default is the environment variable OPENAI_API_KEY.
    extra:       further fields for the request's body.
    timeout:     the longest that the server may stay silent, in seconds.
    retries:     after 408, 409, 429, 5xx or a failed connection. Retry-After is honoured up to a minute,
                 and a longer one ends the call at once.
    batch_size:  how many requests `batch` has open at once.
    """

    def __init__(
        self,
        base_url: str,
        model: str,
        *,
        chat: bool = True,
        api_key: str | None = None,
        max_tokens: int | None = None,
        temperature: float | None = None,
        top_p: float | None = None,
        extra: Mapping[str, Any] | None = None,
        timeout: float = 120,
        retries: int = 2,
        batch_size: int = 4,
    ) -> None:
        from flipper.debias._http import Server

        super().__init__(batch_size)
        key = os.environ.get("OPENAI_API_KEY") if api_key is None else api_key
        self._server = Server(base_url, key, timeout, retries)
        self._takes_messages, self._continues = chat, not chat
        self._path = "/chat/completions" if chat else "/completions"
        # OpenAI's newer models refuse the old name, and Ollama knows no other.
        is_openai = chat and self._server.base_url.startswith("https://api.openai.com/")
        length = "max_completion_tokens" if is_openai else "max_tokens"
        settings = {"model": model, length: max_tokens, "temperature": temperature, "top_p": top_p}
        self._settings = {k: v for k, v in {**settings, **(extra or {})}.items() if v is not None}
        try:
            self._described = json.dumps(self._settings, sort_keys=True, allow_nan=False)
        except (TypeError, ValueError) as error:
            raise FlipperError(f"the settings cannot be sent as JSON: {error}") from None

    @property
    def signature(self) -> str:
        return f"http:{self._server.base_url}{self._path} {self._described}"

    def _output(self, request: Request, *, streamed: bool) -> Output:
        body: dict[str, Any] = {} if request.seed is None else {"seed": request.seed}
        body |= self._settings
        if self._takes_messages:
            body |= {"messages": as_messages(request.prompt)}
        else:
            body |= {"prompt": as_text(request.prompt)}
        if streamed:
            return self._stream({**body, "stream": True})
        choice = self._choice(self._server.answer(self._path, body))
        if (text := self._text(choice, "message")) is None:
            raise self._no_text(choice.get("finish_reason"))
        return text

    def _stream(self, body: Mapping[str, Any]) -> Iterator[str]:
        reason, has_text = None, False
        for event in self._server.events(self._path, body):
            if event is None:
                reason = reason or "stop"
                break
            choice = self._choice(event)
            text = self._text(choice, "delta") or ""
            reason, has_text = reason or choice.get("finish_reason"), has_text or bool(text)
            yield text
        # Some servers send no [DONE], but all say why a reply ended.
        if not reason:
            raise self._server.error("the stream ended before the reply did; try again")
        if not has_text and reason not in ("stop", "length"):
            raise self._no_text(reason)

    def _no_text(self, reason: object) -> GeneratorError:
        return self._server.error(f"the answer holds no text (finish_reason: {reason!r:.40})")

    @staticmethod
    def _choice(answer: Mapping[str, Any]) -> Mapping[str, Any]:
        """The first one. A chunk that reports usage has none."""
        choices = answer.get("choices")
        choices = choices if isinstance(choices, list) else []
        return next((c for c in choices if isinstance(c, dict) and not c.get("index")), {})

    def _text(self, choice: Mapping[str, Any], holder: str) -> str | None:
        message = choice.get(holder) if self._takes_messages else {"content": choice.get("text")}
        if not isinstance(message, dict):
            return None
        text = message.get("refusal") or message.get("content")
        return text if isinstance(text, str) else None
