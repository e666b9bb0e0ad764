"""Taps sent as `static/js/line/outbox.js` sends them, and the reckoning of what became of each."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Literal
from urllib.parse import urlencode

from bench.rig.browser import PATIENCE, UNREACHABLE, Answer, Browser
from bench.rig.campaigns import Campaign
from bench.rig.stage import Stage

Route = Callable[[], Browser]
Request = Callable[[Browser], Awaitable[Answer]]


class Ledger:
    def __init__(self, stage: Stage, campaign: Campaign) -> None:
        self.stage, self.campaign = stage, campaign
        self.first = max(self._journal("key", 0)) + 1
        # For each tap's key, the journal entries that its answers named.
        self.answers: dict[str, set[int]] = {}
        # The words of those taps that were talk.
        self.said: dict[str, str] = {}
        # Why requests had to be sent again: a status, or 0 for no answer.
        self.retries: Counter[int] = Counter()

    async def send(self, route: Route, target: str, body: str = "", copies: int = 1) -> str:
        """Send a tap, and return its key."""
        key = secrets.token_hex(12)
        answers = await self.insist(route, lambda seat: seat.tap(target, body, key), copies)
        self.answers[key] = {answer.version for answer in answers}
        return key

    async def say(self, route: Route, words: str, copies: int = 1) -> None:
        self.said[await self.send(route, "say/", urlencode({"line": words}), copies)] = words

    async def insist(self, route: Route, request: Request, copies: int = 1) -> list[Answer]:
        """Make a request, or several copies at once, each until it is acknowledged."""
        return await asyncio.gather(*(self._deliver(route, request) for _ in range(copies)))

    async def _deliver(self, route: Route, request: Request) -> Answer:
        async with asyncio.timeout(PATIENCE):
            while True:
                status = 0
                with suppress(*UNREACHABLE), route() as browser:
                    answer = await request(browser)
                    status = answer.status
                    if status < 500 and status != 429:
                        return answer
                self.retries[status] += 1
                await asyncio.sleep(0.1)

    def reckon(self) -> tuple[int, int]:
        """How many acknowledged taps the journal lacks, and how many happened again."""
        journal, titles = self._journal("key", self.first), self._journal("title", self.first)
        lost = sum(
            any(journal.get(number) != key for number in numbers)
            # Words that were stored in part are lost too.
            or (key in self.said and any(titles[number] != self.said[key] for number in numbers))
            for key, numbers in self.answers.items()
        )
        return lost, len(journal) - len(self.answers.keys() & journal.values())

    def _journal(self, column: Literal["key", "title"], since: int) -> dict[int, str]:
        # Edits of a shared text have no key, and share entries: writers.py reckons those.
        query = (
            f"SELECT number, {column} FROM campaign_entry"
            " WHERE campaign_id = %s AND number >= %s AND action <> 'edit-text'"
        )
        with self.stage.connect() as database:
            return dict(database.execute(query, [self.campaign.id, since]).fetchall())
