"""Many tables at once: a steady load against the floor, and the highest rate that holds."""

import asyncio
import gc
import multiprocessing
import signal
from argparse import Namespace
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import cycle
from multiprocessing.connection import Connection
from time import perf_counter

import uvloop

from bench.report import Report, percentile
from bench.rig.browser import UNREACHABLE, Refused
from bench.rig.campaigns import Campaign
from bench.rig.stage import Server, Stage
from bench.rig.tables import Table, floor_rows, floor_tables, routed

# Sitch and the floor take turns this long: run together, each would be timing the other's work.
TURN_SECONDS = 5
# A rate holds if no update is missed, and 95% arrive within this. Past it, a queue is building.
HOLDS_MS = 250
FIRST_RATE, GROWTH, HALVINGS = 25, 1.6, 3
RATE_TABLES = 100


@dataclass
class Run:
    times: list[float] = field(default_factory=list)
    missed: int = 0

    async def offer(self, tables: Iterator[Table], rate: int, seconds: int) -> None:
        """Tap on schedule, answered or not. Times run from when a tap was due, so queues show."""
        gc.freeze()  # or sweeps of this process's thousands of sockets would be timed too
        start = perf_counter()
        async with asyncio.TaskGroup() as taps:
            for n in range(rate * seconds):
                due = start + n / rate
                await asyncio.sleep(due - perf_counter())
                # A sleep may overrun by a millisecond, which is not the server's doing.
                now = perf_counter()
                taps.create_task(self._tap(next(tables), now if now < due + 0.002 else due))

    async def _tap(self, table: Table, due: float) -> None:
        try:
            self.times.append(await table.tap(due))
        except (Refused, *UNREACHABLE):
            self.missed += 1
            self.times.append((perf_counter() - due) * 1000)


Turn = Callable[[int, int], Awaitable[Run]]


async def load(stage: Stage, options: Namespace, report: Report) -> None:
    """many tables of six sockets at a steady rate of taps"""
    ours, bare = Run(), Run()
    report.figure("load_tables", "Tables", options.tables)
    report.figure("load_taps_per_second", "Taps a second", options.taps)
    report.figure("load_seconds", "Seconds", options.seconds)
    async with (
        stage.processes(options.workers) as servers,
        stage.floor(options.workers) as floor,
        routed(servers, options.tables) as tables,
        _floor_clients(floor, tables) as floor_turn,
    ):
        next_up, megabytes = cycle(tables), 0.0
        cpu_before = sum(server.cpu_seconds() for server in servers)
        for done in range(0, options.seconds, TURN_SECONDS):
            seconds = min(TURN_SECONDS, options.seconds - done)
            await ours.offer(next_up, options.taps, seconds)
            bare = await floor_turn(options.taps, seconds)
            megabytes = max(megabytes, sum(server.megabytes() for server in servers))
        cpu = sum(server.cpu_seconds() for server in servers) - cpu_before
    report.line("Tables on each process", _shares(tables))
    report.times("load", "Sitch", ours.times)
    report.times("load_floor", "Floor", bare.times)
    report.figure("load_cpu_ms", "Sitch's CPU time per tap", cpu * 1000 / len(ours.times), " ms")
    ratio = percentile(ours.times, 95) / percentile(bare.times, 95)
    report.target("load_ratio", "p95 against the floor's", ratio, 10, "×")
    report.target("load_missed", "Taps that missed a page", ours.missed, 0)
    report.target("load_megabytes", "Memory of all app processes", megabytes, 900, " MB")


@asynccontextmanager
async def _floor_clients(floor: Server, like: list[Table]) -> AsyncIterator[Turn]:
    """In a process of their own: few systems let one process open both sides' 28,000 sockets."""
    here, there = multiprocessing.Pipe()
    given = (there, floor.port, floor_rows(floor.stage, len(like)), like[0].campaign)
    clients = multiprocessing.get_context("spawn").Process(target=_tap_the_floor, args=given)
    clients.start()
    there.close()

    async def turn(rate: int, seconds: int) -> Run:
        here.send((rate, seconds))
        so_far: Run = await asyncio.to_thread(here.recv)
        return so_far

    try:
        await asyncio.to_thread(here.recv)
        yield turn
    finally:
        clients.kill()
        clients.join()


def _tap_the_floor(pipe: Connection, port: int, rows: list[int], like: Campaign) -> None:
    async def take_turns() -> None:
        async with floor_tables(port, rows, like) as tables:
            run, next_up = Run(), cycle(tables)
            while True:
                pipe.send(run)
                await run.offer(next_up, *await asyncio.to_thread(pipe.recv))

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # its parent hears Ctrl-C, and ends it
    uvloop.run(take_turns())


def _shares(tables: list[Table]) -> str:
    return " + ".join(map(str, Counter(table.gabi.port for table in tables).values()))


async def rate(stage: Stage, options: Namespace, report: Report) -> None:
    """the most taps a second that one process sustains, and two that share the tables"""
    count, seconds = min(options.tables, RATE_TABLES), min(TURN_SECONDS, options.seconds)
    report.line("Holds means", f"none missed and p95 within {HOLDS_MS} ms, over {count} tables")
    highest = {}
    for workers in (1, 2):
        async with stage.processes(workers) as servers, routed(servers, count) as tables:
            report.line("Tables on each process", _shares(tables))
            highest[workers] = await _highest(cycle(tables), seconds, report)
        report.figure(f"rate_with_{workers}", f"Highest with {workers}", highest[workers], "/s")
    gain = highest[2] / highest[1] if highest[1] else 0
    report.target("rate_ratio", "Two workers against one", gain, 1.25, "×", at_least=True)


async def _highest(tables: Iterator[Table], seconds: int, report: Report) -> int:
    async def holds(rate: int) -> bool:
        run = Run()
        await run.offer(tables, rate, seconds)
        p95 = percentile(run.times, 95)
        report.line(f"  {rate} taps a second", f"p95 {p95:6.1f} ms, {run.missed} missed")
        return p95 <= HOLDS_MS and not run.missed

    good, bad = 0, FIRST_RATE
    while await holds(bad):
        good, bad = bad, round(bad * GROWTH)
    for _ in range(HALVINGS):
        middle = (good + bad) // 2
        good, bad = (middle, bad) if await holds(middle) else (good, middle)
    return good
