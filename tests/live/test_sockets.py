"""Who may open a socket, and for how long."""

import asyncio

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from bench.rig import campaigns
from bench.rig.browser import PATIENCE, Browser
from campaign.live.rooms import SEAT_LOST
from campaign.live.sockets import PAGES_PER_SEAT


async def opens(browser, page, origin=None):
    try:
        async with await browser.socket(page, origin) as socket:
            return "The Drowned Interstate" in await socket.recv()
    except InvalidStatus as refusal:
        assert refusal.response.status_code == 403
        return None


async def test_only_our_own_pages_may_open_a_socket(servers, seats):
    mc = seats["MC"]
    assert await opens(mc, "dashboard")
    other_port = f"http://127.0.0.1:{servers[1].port}"
    for origin in ("", "null", "https://example.com", other_port, f"{mc.origin}.example.com"):
        assert await opens(mc, "dashboard", origin) is None, origin


async def test_a_socket_refuses_whoever_does_not_hold_its_seat(stage, seats):
    mc = seats["MC"]
    other_mc = await Browser(mc.port).take_seat(campaigns.copies(stage)[0].tokens["MC"])
    altered = mc.through(mc.port)
    altered.cookies = {name: value + "x" for name, value in mc.cookies.items()}
    for outsider in (Browser(mc.port), other_mc, altered, seats["Gabi"]):
        outsider.seat = mc.seat
        for page in ("dashboard", "character"):
            assert await opens(outsider, page) is None


async def test_a_socket_refuses_another_roles_page_and_a_panel_that_is_no_page(seats):
    for name, page in [
        ("Gabi", "dashboard"),
        ("Gabi", "threats"),
        ("Table screen", "dashboard"),
        ("Table screen", "character"),
        ("MC", "log"),
        ("MC", ""),
    ]:
        assert await opens(seats[name], page) is None, (name, page)
    assert await opens(seats["Table screen"], "screen")


async def test_a_seat_may_have_only_so_many_pages_open(seats):
    screen = seats["Table screen"]
    sockets = [await screen.socket("screen") for _ in range(PAGES_PER_SEAT)]
    assert await opens(screen, "screen") is None
    assert await opens(seats["MC"], "dashboard")
    await asyncio.gather(*(socket.close() for socket in sockets))


@pytest.mark.parametrize("action", ["revoke-seat", "replace-link"])
async def test_signing_a_seat_out_closes_its_sockets_in_every_process(servers, seats, action):
    gabis = [seats["Gabi"].through(server.port) for server in servers]
    sockets = [await gabi.socket("character") for gabi in gabis]
    async with await seats["Rook"].socket("character") as rook, asyncio.timeout(PATIENCE):
        await seats["MC"].tap(f"{action}/?seat=seat-2")
        await seats["MC"].tap("dice/", "formula=3d6%2B41")
        for gabi, socket in zip(gabis, sockets, strict=True):
            with pytest.raises(ConnectionClosed) as closed:
                while True:
                    assert "3d6+41" not in await socket.recv()
            assert closed.value.rcvd.code == SEAT_LOST
            assert await opens(gabi, "character") is None
        while "3d6+41" not in await rook.recv():
            pass
