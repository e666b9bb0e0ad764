"""What a player's phone meets, in Chromium: the weight of a first load, and a slow network."""

import asyncio
import shutil
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from time import perf_counter
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from bench.report import Report
from bench.rig import campaigns
from bench.rig.browser import LOOPBACK, PATIENCE, Browser
from bench.rig.stage import Stage

if TYPE_CHECKING:
    from playwright.async_api import Page

ROUND_TRIP = 0.2
TAPS = 10
_CHROMIUMS = ("chromium", "chromium-browser", "google-chrome", "chromium-headless-shell")
# Resolves with the milliseconds from a tap to the paint of its new value, and to its answer.
_TIMED_TAP = """(button) => new Promise((resolve) => {
  const meter = () => document.querySelector('[role=meter][aria-label="Gabi: Harm"]');
  const before = meter().ariaValueNow;
  const start = performance.now();
  const painted = new Promise((done) => {
    // A timer set in a frame's callback runs once that frame is painted.
    const look = () => meter().ariaValueNow === before ? requestAnimationFrame(look)
      : setTimeout(() => done(performance.now() - start));
    requestAnimationFrame(look);
  });
  const network = new PerformanceObserver(async (seen) => {
    const tap = seen.getEntries().find((entry) => entry.name.includes("/do/mark/"));
    if (!tap) return;
    network.disconnect();
    resolve([await painted, tap.responseStart - start]);
  });
  network.observe({ type: "resource" });
  button.click();
})"""


@asynccontextmanager
async def opened_phone(seat: Browser) -> AsyncIterator["Page"]:
    """A browser with an empty cache that holds this seat."""
    # Imported here, so that the measures without a browser run without Playwright.
    from playwright.async_api import async_playwright

    installed = filter(None, map(shutil.which, _CHROMIUMS))
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=next(installed, None))
        page = await chromium.new_page(viewport={"width": 390, "height": 844})
        await page.context.add_cookies(
            [{"name": k, "value": v, "url": seat.origin} for k, v in seat.cookies.items()]
        )
        yield page
        await chromium.close()


async def _gabi(stage: Stage, port: int) -> Browser:
    return await Browser(port).take_seat(campaigns.copies(stage)[0].tokens["Gabi"])


async def weight(stage: Stage, options: Namespace, report: Report) -> None:
    """a player's first load, compressed"""
    async with stage.sitch(options.workers) as sitch:
        gabi = await _gabi(stage, sitch.port)
        paths = set()
        frames: list[str | bytes] = []
        async with opened_phone(gabi) as page:
            page.on("request", lambda request: paths.add(urlsplit(request.url).path))
            page.on(
                "websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f))
            )
            await page.goto(gabi.origin + gabi.seat, wait_until="networkidle")
            await page.get_by_text("live", exact=True).wait_for()
            # Headless Chromium has no tab to put the icon in, and so may not ask for it.
            paths.add(await page.locator("link[rel=icon]").first.get_attribute("href") or "")
        # Browsers ask for Brotli only over HTTPS, so a table on Wi-Fi gets gzip: the worse case.
        with gabi:
            answers = {path: await gabi.fetch(path) for path in paths}
            brotli = sum([len((await gabi.fetch(path, "br, gzip")).body) for path in paths])
    first_frames = sum(len(frame.encode() if isinstance(frame, str) else frame) for frame in frames)
    kinds = dict.fromkeys(("javascript", "css", "font", "html"), 0)
    for answer in answers.values():
        for kind in kinds:
            kinds[kind] += len(answer.body) * (kind in answer.headers["content-type"])
    files = sum(len(answer.body) for answer in answers.values())
    static = [answer for path, answer in answers.items() if path.startswith("/static/")]
    mortal = sum("immutable" not in answer.headers.get("cache-control", "") for answer in static)
    report.figure("weight_requests", "Requests", len(answers))
    report.target("weight_javascript_kb", "JavaScript", kinds.pop("javascript") / 1000, 45, " kB")
    for kind, size in kinds.items():
        report.figure(f"weight_{kind}_kb", f"Of type {kind}", size / 1000, " kB")
    report.figure("weight_files_kb", "Every file, with gzip", files / 1000, " kB")
    report.figure("weight_brotli_kb", "Every file, with Brotli", brotli / 1000, " kB")
    report.figure("weight_frame_kb", "The socket's first frames", first_frames / 1000, " kB")
    report.target(
        "weight_kb", "Everything: gzip and the frames", (files + first_frames) / 1000, 170, " kB"
    )
    report.target("weight_uncached", "Static files not cached for good", mortal, 0)


async def paint(stage: Stage, options: Namespace, report: Report) -> None:
    """a player's own tap painted, with 200 ms of network delay"""
    times = []
    async with stage.sitch(options.workers) as sitch, _slow_line(sitch.port) as port:
        gabi = (await _gabi(stage, sitch.port)).through(port)
        async with opened_phone(gabi) as page:
            await page.goto(gabi.origin + gabi.seat, wait_until="networkidle")
            await page.get_by_text("live", exact=True).wait_for()
            for verb in ["Mark", "Erase"] * (TAPS // 2):
                button = page.get_by_role("button", name=f"{verb} Gabi: Harm").first
                times.append(await asyncio.wait_for(button.evaluate(_TIMED_TAP), PATIENCE))
                await asyncio.sleep(ROUND_TRIP)
    report.times("paint", "Tap to paint", [painted for painted, _ in times])
    report.times("paint_answer", "Tap to answer", [answered for _, answered in times])
    late = sum(painted >= answered for painted, answered in times)
    report.target("paint_late", "Taps painted after their answer", late, 0)


@asynccontextmanager
async def _slow_line(port: int) -> AsyncIterator[int]:
    """A port that relays to this one, late. Chromium's own throttling may spare a WebSocket."""

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        on_its_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def deliver() -> None:
            while (parcel := await on_its_way.get())[1]:
                await asyncio.sleep(parcel[0] - perf_counter())
                if not writer.is_closing():
                    writer.write(parcel[1])
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(65536):
                on_its_way.put_nowait((perf_counter() + ROUND_TRIP / 2, data))
        on_its_way.put_nowait((0, b""))
        await delivering

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection(LOOPBACK, port)
            await asyncio.gather(relay(reader, far_writer), relay(far_reader, writer))

    async with await asyncio.start_server(connect, LOOPBACK, 0) as line:
        yield line.sockets[0].getsockname()[1]
