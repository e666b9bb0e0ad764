"""A campaign of ten times the usual size, and one at every limit, against the usual."""

import asyncio
import gzip
from argparse import Namespace
from functools import partial
from statistics import median
from time import perf_counter

from bench.latency import Measure, in_turns
from bench.report import Report
from bench.rig.browser import PATIENCE, Browser
from bench.rig.stage import Stage
from bench.rig.tables import Table, at_grown, at_sitch

USUAL_JOURNAL, LARGE_JOURNAL = 3_000, 30_000
_TAPS = {"mark": Table.tap, "roll": Table.roll, "mark and its undo": Table.tap_and_undo}
_SHOWN_COUNTDOWN = (
    "SELECT 'threat-' || serial FROM campaign_threat WHERE campaign_id = %s AND has_countdown"
    " AND visibility = 'shown' AND NOT archived ORDER BY serial LIMIT 1"
)


async def large(stage: Stage, options: Namespace, report: Report) -> None:
    """a campaign of ten times the usual size, and one at every limit"""

    async def compare(name: str, goal: float, *pair: Measure) -> None:
        usual, other = await in_turns(options.samples, options.seconds / 4, *pair)
        key = f"large_{name.replace(' ', '_')}"
        report.times(f"{key}_usual", f"{name.capitalize()}, in the usual one", usual)
        report.times(key, name.capitalize(), other)
        report.target(f"{key}_ratio", "p50 against that", median(other) / median(usual), goal, "×")

    async with (
        stage.sitch(options.workers) as sitch,
        at_sitch(sitch, entries=USUAL_JOURNAL) as [small],
        at_grown(sitch, "large", LARGE_JOURNAL) as [big],
        at_grown(sitch, "full", LARGE_JOURNAL) as [full],
    ):
        for name, act in _TAPS.items():
            await compare(name, 2, partial(act, small), partial(act, big))
        small_mc, big_mc, full_mc = [
            await Browser(sitch.port).take_seat(table.campaign.tokens["MC"])
            for table in (small, big, full)
        ]
        page = gzip.decompress((await big_mc.fetch(big_mc.seat)).body)
        report.target("large_page_kb", "The MC's page, unzipped", len(page) / 1000, 400, " kB")
        frame = await _frame_of_archiving(stage, big, big_mc)
        report.target("large_archive_kb", "The frame of an archiving", frame / 1000, 20, " kB")
        await compare("page at every limit", 10, partial(_load, small_mc), partial(_load, full_mc))


async def _load(browser: Browser) -> float:
    started = perf_counter()
    await browser.fetch(browser.seat)
    return (perf_counter() - started) * 1000


async def _frame_of_archiving(stage: Stage, table: Table, mc: Browser) -> int:
    """Its bytes, for an MC who has the Threats tab open."""
    with stage.connect() as database:
        [(threat,)] = database.execute(_SHOWN_COUNTDOWN, [table.campaign.id])
    async with await mc.socket("dashboard&later=threats") as socket, asyncio.timeout(PATIENCE):
        await socket.recv()
        await mc.tap(f"archive-threat/?threat={threat}&archived=1")
        while b"Archived" not in (frame := await socket.recv(decode=False)):
            continue
    return len(frame)
