"""A table with six pages open, and the time that a tap takes to reach them."""

import asyncio
import re
import zlib
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from time import perf_counter
from typing import TypeVar

from websockets.asyncio.client import ClientConnection

from bench.rig import campaigns
from bench.rig.browser import PATIENCE, UNREACHABLE, Browser
from bench.rig.campaigns import Campaign
from bench.rig.stage import Server, Stage

T = TypeVar("T")

# An update that has not arrived by now counts as missed.
MISSED_AFTER = 10
# Gabi's charge goes back and forth between these.
LOW, HIGH = 1, 2
_VERSION = re.compile(rb'"version": ?(\d+)')


class Table:
    """Gabi taps. The first socket is hers, and the clock runs until the other five have heard."""

    def __init__(self, gabi: Browser, campaign: Campaign, sockets: list[ClientConnection]) -> None:
        self.gabi, self.campaign, self.sockets = gabi, campaign, sockets
        self.charge = LOW
        self.turn = asyncio.Lock()
        self.version = self.frame_bytes = 0
        self._heard: list[asyncio.Queue[tuple[float, bytes]]] = [asyncio.Queue() for _ in sockets]
        self._ears = [asyncio.create_task(self._hear(n)) for n in range(len(sockets))]

    async def _hear(self, n: int) -> None:
        with suppress(*UNREACHABLE):
            while True:
                frame = await self.sockets[n].recv(decode=False)
                self._heard[n].put_nowait((perf_counter(), frame))

    async def tap(self, due: float | None = None) -> float:
        """Mark or erase her charge. Returns milliseconds, counted from `due` if that is given."""
        async with self.turn:
            step = 1 if self.charge == LOW else -1
            target = f"mark/?holder={self.campaign.suit}&track=charge&step={step}"
            return await self._timed(target, "", step, due)

    async def roll(self) -> float:
        """Force an entrance, with dice that make it mark charge."""
        if self.charge == HIGH:
            await self.tap()
        target = f"roll/?character={self.campaign.characters['Gabi']}&move=force-an-entrance"
        return await self._timed(target, "dice=3+4", 1, None)

    async def tap_and_undo(self) -> float:
        taken = await self.tap()
        step = -1 if self.charge == HIGH else 1
        return taken + await self._timed(f"undo/?entry={self.version}", "", step, None)

    async def _timed(self, target: str, body: str, step: int, due: float | None) -> float:
        started = due or perf_counter()
        async with asyncio.timeout(PATIENCE):
            self.version = version = (await self.gabi.tap(target, body)).version
        self.charge += step
        self.frame_bytes = 0
        async with asyncio.timeout(MISSED_AFTER):
            _, *others = [await self._arrival(heard, version) for heard in self._heard]
        return (max(others) - started) * 1000

    async def _arrival(self, heard: asyncio.Queue[tuple[float, bytes]], version: int) -> float:
        shown = re.compile(rb'data-track=\\"charge\\"[^>]*data-value=\\"%d\\"' % self.charge)
        while True:
            when, frame = await heard.get()
            found = _VERSION.search(frame)
            if found and int(found[1]) >= version and shown.search(frame):
                self.frame_bytes += len(frame)
                return when

    def close(self) -> None:
        self.gabi.hang_up()
        for ear, socket in zip(self._ears, self.sockets, strict=True):
            ear.cancel()
            socket.transport.abort()


Tables = AbstractAsyncContextManager[list[Table]]


def pages_of(campaign: Campaign) -> list[tuple[str, str]]:
    """Who has which page open. The sixth is the MC's second tab, on Gabi's sheet."""
    return [
        *((name, "character") for name in ("Gabi", "Rook", "Marlow")),
        ("MC", "dashboard"),
        ("Table screen", "screen"),
        ("MC", f"character:{campaign.characters['Gabi']}"),
    ]


async def seated(port: int, campaign: Campaign) -> dict[str, Browser]:
    return {name: await Browser(port).take_seat(token) for name, token in campaign.tokens.items()}


def at_sitch(server: Server, count: int = 1, entries: int = 0) -> Tables:
    return routed([server], count, entries)


def routed(servers: list[Server], count: int, entries: int = 0) -> Tables:
    """Each table on the one process that a hash of its key picks, as a proxy would put it."""

    async def sit(campaign: Campaign) -> Table:
        server = servers[zlib.crc32(campaign.route.encode()) % len(servers)]
        return await _opened(await seated(server.port, campaign), campaign)

    return _each(sit, campaigns.copies(servers[0].stage, count, entries=entries))


def at_grown(server: Server, size: str, entries: int) -> Tables:
    """One table, at one of the sizes in `crowding`."""

    async def sit(campaign: Campaign) -> Table:
        await asyncio.to_thread(server.stage.run, "bench.rig.crowding", str(campaign.id), size)
        with server.stage.connect() as database:
            database.execute("ANALYZE")
        return await _opened(await seated(server.port, campaign), campaign)

    return _each(sit, campaigns.copies(server.stage, entries=entries))


def at_floor(server: Server, like: list[Table]) -> Tables:
    return floor_tables(server.port, floor_rows(server.stage, len(like)), like[0].campaign)


def floor_rows(stage: Stage, count: int) -> list[int]:
    with stage.connect() as database:
        made = database.execute(
            "INSERT INTO floor_table (version, value)"
            " SELECT 0, %s FROM generate_series(1, %s::int) RETURNING id",
            [LOW, count],
        )
        return [pk for (pk,) in made]


def floor_tables(port: int, rows: list[int], like: Campaign) -> Tables:
    async def sit(pk: int) -> Table:
        return await _opened(dict.fromkeys(like.tokens, Browser(port, f"/at/{pk}/")), like)

    return _each(sit, rows)


async def _opened(seats: dict[str, Browser], campaign: Campaign) -> Table:
    sockets = await asyncio.gather(*(seats[name].socket(page) for name, page in pages_of(campaign)))
    for socket in sockets:
        await socket.recv(decode=False)  # the whole page
    table = Table(seats["Gabi"], campaign, sockets)
    # Opens her connection, and clears away the frames that told of each arrival.
    await table.tap()
    return table


@asynccontextmanager
async def _each(
    sit: Callable[[T], Awaitable[Table]], places: Sequence[T]
) -> AsyncIterator[list[Table]]:
    tables: list[Table] = []
    try:
        for start in range(0, len(places), 4):
            tables += await asyncio.gather(*map(sit, places[start : start + 4]))
        yield tables
    finally:
        for table in tables:
            table.close()
