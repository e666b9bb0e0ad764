"""People who draw on one map at once, each one's copy of it, and the reckoning of their strokes."""

import asyncio
import json
import logging
import secrets
from collections import Counter
from contextlib import suppress
from random import Random
from typing import Any
from urllib.parse import urlencode

from bench.chaos.ledger import Ledger, Route
from bench.chaos.screens import RETRY_SECONDS, Watching
from bench.rig.browser import PATIENCE, Refused
from bench.rig.campaigns import Campaign
from bench.rig.stage import Stage

_LAYER = "world_layer l WHERE l.campaign_id = %s AND NOT l.secret"
log = logging.getLogger(__name__)


def map_of(stage: Stage, campaign: Campaign) -> str:
    with stage.connect() as database:
        [(map_id,)] = database.execute(f"SELECT map FROM {_LAYER}", [campaign.id])
    return str(map_id)


def scribble(random: Random, length: int) -> str:
    """The points of a line that wanders from somewhere on the sheet."""
    start = random.randrange(1000, 11_000), random.randrange(1000, 7000)
    across, down = random.randint(-25, 25), random.randint(-25, 25)
    steps = [
        (across + random.randint(-15, 15), down + random.randint(-15, 15)) for _ in range(1, length)
    ]
    return " ".join(f"{x} {y}" for x, y in [start, *steps])


def stored(ledger: Ledger) -> list[tuple[str, int, str]]:
    """The key, flips and points of each stroke on the open layer."""
    query = f"SELECT key, flips, points FROM world_stroke, {_LAYER} AND layer_id = l.id"
    with ledger.stage.connect() as database:
        return database.execute(query, [ledger.campaign.id]).fetchall()


class Pen:
    def __init__(self, ledger: Ledger, route: Route, map_id: str) -> None:
        self.ledger, self.route, self.map_id = ledger, route, map_id
        # By key: what it has drawn, and how often it has erased each or brought it back.
        self.points: dict[str, str] = {}
        self.flips: Counter[str] = Counter()

    async def draw(self, points: str, copies: int = 1) -> None:
        key = secrets.token_hex(8)
        await self._send("draw", {"key": key, "size": "40", "points": points}, copies)
        self.points[key] = points

    async def flip(self, key: str, copies: int = 1) -> None:
        await self._send("flip-strokes", {"strokes": f"{key}:{self.flips[key]}"}, copies)
        self.flips[key] += 1

    async def _send(self, action: str, form: dict[str, str], copies: int) -> None:
        target, body, key = (
            f"{action}/?map_id={self.map_id}",
            urlencode(form),
            secrets.token_hex(12),
        )
        answers = await self.ledger.insist(self.route, lambda s: s.tap(target, body, key), copies)
        if refused := next((answer for answer in answers if answer.status != 204), None):
            raise Refused(f"A stroke was answered {refused.status}: {refused.body.decode()[:500]}")


class Drawing(Watching):
    """The open layer as `static/js/maps/drawing.js` keeps it. It asks only when told of a gap."""

    def __init__(self, ledger: Ledger, route: Route, page: str, map_id: str) -> None:
        self.ledger, self.route, self.page, self.map_id = ledger, route, page, map_id
        self.turn = 0
        self.strokes: dict[str, tuple[int, str]] = {}

    async def _listen(self) -> None:
        self.socket = await self.route().socket(self.page, later="map")
        async for text in self.socket:
            await self._hear(json.loads(text).get("signal", {}))

    async def _hear(self, news: dict[str, Any]) -> None:
        if news.get("since") == self.turn:
            self._take(news)
        elif news.get("gap") or news.get("turn", 0) > self.turn:
            path = f"maps/{self.map_id}/strokes/?open={self.turn}"
            [answer] = await self.ledger.insist(
                self.route, lambda s: s.request("GET", s.seat + path)
            )
            self._take(json.loads(answer.body)["layers"][0])

    def _take(self, news: dict[str, Any]) -> None:
        if not news["since"]:
            self.strokes.clear()
        for key, flips, _made, *look in news["strokes"]:
            # An erased one comes without its look.
            self.strokes[key] = flips, look[-3] if look else ""
        self.turn = news["turn"]

    async def agrees(self, seconds: float = PATIENCE) -> bool:
        """Whether it comes to show just the strokes that stand in the database."""
        wanted = {key: points for key, flips, points in stored(self.ledger) if flips % 2 == 0}
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while wanted != {k: p for k, (flips, p) in self.strokes.items() if flips % 2 == 0}:
                    if self._task.done():
                        self._task.result()
                    await asyncio.sleep(RETRY_SECONDS)
                return True
        log.warning("The map beside %s disagrees, at turn %d.", self.page, self.turn)
        return False


def reckon(pens: list[Pen], before: int) -> tuple[int, int]:
    """How many acknowledged strokes and erasings the map lacks, and how many happened again.

    `before` is how many strokes it had at the start.
    """
    rows = stored(pens[0].ledger)
    found = {key: (flips, points) for key, flips, points in rows}
    lost, doubled = 0, len(rows) - before
    for pen in pens:
        for key, points in pen.points.items():
            flips, kept = found.get(key, (0, ""))
            lost += (kept != points) + max(pen.flips[key] - flips, 0)
            doubled += max(flips - pen.flips[key], 0) - (key in found)
    return lost, doubled
