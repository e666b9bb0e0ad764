"""The whole server: Django on a bounded pool of threads, and the live sockets beside it."""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sitch.settings")
_django = get_wsgi_application()

from campaign.live import sockets  # noqa: E402  (needs the apps loaded)
from campaign.live.hub import Hub  # noqa: E402
from campaign.middleware import only_utf8  # noqa: E402

# Fewer than the database pool holds, which the hub's threads also draw on.
REQUEST_THREADS = 8


class Application:
    def __init__(self) -> None:
        self.http: Any = WSGIMiddleware(only_utf8(_django), workers=REQUEST_THREADS)
        self.hub: Hub | None = None

    async def __call__(
        self, scope: sockets.Message, receive: sockets.Receive, send: sockets.Send
    ) -> None:
        if scope["type"] == "http":
            await self.http(scope, receive, send)
            return
        self.hub = self.hub or Hub()
        if scope["type"] == "websocket":
            await sockets.serve(self.hub, scope, receive, send)
            return
        await receive()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await self.hub.stop()
        self.hub = None
        await send({"type": "lifespan.shutdown.complete"})


application = Application()
