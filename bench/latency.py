"""One action at a time: a tap and a roll against the floor, and a long journal against a short."""

import asyncio
from argparse import Namespace
from collections.abc import Awaitable, Callable
from functools import partial
from statistics import median
from time import perf_counter

from bench.report import Report
from bench.rig.browser import Browser
from bench.rig.stage import Stage
from bench.rig.tables import Table, at_floor, at_sitch

Measure = Callable[[], Awaitable[float]]

WARM_UP = 10
# Lets one server finish before the other is timed, and keeps a seat under its rate limit.
PAUSE = 0.005
SHORT_JOURNAL, LONG_JOURNAL = 5_000, 50_000


async def in_turns(samples: int, seconds: float, *measures: Measure) -> list[list[float]]:
    """Each measure's times. They take turns, so that the machine's noise hits them all."""
    times: list[list[float]] = [[] for _ in measures]
    deadline = perf_counter() + seconds
    for done in range(WARM_UP + samples):
        if done > WARM_UP and perf_counter() > deadline:
            break
        for measure, taken in zip(measures, times, strict=True):
            taken.append(await measure())
            await asyncio.sleep(PAUSE)
    return [taken[WARM_UP:] for taken in times]


async def tap(stage: Stage, options: Namespace, report: Report) -> None:
    """a tap to the last of five other clients"""
    ours, floor = await _against_floor(stage, options, report, "tap", Table.tap)
    report.times("floor", "Floor", floor)
    report.target("tap_ratio", "p50 against the floor's", median(ours) / median(floor), 2.3, "×")


async def roll(stage: Stage, options: Namespace, report: Report) -> None:
    """a roll with effects to the last of five other clients"""
    ours, floor = await _against_floor(stage, options, report, "roll", Table.roll)
    report.times("roll_floor", "Floor", floor)
    report.target("roll_ratio", "p50 against the floor's", median(ours) / median(floor), 4, "×")


async def _against_floor(
    stage: Stage,
    options: Namespace,
    report: Report,
    key: str,
    act: Callable[[Table], Awaitable[float]],
) -> list[list[float]]:
    async with (
        stage.sitch(options.workers) as sitch,
        stage.floor(options.workers) as floor,
        at_sitch(sitch) as [table],
        at_floor(floor, [table]) as [bare],
    ):
        times = await in_turns(options.samples, options.seconds, partial(act, table), bare.tap)
    report.figure(f"{key}_frames_kb", "Pushed to six pages", table.frame_bytes / 1000, " kB")
    report.times(key, "Sitch", times[0])
    return times


async def journal(stage: Stage, options: Namespace, report: Report) -> None:
    """a tap, a sheet and the dashboard with 50,000 journal entries against 5,000"""

    async def load(browser: Browser, table: Table, cached: bool) -> float:
        if not cached:
            query = "UPDATE campaign_campaign SET stamp = random() * 1e18 WHERE id = %s"
            database.execute(query, [table.campaign.id])
        started = perf_counter()
        await browser.fetch(browser.seat)
        return (perf_counter() - started) * 1000

    async with (
        stage.sitch(options.workers) as sitch,
        at_sitch(sitch, entries=SHORT_JOURNAL) as [short],
        at_sitch(sitch, entries=LONG_JOURNAL) as [long],
    ):
        measures: dict[str, list[Measure]] = {"tap": [short.tap, long.tap]}
        for page, seat in (("sheet", "Gabi"), ("dashboard", "MC")):
            for table in (short, long):
                browser = await Browser(sitch.port).take_seat(table.campaign.tokens[seat])
                for name, cached in ((page, True), (f"uncached {page}", False)):
                    measures.setdefault(name, []).append(partial(load, browser, table, cached))
        with stage.connect() as database:
            for name, pair in measures.items():
                few, many = await in_turns(options.samples, options.seconds / 12, *pair)
                key, label = f"journal_{name.replace(' ', '_')}", name.capitalize()
                report.times(f"{key}_short", f"{label}, {SHORT_JOURNAL:,} entries", few)
                report.times(f"{key}_long", f"{label}, {LONG_JOURNAL:,} entries", many)
                ratio = median(many) / median(few)
                report.target(f"{key}_ratio", "p50, long against short", ratio, 1.2, "×")
