"""An open page as `static/js/line/live.js` keeps it: frames applied, a dropped socket reopened."""

import asyncio
import json
import logging
import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from itertools import zip_longest
from typing import Self

from websockets.asyncio.client import ClientConnection

from bench.rig.browser import PATIENCE, UNREACHABLE, Browser

_DIV = re.compile(r"<div\b|</div>")
_SAME = re.compile(r'<div id="[^"]+" data-same></div>')
_FEED = re.compile(
    r'<div id="log" data-panel><ol hidden\sdata-feed="(?P<spans>[\d -]*)"[^>]*>\s*'
    r"(?P<entries>.*)</ol>\s*</div>",
    re.DOTALL,
)
_ENTRY = re.compile(r'<li id="entry-(\d+)".*?(?=<li id="entry-|\Z)', re.DOTALL)
RETRY_SECONDS = 0.1
log = logging.getLogger(__name__)


def with_element(page: str, fresh: str) -> str:
    """The page, with this `<div>` in place of the one that has its id."""
    start, end = _place_of(page, fresh)
    filled = _SAME.sub(lambda same: page[slice(*_place_of(page, same[0]))], fresh)
    return page[:start] + _with_kept_entries(filled, page[start:end]) + page[end:]


def _place_of(page: str, div: str) -> tuple[int, int]:
    start = page.find(div[: div.index('"', len('<div id="')) + 1])
    if start < 0:
        raise LookupError(f"A frame holds a panel that is not on the page: {div[:60]}")
    depth = 0
    for tag in _DIV.finditer(page, start):
        depth += -1 if tag[0] == "</div>" else 1
        if not depth:
            return start, tag.end()
    raise LookupError(f"A panel is never closed: {div[:60]}")


def _with_kept_entries(fresh: str, old: str) -> str:
    """An entry that the log's feed lists, and does not bring, is as the page has it."""
    feed = _FEED.fullmatch(fresh)
    if not feed:
        return fresh
    had = _FEED.fullmatch(old)
    assert had
    entries = {found[1]: found[0] for found in _ENTRY.finditer(had["entries"] + feed["entries"])}
    spans = [span.split("-") for span in reversed(feed["spans"].split())]
    numbers = [n for newest, oldest in spans for n in range(int(oldest), int(newest) + 1)]
    listed = "".join(entries[str(number)] for number in numbers)
    return fresh[: feed.start("entries")] + listed + fresh[feed.end("entries") :]


def _difference(shown: str, fresh: str | None) -> str:
    if fresh is None:
        return "no fresh one came in time."
    place = next((n for n, (a, b) in enumerate(zip_longest(shown, fresh)) if a != b), 0)
    around = slice(max(0, place - 150), place + 150)
    return f"it has {shown[around]!r}, and a fresh one has {fresh[around]!r}."


class Watching(ABC):
    """A socket that is kept open for the length of a `with`, and opened again if it drops."""

    socket: ClientConnection | None = None

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._watch())
        return self

    async def __aexit__(self, *_: object) -> None:
        self.drop()
        self._task.cancel()

    def drop(self) -> None:
        if self.socket:
            self.socket.transport.abort()

    async def _watch(self) -> None:
        while True:
            with suppress(*UNREACHABLE):
                await self._listen()
            await asyncio.sleep(RETRY_SECONDS)

    @abstractmethod
    async def _listen(self) -> None:
        """Open one socket, and take what it sends until it closes."""


class Screen(Watching):
    """It never asks to be brought up to date, as a browser would, so a lost frame stays lost."""

    def __init__(self, route: Callable[[], Browser], page: str) -> None:
        """`route` gives the seat and server for each new socket."""
        self.route, self.page = route, page
        self.html, self.version = "", 0
        self.connections = 0

    async def __aenter__(self) -> Self:
        await super().__aenter__()
        await self.until(lambda: self.socket)
        return self

    async def _listen(self) -> None:
        try:
            self.browser = self.route()
            socket = await self.browser.socket(self.page)
            async for text in socket:
                self._apply(text, whole=not self.socket)
                self.connections += not self.socket
                self.socket = socket
        finally:
            self.socket = None

    def _apply(self, text: str | bytes, whole: bool) -> None:
        frame = json.loads(text)
        if whole:
            [self.html] = frame["panels"]
        elif frame["version"] < self.version:
            return
        else:
            for panel in frame["panels"]:
                self.html = with_element(self.html, panel)
        self.version = frame["version"]

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE):
            while not condition():
                if self._task.done():
                    self._task.result()
                await asyncio.sleep(0.02)

    async def agrees(self, seconds: float = PATIENCE) -> bool:
        """Whether it comes to equal the same page freshly loaded."""
        await self.until(lambda: self.socket)
        fresh = None
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while (fresh := await self._fresh()) != self.html:
                    await asyncio.sleep(RETRY_SECONDS)
                return True
        log.warning("The page %s disagrees: %s", self.page, _difference(self.html, fresh))
        return False

    async def _fresh(self) -> str | None:
        if self._task.done():
            self._task.result()
        with suppress(*UNREACHABLE), self.browser.through(self.browser.port) as browser:
            answer = await browser.request("GET", f"{browser.seat}poll/?page={self.page}")
            if answer.status == 200:
                return str(json.loads(answer.body)["panels"][0])
        return None
