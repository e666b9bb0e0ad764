"""Each fault is really caused. A `Screen` never asks to catch up: the server must see to that."""

import asyncio
import json
import re
from contextlib import contextmanager
from functools import partial

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from bench.chaos.ledger import Ledger
from bench.chaos.screens import Screen
from bench.rig.browser import PATIENCE
from campaign.drawing import panels
from campaign.live.rooms import BACKLOG, FELL_BEHIND, Watcher
from rules.engine.core.questions import TEXT_LIMIT

LISTENERS = "FROM pg_stat_activity WHERE application_name = 'sitch-listen'"


@pytest.mark.parametrize("victim", ["the app", "Postgres"])
async def test_kill_9_in_mid_play_loses_no_acknowledged_tap_and_pages_recover(
    stage, servers, demo, seats, victim
):
    ledger, port = Ledger(stage, demo), servers[0].port
    recovered = asyncio.Event()

    async def play(seat):
        while not recovered.is_set():
            await ledger.send(partial(seat.through, port), "dice/", "formula=2d6")
        await ledger.send(partial(seat.through, port), "dice/", "formula=3d6%2B41")

    async with Screen(lambda: seats["MC"], "dashboard") as dashboard:
        async with asyncio.TaskGroup() as players:
            for name in ("Gabi", "Rook", "Marlow"):
                players.create_task(play(seats[name]))
            await dashboard.until(lambda: len(ledger.answers) >= 10)
            if victim == "Postgres":
                await stage.crash_postgres()
            else:
                servers[0].kill()
                await servers[0].start_again()
            recovered.set()
        assert ledger.reckon() == (0, 0)
        assert await dashboard.agrees()
        assert "3d6+41" in dashboard.html


async def test_the_reckoning_notices_a_lost_tap_and_a_doubled_one(stage, demo, seats):
    ledger = Ledger(stage, demo)
    await ledger.send(lambda: seats["Gabi"], "dice/", "formula=2d6")
    await seats["Gabi"].tap("dice/", "formula=2d6")
    assert ledger.reckon() == (0, 1)
    with stage.connect() as database:
        database.execute("DELETE FROM campaign_entry WHERE key = %s", list(ledger.answers))
    assert ledger.reckon() == (1, 1)


async def test_talk_that_is_cut_midway_is_said_once_and_whole(stage, demo, seats):
    ledger, cuts = Ledger(stage, demo), iter([0.5, 1, None])

    def bad_line():
        seats["Gabi"].cut_at = next(cuts)
        return seats["Gabi"]

    await ledger.say(bad_line, "Meet me at the levee at dawn.")
    assert (ledger.retries[0], ledger.reckon()) == (2, (0, 0))
    with stage.connect() as database:
        database.execute("UPDATE campaign_entry SET title = 'Meet' WHERE key = %s", [*ledger.said])
    assert ledger.reckon() == (1, 0)


@contextmanager
def deafened(stage):
    """Ends every LISTEN connection, and lets none come back until the block is over."""
    with psycopg.connect(stage.url, dbname="template1", autocommit=True) as admin:
        admin.execute("ALTER DATABASE postgres ALLOW_CONNECTIONS false")
        try:
            assert admin.execute(f"SELECT pg_terminate_backend(pid, 5000) {LISTENERS}").rowcount
            yield
            assert not admin.execute(f"SELECT {LISTENERS}").rowcount
        finally:
            admin.execute("ALTER DATABASE postgres ALLOW_CONNECTIONS true")


async def test_a_lost_listen_connection_comes_back_and_tells_what_was_missed(stage, seats):
    async with Screen(lambda: seats["MC"], "dashboard") as dashboard:
        await seats["Gabi"].tap("dice/", "formula=3d6%2B40")
        await dashboard.until(lambda: "3d6+40" in dashboard.html)
        with deafened(stage):
            await seats["Gabi"].tap("dice/", "formula=3d6%2B41")
            assert not await dashboard.agrees(seconds=0.3)
        await dashboard.until(lambda: "3d6+41" in dashboard.html)
        await seats["Gabi"].tap("dice/", "formula=3d6%2B42")
        await dashboard.until(lambda: "3d6+42" in dashboard.html)
        assert dashboard.connections == 1


async def test_a_client_that_stops_reading_is_cut_off_and_nothing_more_is_kept_for_it(demo, seats):
    async def write_to_gabi():
        # Each "<" is four bytes of HTML, so the system's own buffers soon fill.
        text = f"to={demo.characters['Gabi']}&text={'%3C' * TEXT_LIMIT}"
        return (await seats["MC"].tap("message/", text)).version

    async with Screen(lambda: seats["Rook"], "character") as rook:
        stalled = await seats["Gabi"].socket("character")
        await stalled.recv()
        stalled.transport.pause_reading()
        await rook.until(lambda: is_here("Gabi", rook))
        for _ in range(300):
            last = await write_to_gabi()
            if not is_here("Gabi", rook):
                break
        assert not is_here("Gabi", rook)

        stalled.transport.resume_reading()
        versions = []
        with pytest.raises(ConnectionClosed):
            async with asyncio.timeout(PATIENCE):
                while True:
                    versions.append(json.loads(await stalled.recv())["version"])
        assert max(versions) < last
        assert rook.connections == 1

    async with Screen(lambda: seats["Gabi"], "character") as again:
        assert again.version == last


@pytest.mark.parametrize("size", [100, BACKLOG // 3, BACKLOG * 3])
async def test_no_more_than_the_backlog_and_one_frame_waits_for_a_page(size):
    watcher, frame = Watcher(1, "slug", 1, "", panels.Page("screen")), "x" * size
    enough = 2 * BACKLOG // size + 2
    for _ in range(enough):
        watcher.send(frame)
        assert await watcher.next_frame() == frame
    for _ in range(enough):
        watcher.send(frame)
    assert watcher.closed.result() == FELL_BEHIND
    assert watcher.frames.qsize() * size <= BACKLOG + size


async def test_two_processes_serve_one_table_and_agree_on_who_is_there(servers, seats):
    far = seats["Gabi"].through(servers[1].port)
    async with Screen(lambda: seats["MC"], "dashboard") as dashboard:
        assert not is_here("Gabi", dashboard)
        async with Screen(lambda: far, "character") as sheet:
            await dashboard.until(lambda: is_here("Gabi", dashboard))
            async with Screen(lambda: seats["Rook"], "character"):
                await sheet.until(lambda: is_here("Rook", sheet))
            await sheet.until(lambda: not is_here("Rook", sheet))

            with far:
                await far.tap("dice/", "formula=3d6%2B41")
            await seats["MC"].tap("dice/", "formula=3d6%2B42")
            await dashboard.until(lambda: "3d6+41" in dashboard.html)
            await sheet.until(lambda: "3d6+42" in sheet.html)
        await dashboard.until(lambda: not is_here("Gabi", dashboard))
        assert await dashboard.agrees()


def is_here(name, screen):
    return re.search(rf"<h2>{name}</h2>.*?who is (here|away)", screen.html, re.DOTALL)[1] == "here"
