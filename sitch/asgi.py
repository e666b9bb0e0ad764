"""The whole server: Django on a bounded pool of threads, and the live sockets beside it."""

import asyncio
import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sitch.settings")
_django = get_wsgi_application()

from campaign.live import sockets  # noqa: E402  (needs the apps loaded)
from campaign.live.hub import Hub  # noqa: E402
from sitch.gateway.requests import Gateway  # noqa: E402
from webhooks.sender import Sender  # noqa: E402


class Application:
    def __init__(self) -> None:
        self.http = Gateway(_django)
        self.hub: Hub | None = None
        self.sender: Sender | None = None

    async def __call__(
        self, scope: sockets.Message, receive: sockets.Receive, send: sockets.Send
    ) -> None:
        if scope["type"] == "http":
            await self.http(scope, receive, send)
            return
        self.sender = self.sender or Sender()
        self.hub = self.hub or Hub(self.sender.hear)
        if scope["type"] == "websocket":
            await sockets.serve(self.hub, scope, receive, send)
            return
        await receive()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await asyncio.gather(self.hub.stop(), self.sender.stop())
        self.hub = self.sender = None
        await send({"type": "lifespan.shutdown.complete"})


application = Application()
