"""One process's part in live updates: it listens to Postgres, and has the rooms drawn."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error as DatabaseError
from django.db import connection

from campaign.live import presence, signals
from campaign.live.listening import Listener
from campaign.live.rooms import FELL_BEHIND, SEAT_LOST, News, Room, Watcher
from campaign.seats import joining
from campaign.storage.store import EVERY_PROCESS

T = TypeVar("T")
log = logging.getLogger(__name__)


async def off_loop(threads: ThreadPoolExecutor, work: Callable[..., T], *args: Any) -> T:
    def run() -> T:
        try:
            return work(*args)
        finally:
            connection.close()

    return await asyncio.get_running_loop().run_in_executor(threads, run)


class Hub:
    def __init__(self, overhear: Callable[[str], None] | None = None) -> None:
        """`overhear` is told of every notice that this process hears."""
        self.overhear = overhear
        self.rooms: dict[int, Room] = {}
        self.loop = asyncio.get_running_loop()
        self.threads = ThreadPoolExecutor(2, thread_name_prefix="draw")
        self.heart = asyncio.create_task(self._beat())
        self.ear = Listener(
            lambda payload: self.loop.call_soon_threadsafe(self._heard, payload),
            lambda campaigns: self.loop.call_soon_threadsafe(self._resynchronise, campaigns),
        )

    async def stop(self) -> None:
        self.heart.cancel()
        await asyncio.to_thread(self.ear.stop)
        self.threads.shutdown(wait=False)

    async def off_loop(self, work: Callable[..., T], *args: Any) -> T:
        return await off_loop(self.threads, work, *args)

    def enter(self, campaign_id: int, watcher: Watcher) -> Room:
        """Subscribe first and read afterwards, so that nothing can fall between the two."""
        if campaign_id not in self.rooms:
            self.rooms[campaign_id] = Room(campaign_id)
            self.ear.follow(campaign_id)
        room = self.rooms[campaign_id]
        room.watchers.add(watcher)
        self.ask(room, watcher)
        signals.tell_of_a_gap([watcher])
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
            self.ear.follow(room.campaign_id, wanted=False)

    def _heard(self, payload: str) -> None:
        campaign_id, _, what = payload.partition(" ")
        if self.overhear:
            self.overhear(what)
        room = self.rooms.get(int(campaign_id))
        if room and what.startswith(signals.PREFIX):
            signals.deliver(what, room.watchers)
        elif room:
            news = self._news(room)
            if what == presence.NEWS:
                news.presence = True
            else:
                news.state, news.stamp = (
                    True,
                    int(what) if what.isdigit() and not news.asking else None,
                )

    def _resynchronise(self, campaigns: set[int]) -> None:
        """Whatever happened to these before their notices were heard."""
        if self.overhear and EVERY_PROCESS in campaigns:
            self.overhear(presence.NEWS)
        for room in filter(None, map(self.rooms.get, campaigns)):
            news = self._news(room)
            news.state, news.stamp, news.presence, room.reported = True, None, True, None
            signals.tell_of_a_gap(room.watchers)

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
