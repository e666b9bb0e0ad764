"""Many tables at once: a steady load against the floor, and the highest rate that holds."""

import asyncio
import gc
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle
from time import perf_counter

from bench.browser import UNREACHABLE, Refused
from bench.report import Report, percentile
from bench.stage import Stage
from bench.tables import Table, at_floor, at_sitch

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


async def load(stage: Stage, options: Namespace, report: Report) -> None:
    """many tables of six sockets at a steady rate of taps"""
    ours, bare = Run(), Run()
    report.figure("load_tables", "Tables", options.tables)
    report.figure("load_taps_per_second", "Taps a second", options.taps)
    report.figure("load_seconds", "Seconds", options.seconds)
    async with (
        stage.sitch(options.workers) as sitch,
        stage.floor(options.workers) as floor,
        at_sitch(sitch, options.tables) as tables,
        at_floor(floor, tables) as floors,
    ):
        turns = [(ours, cycle(tables)), (bare, cycle(floors))]
        megabytes, cpu = 0.0, sitch.cpu_seconds()
        for done in range(0, options.seconds, TURN_SECONDS):
            for run, next_up in turns:
                await run.offer(next_up, options.taps, min(TURN_SECONDS, options.seconds - done))
            megabytes = max(megabytes, sitch.megabytes())
        cpu = sitch.cpu_seconds() - cpu
    report.times("load", "Sitch", ours.times)
    report.times("load_floor", "Floor", bare.times)
    report.figure("load_cpu_ms", "Sitch's CPU time per tap", cpu * 1000 / len(ours.times), " ms")
    ratio = percentile(ours.times, 95) / percentile(bare.times, 95)
    report.target("load_ratio", "p95 against the floor's", ratio, 25, "×")
    report.target("load_missed", "Taps that missed a page", ours.missed, 0)
    report.target("load_megabytes", "Memory of the largest process", megabytes, 300, " MB")


async def rate(stage: Stage, options: Namespace, report: Report) -> None:
    """the most taps a second that one and two workers sustain"""
    count = min(options.tables, RATE_TABLES)
    report.line("Holds means", f"none missed and p95 within {HOLDS_MS} ms, over {count} tables")
    for workers in (1, 2):
        async with stage.sitch(workers) as sitch, at_sitch(sitch, count) as tables:
            highest = await _highest(cycle(tables), min(TURN_SECONDS, options.seconds), report)
        report.figure(f"rate_with_{workers}", f"Highest with --workers {workers}", highest, "/s")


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
