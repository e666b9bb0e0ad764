"""Six clients play through two processes, while requests, sockets and processes go wrong."""

import asyncio
import random
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import AsyncExitStack
from functools import partial
from itertools import cycle

from bench import campaigns
from bench.browser import Browser
from bench.campaigns import Campaign
from bench.ledger import Ledger
from bench.report import Report
from bench.screens import Screen
from bench.stage import Server, Stage
from bench.tables import pages_of, seated

# A new socket is drawn afresh, which hides any frame that the old one lost. So play stops to
# compare screens after every round, and only half of the rounds have a process killed.
ROUND = 250
DUPLICATED, DROPPED = 0.1, 0.005
SETTLING_SECONDS = 10
# Each client keeps its own steps within the reach, so the counter never meets 0 or its limit.
BARTER, REACH = 500, 100


class Play:
    def __init__(self, ledger: Ledger, servers: list[Server], seed: int) -> None:
        self.ledger, self.servers = ledger, servers
        self.random = random.Random(seed)
        self.screens: list[Screen] = []
        self.barter: Counter[str] = Counter()
        self.faults: Counter[str] = Counter()

    def route(self, seat: Browser) -> Browser:
        return seat.through(self.random.choice(self.servers).port)

    def taps(self, character: str) -> Iterator[tuple[str, str]]:
        """Each of these always changes something, so each is owed one journal entry."""
        net = 0
        while True:
            step = self.random.choice([s for s in (-1, 1, 1) if abs(net + s) <= REACH])
            net += step
            self.barter[character] += step
            yield f"mark/?holder={character}&track=barter&step={step}", ""
            yield self.random.choice(
                [
                    ("dice/", "formula=2d6"),
                    ("dice/", "formula=d20&secret=yes"),
                    (f"roll/?character={character}&move=stat:hot", ""),
                ]
            )

    async def client(
        self, seat: Browser, taps: Iterator[tuple[str, str]], goal: Iterator[int]
    ) -> None:
        for _ in goal:
            duplicated = self.random.random() < DUPLICATED
            self.faults["duplicated requests"] += duplicated
            await self.ledger.send(partial(self.route, seat), *next(taps), copies=1 + duplicated)
            if self.random.random() < DROPPED:
                self.random.choice(self.screens).drop()
                self.faults["dropped sockets"] += 1

    async def kill(self, victim: Server | Stage, within: int) -> None:
        moment = len(self.ledger.answers) + self.random.randrange(within)
        while len(self.ledger.answers) < moment:
            await asyncio.sleep(0.01)
        if isinstance(victim, Stage):
            self.faults["kills of Postgres"] += 1
            await victim.crash_postgres()
        else:
            self.faults["kills of an app process"] += 1
            victim.kill()
            await victim.start_again()


async def chaos(stage: Stage, options: Namespace, report: Report) -> None:
    """actions from six clients through two processes, with duplicates, drops and kills"""
    async with stage.sitch() as one, stage.sitch() as two, AsyncExitStack() as stack:
        [campaign] = campaigns.copies(stage)
        seats = await seated(one.port, campaign)
        for character in campaign.characters.values():
            with seats["MC"] as mc:
                await mc.tap(f"mark/?holder={character}&track=barter&to={BARTER}")
        play = Play(Ledger(stage, campaign), [one, two], options.seed)
        # The table screen only watches, so Gabi's second device is the sixth to act.
        pages = [*pages_of(campaign), ("Gabi", "character")]
        for name, page in pages:
            screen = Screen(partial(play.route, seats[name]), page)
            play.screens.append(await stack.enter_async_context(screen))
        clients = [
            (seats[name], play.taps(campaign.characters.get(name) or campaign.characters["Gabi"]))
            for name, _ in pages
            if name != "Table screen"
        ]
        victims: Iterator[Server | Stage | None] = cycle([one, stage, None, two, None, None])
        compared = []
        for done in range(0, options.actions, ROUND):
            count = min(ROUND, options.actions - done)
            goal = iter(range(count))
            async with asyncio.TaskGroup() as tasks:
                if victim := next(victims):
                    tasks.create_task(play.kill(victim, count))
                for seat, taps in clients:
                    tasks.create_task(play.client(seat, taps, goal))
            compared += await asyncio.gather(*(s.agrees(SETTLING_SECONDS) for s in play.screens))
    _reckon(play, campaign, compared, report)


def _reckon(play: Play, campaign: Campaign, compared: list[bool], report: Report) -> None:
    ledger = play.ledger
    with ledger.stage.connect() as database:
        counters = database.execute(
            "SELECT 'character-' || serial, (tracks -> 'barter')::int FROM sheets_character"
            " WHERE campaign_id = %s",
            [campaign.id],
        ).fetchall()
    lost, doubled = ledger.reckon()
    counts = {"actions": len(ledger.answers), **play.faults}
    counts |= {"requests sent again": ledger.retries.total(), "answers of 500": ledger.retries[500]}
    for name, count in {**counts, "screens compared": len(compared)}.items():
        report.figure(f"chaos_{name.lower().replace(' ', '_')}", name[0].upper() + name[1:], count)
    wrong = sum(value != BARTER + play.barter[character] for character, value in counters)
    report.promise("chaos_lost", "Lost", lost)
    report.promise("chaos_doubled", "Doubled", doubled)
    report.promise("chaos_wrong_counters", "Counters that are not the sum of the taps", wrong)
    report.promise("chaos_disagree", "Screens that disagree", compared.count(False))
