"""A full map against a light one: opening it in Chromium, a new stroke, and taps at its table."""

import asyncio
import secrets
from argparse import Namespace
from contextlib import AsyncExitStack
from functools import partial
from random import Random
from statistics import median
from time import time
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from bench.chaos import strokes
from bench.latency import in_turns
from bench.phone import opened_phone
from bench.report import Report
from bench.rig.browser import PATIENCE, Browser
from bench.rig.stage import Stage
from bench.rig.tables import Table, at_sitch

if TYPE_CHECKING:
    from playwright.async_api import Page

FEW = 500
POINTS = 40
OPENINGS = 7
# So that the lighter map stays light.
MOST_NEW_STROKES = 50
# Each resolves once the frame after a map's event is painted. Reading a pixel makes Chromium
# finish any painting that it has put off.
_PAINTED = """(name) => new Promise((resolve) => {
  const painted = () => {
    new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
      .drawImage(document.querySelector(".map-frame canvas"), 0, 0);
    resolve(performance.timeOrigin + performance.now());
  };
  const afterAFrame = (then) => requestAnimationFrame(() => setTimeout(then));
  const placed = () => afterAFrame(document.querySelector("[data-placed]") ? painted : placed);
  document.addEventListener(`sitch:${name}`, () => setTimeout(placed), { once: true });
})"""


class Easel:
    """Gabi draws at a table, and Rook watches on a phone."""

    def __init__(self, table: Table, map_id: str, rook: Browser, page: "Page") -> None:
        self.table, self.map_id, self.rook, self.page = table, map_id, rook, page
        self.random = Random(1)

    async def open(self) -> float:
        """From the tap on "Map", on a page just loaded, until every stroke is painted."""
        await self.page.goto(f"{self.rook.origin}{self.rook.seat}?tab=world&part=people")
        await self.page.get_by_text("live", exact=True).wait_for()
        await self._await("caught-up")
        link = self.page.get_by_role("link", name="Map", exact=True)
        started = await link.evaluate(
            "(link) => [performance.timeOrigin + performance.now(), link.click()][0]"
        )
        return await self._painted_at() - float(started)

    async def draw(self) -> float:
        """From her lifting her pen until it is painted on his phone."""
        await self._await("stroke")
        points = strokes.scribble(self.random, POINTS)
        body = urlencode({"key": secrets.token_hex(8), "size": 40, "points": points})
        started = time() * 1000
        assert (await self.table.gabi.tap(f"draw/?map_id={self.map_id}", body)).version
        return await self._painted_at() - started

    async def _await(self, event: str) -> None:
        await self.page.evaluate(f"(name) => void (window.painted = ({_PAINTED})(name))", event)

    async def _painted_at(self) -> float:
        return float(await asyncio.wait_for(self.page.evaluate("window.painted"), PATIENCE))


def _fill(stage: Stage, table: Table, count: int) -> None:
    """Give its map just this many strokes."""
    random, layers = Random(count), "SELECT id FROM world_layer WHERE campaign_id = %s"
    with stage.connect() as database:
        database.execute(
            f"DELETE FROM world_stroke WHERE layer_id IN ({layers})", [table.campaign.id]
        )
        [(layer,)] = database.execute(f"{layers} AND NOT secret", [table.campaign.id])
        lines = [strokes.scribble(random, POINTS) for _ in range(count)]
        database.execute(
            "INSERT INTO world_stroke"
            " (layer_id, key, seat, made, turn, flips, shape, ink, size, points, pressures, text)"
            " SELECT %s, 'k' || n, '', n, n, 0, 'line', 'black', 40, points, '', ''"
            " FROM unnest(%s::text[]) WITH ORDINALITY AS line (points, n)",
            [layer, lines],
        )
        database.execute(
            "UPDATE world_layer SET standing = %s, weight = %s WHERE id = %s",
            [count, sum(map(len, lines)), layer],
        )
        database.execute("ANALYZE world_stroke")


async def maps(stage: Stage, options: Namespace, report: Report) -> None:
    """a map of 5,000 strokes against one of 500, and taps at its table against one with none"""
    counts = FEW, options.strokes
    async with (
        stage.sitch(options.workers) as sitch,
        at_sitch(sitch, 3) as [bare, light, full],
    ):
        for table, count in zip((bare, light, full), (0, *counts), strict=True):
            _fill(stage, table, count)
        async with AsyncExitStack() as stack:
            easels = []
            for table in (light, full):
                rook = await Browser(sitch.port).take_seat(table.campaign.tokens["Rook"])
                page = await stack.enter_async_context(opened_phone(rook))
                easels.append(Easel(table, strokes.map_of(stage, table.campaign), rook, page))
            # The first opening also fetches the scripts.
            rounds = [[await easel.open() for easel in easels] for _ in range(1 + OPENINGS)]
            openings = [list(times) for times in zip(*rounds[1:], strict=True)]
            for easel, count in zip(easels, counts, strict=True):
                await easel.page.get_by_label(f"Drawing of {count:,} strokes").wait_for()
            samples = min(options.samples, MOST_NEW_STROKES)
            drawn = await in_turns(samples, options.seconds / 2, *(each.draw for each in easels))
        taps = await in_turns(options.samples, options.seconds / 2, bare.tap, full.tap)

    compare = partial(_compare, report)
    compare("open", "Opening", counts, openings, 1.5, counts[1] / counts[0])
    compare("stroke", "A new stroke", counts, drawn, 1.5)
    # "No slower", with room for noise.
    compare("tap", "A tap", (0, counts[1]), taps, 1.1)


def _compare(
    report: Report,
    key: str,
    label: str,
    counts: tuple[int, int],
    times: list[list[float]],
    goal: float,
    as_many: float = 1,
) -> None:
    for size, count, taken in zip(("light", "full"), counts, times, strict=True):
        report.times(f"maps_{key}_{size}", f"{label}, {count:,} strokes", taken)
    ratio = median(times[1]) / median(times[0]) / as_many
    what = "p50" if as_many == 1 else "p50 per stroke"
    report.target(f"maps_{key}_ratio", f"{what}, full against light", ratio, goal, "×")
