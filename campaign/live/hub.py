"""One process's part in live updates: it listens to Postgres, and has the rooms drawn."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import psycopg
from django.db import Error as DatabaseError
from django.db import connection

from campaign.live import presence
from campaign.live.rooms import FELL_BEHIND, SEAT_LOST, News, Room, Watcher
from campaign.seats import joining
from campaign.storage.store import CHANNEL

T = TypeVar("T")
log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5


async def off_loop(threads: ThreadPoolExecutor, work: Callable[..., T], *args: Any) -> T:
    def run() -> T:
        try:
            return work(*args)
        finally:
            connection.close()

    return await asyncio.get_running_loop().run_in_executor(threads, run)


class Hub:
    def __init__(self, overhear: Callable[[str], None] | None = None) -> None:
        """`overhear` is told of every notice, whichever campaign it is for."""
        self.overhear = overhear
        self.rooms: dict[int, Room] = {}
        self.loop = asyncio.get_running_loop()
        self.threads = ThreadPoolExecutor(2, thread_name_prefix="draw")
        self.stopping = threading.Event()
        self.heart = asyncio.create_task(self._beat())
        # A thread, since psycopg's async connections do not run on Windows' event loop.
        self.ear = threading.Thread(target=self._listen, name="listen", daemon=True)
        self.ear.start()

    async def stop(self) -> None:
        self.stopping.set()
        self.heart.cancel()
        await asyncio.to_thread(self.ear.join, 2)
        self.threads.shutdown(wait=False)

    async def off_loop(self, work: Callable[..., T], *args: Any) -> T:
        return await off_loop(self.threads, work, *args)

    def enter(self, campaign_id: int, watcher: Watcher) -> Room:
        """Subscribe first and read afterwards, so that nothing can fall between the two."""
        room = self.rooms.setdefault(campaign_id, Room(campaign_id))
        room.watchers.add(watcher)
        self.ask(room, watcher)
        return room

    def ask(self, room: Room, watcher: Watcher) -> None:
        news = self._news(room)
        news.state, news.stamp = True, None
        news.asking.add(watcher)

    def leave(self, room: Room, watcher: Watcher) -> None:
        room.watchers.discard(watcher)
        self._news(room)

    def _news(self, room: Room) -> News:
        room.news = room.news or News()
        if room.task is None:
            room.task = asyncio.create_task(self._catch_up(room))
        return room.news

    async def _catch_up(self, room: Room) -> None:
        while news := room.news:
            room.news = None
            try:
                frames = await self.off_loop(room.draw, news, list(room.watchers))
            except Exception as error:
                if not isinstance(error, DatabaseError):
                    log.exception("Could not draw a campaign")
                # The pages reconnect by themselves, and are then drawn whole.
                room.reported = None
                for watcher in room.watchers:
                    watcher.close(FELL_BEHIND)
                continue
            for watcher, frame in frames.items():
                if frame is None:
                    watcher.close(SEAT_LOST)
                else:
                    watcher.send(frame)
        room.task = None
        if not room.watchers:
            del self.rooms[room.campaign_id]

    def _heard(self, payload: str) -> None:
        campaign_id, _, what = payload.partition(" ")
        if self.overhear:
            self.overhear(what)
        if room := self.rooms.get(int(campaign_id)):
            news = self._news(room)
            if what == presence.NEWS:
                news.presence = True
            else:
                news.state, news.stamp = (
                    True,
                    int(what) if what.isdigit() and not news.asking else None,
                )

    def _resynchronise(self) -> None:
        if self.overhear:
            self.overhear(presence.NEWS)
        for room in self.rooms.values():
            news = self._news(room)
            news.state, news.stamp, news.presence, room.reported = True, None, True, None

    def _listen(self) -> None:
        while not self.stopping.is_set():
            try:
                params: dict[str, Any] = connection.get_connection_params() | {
                    "application_name": "sitch-listen",
                    "keepalives_idle": 20,
                }
                with psycopg.connect(**params, autocommit=True) as listener:
                    listener.execute(f"LISTEN {CHANNEL}")
                    self.loop.call_soon_threadsafe(self._resynchronise)
                    while not self.stopping.is_set():
                        for notice in listener.notifies(timeout=RETRY_SECONDS):
                            self.loop.call_soon_threadsafe(self._heard, notice.payload)
            except psycopg.Error:
                self.stopping.wait(RETRY_SECONDS)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(presence.HEARTBEAT_SECONDS)
            try:
                await self.off_loop(presence.heartbeat, list(self.rooms))
                await self.off_loop(joining.remove_expired)
            except DatabaseError:
                continue
            except Exception:
                log.exception("The heartbeat failed")
