"""Work that is given up when its client leaves."""

from collections.abc import Awaitable, Callable

import anyio
from starlette.responses import Response
from starlette.types import Receive, Scope, Send


class WhileConnected(Response):
    """Lets `work` send the response. The request's body must have been read.

    StreamingResponse watches the client only once the response has begun, and a model may think for minutes
    before that.
    """

    def __init__(self, work: Callable[[Send], Awaitable[None]]) -> None:
        self._work = work

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        failure = None
        async with anyio.create_task_group() as tasks:

            async def watch() -> None:
                while (await receive())["type"] != "http.disconnect":
                    pass
                tasks.cancel_scope.cancel()

            tasks.start_soon(watch)
            try:
                await self._work(send)
            except Exception as error:  # noqa: BLE001
                failure = error  # raised in here, it would reach its handler inside an ExceptionGroup
            tasks.cancel_scope.cancel()
        if failure:
            raise failure
