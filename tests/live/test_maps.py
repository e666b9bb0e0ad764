"""Strokes, finished or not, between two real server processes."""

import asyncio
import json
from contextlib import AsyncExitStack

from bench.rig.browser import PATIENCE


async def test_signals_cross_processes_and_reach_only_those_who_may_see(
    stage, servers, demo, seats
):
    with stage.connect() as database:
        query = "SELECT owner, 'pin-' || serial FROM world_pin WHERE campaign_id = %s ORDER BY x"
        pins = database.execute(query, [demo.id]).fetchall()
    # The Salt Choir, which is hidden, stands furthest east.
    (map_id, open_pin), secret_pin = pins[0], pins[-1][1]

    def sketch(key, **more):
        return {"map": map_id, "sketch": {"key": key, "size": 9, "points": "1 1"}, **more}

    async def tell(socket, *signals):
        for signal in signals:
            await socket.send(f"signal map {json.dumps(signal)}")
        # Its answer shows that they have been dealt with.
        await socket.send("0")
        while json.loads(await socket.recv()) != {"version": 0, "panels": []}:
            pass

    async def draw(key, secret=0):
        body = f"key={key}&size=9&points=1+1"
        assert (await seats["MC"].tap(f"draw/?map_id={map_id}&secret={secret}", body)).version

    async def heard(socket):
        found = []
        while "last" not in found:
            if signal := json.loads(await socket.recv()).get("signal"):
                found += [row[0] for row in signal.get("strokes", ())]
                found += [signal["sketch"]["key"]] if "sketch" in signal else []
                found += [signal["pin"]] if "pin" in signal else []
                found += [f"ping {ping['x']}" for ping in signal.get("pings", ())]
        return found[:-1]

    async with AsyncExitStack() as stack, asyncio.timeout(PATIENCE):

        async def opened(name, page, server):
            socket = await seats[name].through(servers[server].port).socket(page, later="map")
            while not json.loads(await socket.recv())["panels"]:
                pass
            return await stack.enter_async_context(socket)

        mc, gabi = await opened("MC", "dashboard", 0), await opened("Gabi", "character", 0)
        pages = {"MC": "dashboard", "Rook": "character", "Table screen": "screen"}
        far_mc, rook, tv = [await opened(name, page, 1) for name, page in pages.items()]

        drags = [{"pin": each, "x": 1, "y": 1} for each in (secret_pin, open_pin)]
        await tell(mc, sketch("open"), sketch("layer", secret=True), *drags)
        await tell(gabi, sketch("gabi"), sketch("forged", secret=True), drags[0], [], {"map": 1})
        await draw("drawn")
        await draw("onlayer", secret=1)
        await seats["MC"].tap(f"ping/?map_id={map_id}&x=1&y=1&secret=1")
        await seats["MC"].tap(f"show-map/?map_id={map_id}&shown=0")
        await tell(mc, sketch("hidden"), drags[1])
        await tell(gabi, sketch("unseen"))
        await draw("onhidden")
        await seats["MC"].tap(f"ping/?map_id={map_id}&x=2&y=1")
        await seats["MC"].tap(f"show-map/?map_id={map_id}&shown=1")
        await draw("last")

        assert await heard(rook) == await heard(tv) == ["open", open_pin, "gabi", "drawn"]
        assert await heard(far_mc) == [
            *("open", "layer", secret_pin, open_pin, "gabi", "drawn", "onlayer", "ping 1"),
            *("hidden", open_pin, "onhidden", "ping 2"),
        ]
