"""Six clients play through two processes, while requests, sockets and processes go wrong."""

import asyncio
import random
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from itertools import cycle

from bench.chaos import strokes, writers
from bench.chaos.ledger import Ledger, Route
from bench.chaos.screens import Screen
from bench.chaos.strokes import Drawing, Pen
from bench.chaos.writers import Writer
from bench.report import Report
from bench.rig import campaigns
from bench.rig.browser import Browser
from bench.rig.stage import Server, Stage
from bench.rig.tables import pages_of, seated

# A new socket is drawn afresh, which hides any frame that the old one lost. So play stops to
# compare screens after every round, and only half of the rounds have a process killed.
ROUND = 250
DUPLICATED, CUT, DROPPED = 0.1, 0.1, 0.005
WORDS_KEPT = 40
# The longest strokes are too long for a signal, so pages have to ask for them.
STROKE_LENGTHS = (1, 20, 40, 80, 1000)
ERASED = 0.3
SETTLING_SECONDS = 10
# Each client keeps its own steps within the reach, so the counter never meets 0 or its limit.
BARTER, REACH = 500, 100


@dataclass
class Client:
    route: Route
    taps: Iterator[tuple[str, str]]
    writer: Writer
    pen: Pen


class Play:
    def __init__(self, ledger: Ledger, servers: list[Server], seed: int) -> None:
        self.ledger, self.servers = ledger, servers
        self.random = random.Random(seed)
        self.screens: list[Screen | Drawing] = []
        self.map_id = strokes.map_of(ledger.stage, ledger.campaign)
        self.strokes_before = len(strokes.stored(ledger))
        self.barter: Counter[str] = Counter()
        self.faults: Counter[str] = Counter()
        self.acts = {
            "taps": self.tap,
            "lines said": self.talk,
            "edits": self.edit,
            "strokes": self.draw,
        }
        self.done: Counter[str] = Counter()

    def route(self, seat: Browser) -> Browser:
        return seat.through(self.random.choice(self.servers).port)

    def bad_line(self, seat: Browser) -> Browser:
        browser = self.route(seat)
        if self.random.random() < CUT:
            browser.cut_at = self.random.choice([self.random.random(), 1])
            self.faults["cut requests"] += 1
        return browser

    async def sit(self, seat: Browser, character: str) -> Client:
        route = partial(self.bad_line, seat)
        writer = Writer(self.ledger, route)
        await writer.sync()
        return Client(route, self.taps(character), writer, Pen(self.ledger, route, self.map_id))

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

    async def client(self, client: Client, goal: Iterator[int]) -> None:
        for _ in goal:
            duplicated = self.random.random() < DUPLICATED
            self.faults["duplicated requests"] += duplicated
            [(name, act)] = self.random.choices(list(self.acts.items()), weights=[3, 1, 1, 1])
            await act(client, 1 + duplicated)
            self.done[name] += 1
            if self.random.random() < DROPPED:
                self.random.choice(self.screens).drop()
                self.faults["dropped sockets"] += 1

    async def tap(self, client: Client, copies: int) -> None:
        await self.ledger.send(client.route, *next(client.taps), copies=copies)

    async def talk(self, client: Client, copies: int) -> None:
        words = f"Line {self.random.getrandbits(32)}, said to its very end."
        await self.ledger.say(client.route, words, copies)

    async def edit(self, client: Client, copies: int) -> None:
        writer = client.writer
        # The more that it has written, the likelier a cut, so the text stays within its limit.
        if self.random.randrange(WORDS_KEPT) < len(writer.kept):
            await writer.take_out(self.random.choice(writer.kept), copies)
        else:
            await writer.type(copies)

    async def draw(self, client: Client, copies: int) -> None:
        pen = client.pen
        if pen.points and self.random.random() < ERASED:
            await pen.flip(self.random.choice(list(pen.points)[-5:]), copies)
        else:
            await pen.draw(
                strokes.scribble(self.random, self.random.choice(STROKE_LENGTHS)), copies
            )

    async def kill(self, victim: Server | Stage, within: int) -> None:
        moment = self.done.total() + self.random.randrange(within)
        while self.done.total() < moment:
            await asyncio.sleep(0.01)
        if isinstance(victim, Stage):
            self.faults["kills of Postgres"] += 1
            await victim.crash_postgres()
        else:
            self.faults["kills of an app process"] += 1
            victim.kill()
            await victim.start_again()


async def chaos(stage: Stage, options: Namespace, report: Report) -> None:
    """taps, talk, edits and strokes through two processes, with duplicates, cuts and kills"""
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
            route = partial(play.route, seats[name])
            screen, drawing = Screen(route, page), Drawing(play.ledger, route, page, play.map_id)
            play.screens.append(await stack.enter_async_context(screen))
            play.screens.append(await stack.enter_async_context(drawing))
        clients = [
            await play.sit(seats[name], campaign.characters.get(name, campaign.characters["Gabi"]))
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
                for client in clients:
                    tasks.create_task(play.client(client, goal))
            compared += await asyncio.gather(*(s.agrees(SETTLING_SECONDS) for s in play.screens))
            compared += [await client.writer.agrees() for client in clients]
    _reckon(play, clients, compared, report)


def _reckon(play: Play, clients: list[Client], compared: list[bool], report: Report) -> None:
    ledger = play.ledger
    with ledger.stage.connect() as database:
        counters = database.execute(
            "SELECT 'character-' || serial, (tracks -> 'barter')::int FROM sheets_character"
            " WHERE campaign_id = %s",
            [ledger.campaign.id],
        ).fetchall()
    lost, doubled = ledger.reckon()
    lost_words, doubled_words = writers.reckon([client.writer for client in clients])
    pens = [client.pen for client in clients]
    lost_strokes, doubled_strokes = strokes.reckon(pens, play.strokes_before)
    counts = {"actions": play.done.total(), **play.done, **play.faults}
    counts |= {"requests sent again": ledger.retries.total(), "answers of 500": ledger.retries[500]}
    for name, count in {**counts, "screens compared": len(compared)}.items():
        report.figure(f"chaos_{name.lower().replace(' ', '_')}", name[0].upper() + name[1:], count)
    wrong = sum(value != BARTER + play.barter[character] for character, value in counters)
    report.promise("chaos_lost", "Lost", lost + lost_words + lost_strokes)
    report.promise("chaos_doubled", "Doubled", doubled + doubled_words + doubled_strokes)
    report.promise("chaos_wrong_counters", "Counters that are not the sum of the taps", wrong)
    report.promise("chaos_disagree", "Screens that disagree", compared.count(False))
