"""An event loop for Windows that goes on listening after a failed accept.

Python's own closes the listener for good when a visitor hangs up before being accepted (CPython
issue 93821). The selector loop does not, but it fails at 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

T = TypeVar("T")


async def accept_next(
    accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket
) -> T:
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(0.01)  # a lasting fault must not spin the loop


if sys.platform == "win32":

    class Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(accept_next(super().accept, listener))

    def event_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.ProactorEventLoop(Proactor())
        loop.set_exception_handler(_report)
        return loop

    def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        # Each failed accept also ends a task of asyncio's own, which nothing awaits.
        if "accept_coro" not in repr(context.get("future")):
            loop.default_exception_handler(context)
