"""The floor: bare ASGI and psycopg. It locks, updates, inserts, notifies, pushes, and no more."""

import argparse
import json
import os
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

import psycopg
import uvicorn
from psycopg_pool import AsyncConnectionPool
from uvicorn.supervisors import Multiprocess

from bench.rig.browser import LOOPBACK
from sitch.hosting.serving import UVICORN_OPTIONS, listen

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

SCHEMA = """
CREATE TABLE IF NOT EXISTS floor_table (id serial PRIMARY KEY, version int, value int);
CREATE TABLE IF NOT EXISTS floor_entry (id int, number int, value int, PRIMARY KEY (id, number));
"""


class Floor:
    def __init__(self) -> None:
        self.url = os.environ["DATABASE_URL"]
        self.pool = AsyncConnectionPool(self.url, min_size=2, max_size=8, open=False)
        self.rooms: dict[str, set[Send]] = defaultdict(set)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        await receive()
        if scope["type"] == "lifespan":
            await self._listen(send)
        elif scope["type"] == "websocket":
            await self._watch(scope["path"].split("/")[2], receive, send)
        elif scope["method"] == "POST":
            step = int(dict(parse_qsl(scope["query_string"]))[b"step"])
            version = await self._tap(int(scope["path"].split("/")[2]), step)
            await _answer(send, 204, (b"sitch-version", b"%d" % version))
        else:
            await _answer(send, 200, (b"content-length", b"0"))

    async def _tap(self, table: int, step: int) -> int:
        async with self.pool.connection() as database:
            locked = await database.execute(
                "SELECT version + 1, value + %s FROM floor_table WHERE id = %s FOR NO KEY UPDATE",
                [step, table],
            )
            [(version, value)] = await locked.fetchall()
            row = [version, value, table]
            await database.execute(
                "UPDATE floor_table SET version = %s, value = %s WHERE id = %s", row
            )
            await database.execute(
                "INSERT INTO floor_entry (number, value, id) VALUES (%s, %s, %s)", row
            )
            await database.execute("SELECT pg_notify('floor', %s)", [f"{table} {version} {value}"])
        return int(version)

    async def _watch(self, table: str, receive: Receive, send: Send) -> None:
        await send({"type": "websocket.accept"})
        await send(_frame("0", ""))
        self.rooms[table].add(send)
        await receive()
        self.rooms[table].remove(send)

    async def _listen(self, send: Send) -> None:
        await self.pool.open(wait=True)
        async with await psycopg.AsyncConnection.connect(self.url, autocommit=True) as listener:
            await listener.execute("LISTEN floor")
            await send({"type": "lifespan.startup.complete"})
            async for notice in listener.notifies():
                table, version, value = notice.payload.split()
                frame = _frame(version, value)
                for push in list(self.rooms[table]):
                    with suppress(OSError):
                        await push(frame)


def _frame(version: str, value: str) -> Message:
    clock = f'<div data-track="charge" data-value="{value}"></div>'
    text = json.dumps({"version": int(version), "panels": [clock]})
    return {"type": "websocket.send", "text": text}


async def _answer(send: Send, status: int, header: tuple[bytes, bytes]) -> None:
    await send({"type": "http.response.start", "status": status, "headers": [header]})
    await send({"type": "http.response.body"})


def main() -> None:
    parser = argparse.ArgumentParser()
    for flag in ("--port", "--workers"):
        parser.add_argument(flag, type=int, required=True)
    options = parser.parse_args()
    with psycopg.connect(os.environ["DATABASE_URL"]) as database:
        database.execute(SCHEMA)
    same: dict[str, Any] = {**UVICORN_OPTIONS, "app": "bench.rig.floor:Floor"}
    config = uvicorn.Config(**same, workers=options.workers)
    listener = listen(LOOPBACK, options.port)
    if options.workers == 1:
        uvicorn.Server(config).run([listener])
    else:
        Multiprocess(config, [listener]).run()


if __name__ == "__main__":
    main()
