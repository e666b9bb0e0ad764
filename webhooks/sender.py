"""One process's part in sending. Each busy webhook has a task, so none can hold up another.

Requests wait on the event loop without blocking it. All else runs on one thread of its own.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from django.conf import settings
from django.db import Error as DatabaseError

from campaign.live import presence
from campaign.live.hub import off_loop
from webhooks import api, nudges, outcomes, queueing, turns

if TYPE_CHECKING:
    import httpx

T = TypeVar("T")
log = logging.getLogger(__name__)

# It looks this often even with no notice, in case one was lost while Postgres was away.
IDLE_SECONDS = 15.0
RETRY_SECONDS = 1.0
# How long requests under way may hold up a shutdown.
GRACE_SECONDS = 2.0


class Sender:
    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(1, thread_name_prefix="discord")
        self.client: httpx.AsyncClient | None = None
        self.tasks: dict[int, asyncio.Task[None]] = {}
        self.woken = asyncio.Event()
        self.someone_came = False
        self.watch = asyncio.create_task(self._watch())

    def hear(self, news: str) -> None:
        if news in (queueing.NEWS, presence.NEWS):
            self.someone_came |= news == presence.NEWS
            self.woken.set()

    async def stop(self) -> None:
        self.watch.cancel()
        if tasks := list(self.tasks.values()):
            await asyncio.wait(tasks, timeout=GRACE_SECONDS)
        for task in tasks:
            task.cancel()
        await asyncio.gather(self.watch, *tasks, return_exceptions=True)
        if self.client:
            await self.client.aclose()
        await asyncio.to_thread(self.thread.shutdown)

    async def _off_loop(self, work: Callable[..., T], *args: Any) -> T:
        return await off_loop(self.thread, work, *args)

    async def _watch(self) -> None:
        while True:
            self.woken.clear()
            try:
                pause = await self._start_what_is_due()
            except Exception as error:
                _report(error)
                pause = IDLE_SECONDS
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await self.woken.wait()

    async def _start_what_is_due(self) -> float:
        """Returns the seconds until more is."""
        if not settings.SITCH_DISCORD_URL:
            return IDLE_SECONDS
        if self.someone_came:
            self.someone_came = False
            await self._off_loop(nudges.forget_those_back)
        waits = await self._off_loop(turns.waits)
        if waits and self.client is None:
            self.client = await self._off_loop(api.new_client)
        for webhook_id, seconds in waits.items():
            if seconds <= 0 and webhook_id not in self.tasks:
                self.tasks[webhook_id] = asyncio.create_task(self._serve(webhook_id))
        return min([IDLE_SECONDS, *(seconds for seconds in waits.values() if seconds > 0)])

    async def _serve(self, webhook_id: int) -> None:
        try:
            while not self.watch.done() and (turn := await self._off_loop(turns.take, webhook_id)):
                await self._send(turn)
        except Exception as error:
            _report(error)
            await asyncio.sleep(RETRY_SECONDS)
        finally:
            del self.tasks[webhook_id]
            self.woken.set()

    async def _send(self, turn: turns.Turn) -> None:
        assert self.client
        try:
            answer = await api.send(self.client, turn.request)
        except asyncio.CancelledError:
            await self._off_loop(turns.release, turn.webhook)
            raise
        while True:
            # If this were lost, the message would go twice.
            try:
                return await asyncio.shield(self._off_loop(outcomes.record, turn, answer))
            except DatabaseError:
                await asyncio.sleep(RETRY_SECONDS)


def _report(error: Exception) -> None:
    if not isinstance(error, DatabaseError):
        log.error("Could not send to Discord", exc_info=error)
