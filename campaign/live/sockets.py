"""The WebSocket at `/at/<slug>/live/?page=…`.

The server sends frames of panels. The client sends a version that it is waiting for, or 0 to learn
that the line is still up, or `later` and the panels that it has open, and gets a frame in answer.
Both also send signals, which get none: see signals.py.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import parse_cookie

from campaign.drawing import panels
from campaign.live import signals
from campaign.live.hub import Hub
from campaign.live.rooms import FELL_BEHIND, SEAT_LOST, Room, Watcher, frame
from campaign.models import Seat
from campaign.seats import access

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

PAGES_PER_SEAT = 20


async def serve(hub: Hub, scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    path = re.fullmatch(r"/at/([0-9a-f]+)/live/", scope["path"])
    if not path or not _trusted(headers):
        await send({"type": "websocket.close"})
        return
    query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
    root = query.get("page", "")
    try:
        seat = await hub.off_loop(_seat, path[1], headers.get("cookie", ""))
    except DatabaseError:
        await send({"type": "websocket.close"})
        return
    if seat is None or not panels.is_page(root, seat.role) or _crowded(hub, seat):
        await send({"type": "websocket.close", "code": SEAT_LOST})
        return
    await send({"type": "websocket.accept"})
    watcher = Watcher(seat.pk, seat.slug, seat.generation, headers["origin"], panels.Page(root))
    watcher.role, watcher.drawn_at = seat.role, query.get("stamp", "")
    watcher.open_later(query.get("later", ""))
    room = hub.enter(seat.campaign_id, watcher)
    tasks = [
        asyncio.create_task(_push(watcher, send)),
        asyncio.create_task(_hear(hub, room, watcher, receive)),
    ]
    try:
        code = await watcher.closed
    finally:
        hub.leave(room, watcher)
        for task in tasks:
            task.cancel()
    # A stalled client cannot take even this.
    with suppress(OSError, RuntimeError):
        await asyncio.wait_for(send({"type": "websocket.close", "code": code}), 1)


def _trusted(headers: dict[str, str]) -> bool:
    """A socket carries cookies from any site, so only our own pages may open one."""
    origin = headers.get("origin", "")
    same_host = origin.partition("://")[2] == headers.get("host")
    return same_host or origin in settings.CSRF_TRUSTED_ORIGINS


def _seat(slug: str, cookies: str) -> Seat | None:
    store = import_module(settings.SESSION_ENGINE).SessionStore
    generation = access.held(store(parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME))).get(
        slug
    )
    seat = Seat.objects.filter(slug=slug).first() if generation else None
    return seat if seat and seat.admits(generation) else None


def _crowded(hub: Hub, seat: Seat) -> bool:
    room = hub.rooms.get(seat.campaign_id)
    return bool(room and sum(w.seat_id == seat.pk for w in room.watchers) >= PAGES_PER_SEAT)


async def _push(watcher: Watcher, send: Send) -> None:
    with suppress(OSError, RuntimeError):
        while True:
            await send({"type": "websocket.send", "text": await watcher.next_frame()})
    watcher.close(FELL_BEHIND)


async def _hear(hub: Hub, room: Room, watcher: Watcher, receive: Receive) -> None:
    while (message := await receive())["type"] == "websocket.receive":
        text = message.get("text") or ""
        if text.startswith("later"):
            watcher.open_later(text.removeprefix("later"))
            signals.tell_of_a_gap([watcher])
        if text == "0":
            watcher.send(frame(0, []))
        elif text.startswith(signals.PREFIX):
            with suppress(DatabaseError):
                await hub.off_loop(signals.pass_on, room.campaign_id, watcher, text)
        else:
            hub.ask(room, watcher)
        await asyncio.sleep(0.05)
    watcher.close(1000)
