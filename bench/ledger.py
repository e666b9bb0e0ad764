"""Taps sent as `static/js/line/outbox.js` sends them, and the reckoning of what became of each."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from bench.browser import PATIENCE, UNREACHABLE, Browser
from bench.campaigns import Campaign
from bench.stage import Stage

Route = Callable[[], Browser]


class Ledger:
    def __init__(self, stage: Stage, campaign: Campaign) -> None:
        self.stage, self.campaign = stage, campaign
        self.first = max(self._journal(0)) + 1
        # For each tap's key, the journal entries that its answers named.
        self.answers: dict[str, set[int]] = {}
        # Why requests had to be sent again: a status, or 0 for no answer.
        self.retries: Counter[int] = Counter()

    async def send(self, route: Route, target: str, body: str = "", copies: int = 1) -> None:
        """Send a tap, or several copies at once, each until it is acknowledged."""
        key = secrets.token_hex(12)
        sending = (self._deliver(route, target, body, key) for _ in range(copies))
        self.answers[key] = set(await asyncio.gather(*sending))

    async def _deliver(self, route: Route, target: str, body: str, key: str) -> int:
        async with asyncio.timeout(PATIENCE):
            while True:
                status = 0
                with suppress(*UNREACHABLE), route() as browser:
                    answer = await browser.tap(target, body, key)
                    status = answer.status
                    if status < 500 and status != 429:
                        return answer.version
                self.retries[status] += 1
                await asyncio.sleep(0.1)

    def reckon(self) -> tuple[int, int]:
        """How many acknowledged taps the journal lacks, and how many happened again."""
        journal = self._journal(self.first)
        lost = sum(
            any(journal.get(number) != key for number in numbers)
            for key, numbers in self.answers.items()
        )
        return lost, len(journal) - len(self.answers.keys() & journal.values())

    def _journal(self, since: int) -> dict[int, str]:
        query = "SELECT number, key FROM campaign_entry WHERE campaign_id = %s AND number >= %s"
        with self.stage.connect() as database:
            return dict(database.execute(query, [self.campaign.id, since]).fetchall())
