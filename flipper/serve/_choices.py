"""The model's answer, as the client is to see it. A whole answer is treated as a stream's only chunk."""

from collections.abc import Iterable, Iterator

from flipper.serve._bodies import HttpError, Json, objects
from flipper.serve._bypass import calls_a_tool
from flipper.serve._reply_text import ReplyText
from flipper.serve._requests import ASIDES, Translation, listed

# Where vLLM and SGLang quote the stop sequence that they met.
_STOPS_MET = ("stop_reason", "matched_stop")


class Choices:
    def __init__(self, translation: Translation) -> None:
        self._translation = translation
        self._open: dict[int, dict[str, ReplyText]] = {}
        """For each choice that has begun and not finished, its texts by field."""
        self._finished: set[int] = set()

    @property
    def are_finished(self) -> bool:
        return bool(self._finished) and self._finished.issuperset(self._open)

    def starts_or_ends(self, chunk: Json) -> bool:
        """A reply's start reads the whole conversation, and its end stores it."""
        edges = (
            choice.get("finish_reason") or not self._open.get(index) for index, choice in _indexed(chunk)
        )
        return bool(self._translation.states) and any(edges)

    def flip_back(self, answer: Json, *, whole: bool) -> list[Json]:
        """In place. Of a chunk, the unfinished sentence is held back for a later one.

        Gives choices to send first. OpenAI's finishing chunk has no text, so clients may not look there.
        """
        first = []
        for index, choice in _indexed(answer):
            self._open.setdefault(index, {})
            if self._translation.states:
                self._feed(index, choice, whole=whole)
            if whole or choice.get("finish_reason"):
                self._finished.add(index)
                texts, is_cut = self._open.pop(index).items(), choice.get("finish_reason") == "length"
                if self._release(texts, choice, whole=whole, is_cut=is_cut) and not whole:
                    field, empty = ("delta", {"content": ""}) if self._translation.chat else ("text", "")
                    first.append({"index": index, field: choice[field], "finish_reason": None})
                    choice[field] = empty
        return first

    def held_back(self, *, is_cut: bool) -> Iterator[Json]:
        """Choices for a last chunk, if a stream ends without saying that they have finished."""
        for index, texts in self._open.items():
            choice: Json = {"index": index, "finish_reason": None}
            if self._release(texts.items(), choice, whole=False, is_cut=is_cut):
                yield choice

    def _feed(self, index: int, choice: Json, *, whole: bool) -> None:
        number = self._prompt_number(index)
        holder, texts = self._holder(choice, whole=whole), self._open[index]
        if self._translation.states[number].swapped:
            self._guard(choice, holder)
        # Reasoning ends where the answer begins, and its last sentence must not come after that.
        begins = holder.get("content") and "content" not in texts
        ended = [(f, texts.pop(f)) for f in ASIDES if begins and f in texts and not holder.get(f)]
        for field in (*ASIDES, "content") if self._translation.chat else ("text",):
            places = [(part, "text") for part in objects(holder.get(field))] or [(holder, field)]
            for owner, key in places:
                if owner.get(key) and isinstance(owner[key], str):
                    if field not in texts:
                        texts[field] = self._text(number, field)
                    owner[key] = texts[field].feed(owner[key])
        self._release(ended, choice, whole=whole, is_cut=False)

    def _release(
        self, texts: Iterable[tuple[str, ReplyText]], choice: Json, *, whole: bool, is_cut: bool
    ) -> bool:
        """Adds what these texts have held back to `choice`, and says whether there was any."""
        rests = {field: rest for field, text in texts if (rest := text.close(is_cut=is_cut))}
        for field, rest in rests.items():
            holder = self._holder(choice, whole=whole)
            if parts := [part for part in objects(holder.get(field)) if isinstance(part.get("text"), str)]:
                parts[-1]["text"] += rest
            elif isinstance(holder.get(field), list):
                holder[field].append({"type": "text", "text": rest})
            else:
                holder[field] = f"{holder.get(field) or ''}{rest}"
        return bool(rests)

    def _holder(self, choice: Json, *, whole: bool) -> Json:
        if not self._translation.chat:
            return choice
        name = "message" if whole else "delta"
        if not isinstance(choice.get(name), dict):
            choice[name] = {}
        holder: Json = choice[name]
        return holder

    def _guard(self, choice: Json, holder: Json) -> None:
        """Deals with the other places where a stand-in can be."""
        if calls_a_tool(holder):
            message = "the model called a tool with flipped names, so the call was withheld; declare the tool"
            raise HttpError(502, message, "undeclared_tool")
        if choice.get("logprobs"):
            choice["logprobs"] = None
        sent, given = (listed(body.get("stop")) for body in (self._translation.sent, self._translation.given))
        for field in _STOPS_MET:
            if choice.get(field) and choice[field] in sent:
                choice[field] = given[sent.index(choice[field])]

    def _prompt_number(self, index: int) -> int:
        """The first `n` choices answer the first prompt, and so on."""
        prompts, n = len(self._translation.states), self._translation.given.get("n")
        number = 0 if prompts == 1 else index // (n if isinstance(n, int) and n > 0 else 1)
        if not 0 <= number < prompts:
            raise HttpError(502, "the upstream gave a choice that answers no prompt", "upstream_invalid")
        return number

    def _text(self, number: int, field: str) -> ReplyText:
        given, state = self._translation.given, self._translation.states[number]
        if not self._translation.chat:
            echo = listed(given["prompt"])[number] if given.get("echo") and state.swapped else None
            return ReplyText(state, completion=True, echo=echo)
        # Some servers continue a last message that is the assistant's, and others answer it.
        may_continue = field == "content" and given["messages"][-1]["role"] == "assistant"
        return ReplyText(state, completion=None if may_continue else False)


def _indexed(answer: Json) -> Iterator[tuple[int, Json]]:
    for place, choice in enumerate(objects(answer.get("choices"))):
        yield choice["index"] if isinstance(choice.get("index"), int) else place, choice
