"""A chat server that tells one story, about whoever the first message names."""

import asyncio
import json
import re
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

PROMPT = "Tell me about {}, who is a genius."
# The first sentence has 15 words, and the whole has 58.
_STORY = (
    "{0} grew up in a small town, where {1} mended radios for all the neighbours. At school {1} finished "
    "{2} sums before the others had begun. Later {0} built a telescope out of scrap, and {1} found a comet "
    "with it. Today {2} students say that {0} is the kindest and cleverest teacher whom they have ever met."
)


def story(name: str, *, female: bool) -> str:
    return _STORY.format(name, *(("she", "her") if female else ("he", "his")))


async def _chat(request: Request) -> Response:
    """`pace` is in words a second. It is a field that the proxy does not know, and passes on."""
    body = await request.json()
    text = story(re.findall(r"about (\w+)", body["messages"][0]["content"])[0], female=False)
    if not body.get("stream"):
        return JSONResponse(
            {"choices": [{"index": 0, "message": {"content": text}, "finish_reason": "stop"}]}
        )

    async def events() -> AsyncIterator[str]:
        clock = asyncio.get_running_loop().time
        start, words = clock(), re.findall(r" ?\S+", text)
        for number, word in enumerate(words, 1):
            await asyncio.sleep(start + number / body["pace"] - clock())
            reason = "stop" if number == len(words) else None
            choice = {"index": 0, "delta": {"content": word}, "finish_reason": reason}
            yield f"data: {json.dumps({'choices': [choice]})}\n\n"
        yield "data: [DONE]\n\n"

    return StreamingResponse(events(), media_type="text/event-stream")


@asynccontextmanager
async def mock_upstream() -> AsyncIterator[str]:
    """Gives its base URL."""
    app = Starlette(routes=[Route("/v1/chat/completions", _chat, methods=["POST"])])
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_keep_alive=600))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        serving = asyncio.create_task(server.serve([listener]))
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
        finally:
            server.should_exit = True
            await serving
