"""The open pages of one campaign in this process, and the frames that each is owed."""

import asyncio
import json
from dataclasses import dataclass, field

from campaign.drawing import panels, topics
from campaign.drawing.viewing import Reading, View
from campaign.live import presence
from campaign.storage import snapshots
from campaign.storage.snapshots import Snapshot

# A client this many characters behind is cut off, and gets the whole page when it reconnects.
# Not a count of frames: one that holds long notes or messages can run to megabytes.
BACKLOG = 500_000
# WebSocket close codes.
SEAT_LOST, FELL_BEHIND = 4403, 4408
_as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@dataclass(eq=False)
class Watcher:
    """One open page."""

    seat_id: int
    slug: str
    generation: int
    origin: str
    page: panels.Page
    role: str = ""
    # What it has opened beside its page. The event loop replaces this whole, and never alters it.
    later: dict[str, panels.Page] = field(default_factory=dict)
    # The stamp that a page just loaded was drawn at, which spares it being sent again.
    drawn_at: str = ""
    frames: asyncio.Queue[str] = field(default_factory=asyncio.Queue)
    behind: int = 0
    closed: asyncio.Future[int] = field(default_factory=asyncio.Future)

    def open_later(self, asked: str) -> None:
        wanted = panels.later_ids(asked, self.role)
        self.later = {key: self.later.get(key) or panels.Page(key) for key in wanted}

    def send(self, frame: str) -> None:
        if self.behind > BACKLOG:
            self.close(FELL_BEHIND)
        elif not self.closed.done():
            self.behind += len(frame)
            self.frames.put_nowait(frame)

    async def next_frame(self) -> str:
        frame = await self.frames.get()
        self.behind -= len(frame)
        return frame

    def close(self, code: int) -> None:
        if not self.closed.done():
            self.closed.set_result(code)


@dataclass
class News:
    """What has happened since a room was last drawn. A burst of notices makes one of these."""

    # The newest stamp heard of; None asks the database.
    stamp: int | None = None
    state: bool = False
    presence: bool = False
    # Pages that asked where things stand, and get a frame even if it is empty.
    asking: set[Watcher] = field(default_factory=set)


def frame(version: int, changed: list[str], later: list[str] | None = None) -> str:
    beside = {"later": later} if later else {}
    return _as_json({"version": version, "panels": changed, **beside})


class Room:
    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self.watchers: set[Watcher] = set()
        self.news: News | None = None
        self.task: asyncio.Task[None] | None = None
        self.snapshot: Snapshot | None = None
        self.memory = topics.Memory()
        self.present: frozenset[str] = frozenset()
        self.reported: set[int] | None = None

    def draw(self, news: News, watchers: list[Watcher]) -> dict[Watcher, str | None]:
        """Each page's next frame, or None if it has lost its seat. Runs off the event loop."""
        old, new = self.snapshot, self._state(news)
        if new is None:
            return dict.fromkeys(watchers)
        touched = topics.between(old, new) if old else {topics.EVERYTHING}
        seats = {
            w: seat for w in watchers if (seat := new.seat_at(w.slug)) and seat.admits(w.generation)
        }
        present = self._presence(news, {watcher.seat_id for watcher in seats})
        if present != self.present:
            touched.add(topics.PRESENCE)
        self.snapshot, self.present = new, present
        self.memory.forget(touched)

        reading = Reading(new, present, self.memory)
        frames: dict[Watcher, str | None] = {w: None for w in watchers if w not in seats}
        for watcher, seat in seats.items():
            view = View(reading, seat, watcher.origin)
            if not watcher.page.shown and watcher.drawn_at == str(new.campaign.stamp):
                watcher.page.assume_drawn(view)
            changed = watcher.page.updates(view, touched)
            later = [html for p in watcher.later.values() for html in p.updates(view, touched)]
            if changed or later or watcher in news.asking:
                frames[watcher] = frame(new.campaign.version, changed, later)
        # Jinja's contexts keep the reading alive until the next full collection.
        reading.drawn.clear()
        if news.asking:
            # A whole page works out much that no tap will ask for again.
            self.memory.forget({topics.EVERYTHING})
        return frames

    def _state(self, news: News) -> Snapshot | None:
        if self.snapshot and not news.state:
            return self.snapshot
        heard = snapshots.recall(self.campaign_id, news.stamp) if news.stamp else None
        # A notice can arrive after the database has already shown something newer, even at one
        # version: a stretch of editing is a single entry.
        if heard and self.snapshot and heard.campaign.version > self.snapshot.campaign.version:
            return heard
        return snapshots.current(pk=self.campaign_id)

    def _presence(self, news: News, seat_ids: set[int]) -> frozenset[str]:
        if seat_ids != self.reported:
            presence.report(self.campaign_id, seat_ids)
            self.reported = seat_ids
        elif not news.presence:
            return self.present
        return presence.present(self.campaign_id)
