"""The thread that hears Postgres's notices, of only those campaigns that this process serves.

A thread, since psycopg's async connections do not run on Windows' event loop.
"""

import selectors
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

import psycopg
from django.db import connection

from campaign.storage.store import EVERY_PROCESS, channel

RETRY_SECONDS = 0.5


class Listener:
    def __init__(self, heard: Callable[[str], object], began: Callable[[set[int]], object]) -> None:
        """`began` is told which campaigns it hears from now on. Both are called in the thread."""
        self._heard, self._began = heard, began
        # The thread takes these in order: whether each campaign is to be heard.
        self._wishes: SimpleQueue[tuple[int, bool]] = SimpleQueue()
        self._wanted = {EVERY_PROCESS}
        self._bell, self._bell_pull = socket.socketpair()
        self._bell_pull.setblocking(False)
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="listen", daemon=True)
        self._thread.start()

    def follow(self, campaign_id: int, wanted: bool = True) -> None:
        self._wishes.put((campaign_id, wanted))
        self._ring()

    def stop(self) -> None:
        self._stopping.set()
        self._ring()
        self._thread.join(2)
        self._bell.close()
        self._bell_pull.close()

    def _ring(self) -> None:
        with suppress(OSError):  # it is ringing already, or has stopped
            self._bell_pull.send(b".")

    def _run(self) -> None:
        while not self._stopping.is_set():
            own = {"application_name": "sitch-listen", "keepalives_idle": 20}
            try:
                params: dict[str, Any] = connection.get_connection_params() | own
                with psycopg.connect(**params, autocommit=True) as database:
                    self._listen(database)
            except psycopg.Error:
                self._stopping.wait(RETRY_SECONDS)

    def _listen(self, database: psycopg.Connection[Any]) -> None:
        followed: set[int] = set()
        with selectors.DefaultSelector() as selector:
            selector.register(database.fileno(), selectors.EVENT_READ)
            selector.register(self._bell, selectors.EVENT_READ)
            while not self._stopping.is_set():
                if not (followed and self._wishes.empty()):
                    followed = self._tune(database, followed)
                for notice in database.notifies(timeout=0):
                    self._heard(notice.payload)
                if any(key.fileobj is self._bell for key, _ in selector.select()):
                    self._bell.recv(4096)

    def _tune(self, database: psycopg.Connection[Any], followed: set[int]) -> set[int]:
        while not self._wishes.empty():
            campaign_id, wanted = self._wishes.get()
            (self._wanted.add if wanted else self._wanted.discard)(campaign_id)
        new = self._wanted - followed
        commands = [f"LISTEN {channel(each)}" for each in new]
        commands += [f"UNLISTEN {channel(each)}" for each in followed - self._wanted]
        if commands:
            database.execute("; ".join(commands), prepare=False)
        if new:
            self._began(new)
        return set(self._wanted)
