"""The routes, and what they share."""

from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from flipper import FlipperError, Lexicon
from flipper.serve._bodies import HttpError, json_response
from flipper.serve._flip import flip
from flipper.serve._guard import Guard
from flipper.serve._proxy import Proxy
from flipper.serve._requests import Translator
from flipper.serve._steps import steps
from flipper.serve._upstream import Upstream

_PAGE = Path(__file__).with_name("page")
# Python's own guess comes from the Windows registry, where a script is often text/plain.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def create_app(
    upstream: str | None = None,
    *,
    policy: str = "random",
    seed: int | None = None,
    name_map: Mapping[str, str] | None = None,
    keep: Iterable[str] | None = None,
    lexicon: Any = None,
    api_key: str | None = None,
    token: str | None = None,
    timeout: float = 600,
    max_body: int = 10_000_000,
    memory: int = 20_000_000,
) -> ASGIApp:
    """The ASGI application behind `flipper serve`.

    upstream:  the base URL of an OpenAI-compatible server. Without one there is only the page and /flip.
    policy, name_map, keep, lexicon, memory:  as for Equalizer.
    seed:      the key of the hash that makes each conversation's random choice. By default a new one.
    api_key:   for the upstream. By default each client's own is passed on.
    token:     what clients must give as their API key. Without one, only this machine is served.
    timeout:   the longest that the upstream may stay silent, in seconds.
    max_body:  the largest request, in bytes.
    """
    keep = [keep] if isinstance(keep, str) else list(keep or ())
    options = {"name_map": name_map or {}, "keep": keep, "lexicon": Lexicon.of(lexicon)}
    translator = Translator(policy, options, seed=seed, memory=memory)
    server = None if upstream is None else Upstream(upstream, api_key, timeout)

    async def settings(_request: Request) -> Response:
        return json_response({"upstream": server is not None})

    files = {"/" if file.suffix == ".html" else f"/page/{file.name}": file for file in _PAGE.iterdir()}
    routes = [
        *(Route(path, partial(_file, file)) for path, file in files.items()),
        Route("/page/settings", settings),
        Route("/flip", partial(flip, options), methods=["POST"]),
    ]
    if server:
        proxy = Proxy(server, translator)
        routes += [
            Route("/v1/chat/completions", partial(proxy.complete, chat=True), methods=["POST"]),
            Route("/v1/completions", partial(proxy.complete, chat=False), methods=["POST"]),
            Route("/v1/models", proxy.models),
            Route("/v1/models/{model:path}", proxy.models),
            Route("/page/steps", partial(steps, server, options), methods=["POST"]),
        ]

    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        # The engine reads its tables on first use, which no client should wait for.
        Translator("swap", options).translate({"prompt": "Emma gave her book to him."}, chat=False)
        async with server.client if server else AsyncExitStack():
            yield

    app = Starlette(
        routes=routes,
        middleware=[
            Middleware(Guard, token=token, max_body=max_body, open_paths=files.keys()),
            Middleware(RequestBodyLimitMiddleware, max_body),
        ],
        exception_handlers=dict.fromkeys((FlipperError, HTTPException), partial(_refusal, bool(server))),
        lifespan=lifespan,
    )
    # Now and not at the first request, so that a bad option is raised here.
    app.middleware_stack = app.build_middleware_stack()
    return app


async def _file(file: Path, _request: Request) -> Response:
    return FileResponse(file, media_type=_TYPES[file.suffix], headers={"Cache-Control": "no-cache"})


async def _refusal(has_upstream: bool, _request: Request, error: Exception) -> Response:
    if not isinstance(error, HTTPException):
        return (error if isinstance(error, HttpError) else HttpError(400, str(error))).response()
    message = error.detail
    if error.status_code == 404:
        message = (
            "there is no such path; use /v1/chat/completions, /v1/completions, /v1/models or /flip"
            if has_upstream
            else "there is no such path; use /flip, or start the server with --upstream for /v1"
        )
    return HttpError(error.status_code, message).response(error.headers)
