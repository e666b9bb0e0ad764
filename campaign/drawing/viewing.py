"""A campaign as one seat sees it. Pages, dialogs and pushed frames are all drawn from this."""

from collections.abc import Callable, Hashable
from datetime import datetime
from functools import cached_property
from typing import Any, TypeVar, cast

from campaign.drawing import topics
from campaign.live import presence
from campaign.models import Entry, Role, Seat
from campaign.storage.snapshots import Snapshot
from campaign.writes.registry import Act, controls
from rules.engine.core.profile import Profile
from rules.engine.core.questions import Posted
from rules.engine.state.pieces import Holder, Piece, Roll
from rules.engine.state.table import GAME, Table

T = TypeVar("T")


class Reading:
    """One look at a snapshot, shared by the seats that are drawn from it."""

    def __init__(
        self,
        snapshot: Snapshot,
        present: frozenset[str] | None = None,
        memory: topics.Memory | None = None,
    ) -> None:
        self.snapshot = snapshot
        self._present = present
        self.memory = memory or topics.Memory()
        # What has been drawn so far, and for whom.
        self.drawn: dict[Hashable, Any] = {}

    @property
    def present(self) -> frozenset[str]:
        if self._present is None:
            self._present = presence.present(self.snapshot.campaign.pk)
        return self._present


class View:
    """Nothing that it offers a template or a dialog holds a piece that the seat may not see."""

    def __init__(self, reading: Reading, seat: Seat, origin: str = "") -> None:
        self._reading = reading
        self.campaign = reading.snapshot.campaign
        self.rules = reading.snapshot.rules
        self.seat = seat
        self.is_mc = seat.is_mc
        self.origin = origin
        # The topics read since the present panel began.
        self.noted: set[str] = set()
        self._profiles: dict[str, Profile] = {}

    def start_noting(self) -> None:
        self.noted.clear()
        # A profile remembers what it has read, and would not read it again for the next panel.
        self._profiles.clear()

    @cached_property
    def snapshot(self) -> Snapshot:
        return self._reading.snapshot.seen_by(self.seat)

    @cached_property
    def table(self) -> Table:
        return topics.NotedTable(
            self.snapshot.table(), self.noted, self._reading.memory.of(self.seat.key)
        )

    @cached_property
    def for_the_group(self) -> "View":
        """What a table screen sees, whether or not this campaign has one."""
        view = self._of_nobody(Role.SCREEN)
        view.noted = self.noted
        return view

    def of_any(self, role: str) -> "View":
        """Without anything that is one seat's secret. All of a reading's seats draw from it."""
        return self.drawn(role, lambda: self._of_nobody(role))

    def _of_nobody(self, role: str) -> "View":
        return View(self._reading, Seat(key=role, role=role), self.origin)

    @property
    def present(self) -> frozenset[str]:
        self.noted.add(topics.PRESENCE)
        return self._reading.present

    @property
    def log(self) -> list[Entry]:
        self.noted.add(topics.LOG)
        return self.snapshot.log

    def idle_since(self, holder: Holder) -> datetime | None:
        """Their last roll, or else the start of the game session, if one is under way."""
        self.noted.update(map(topics.last_roll, (holder.id, GAME)))
        times = self.snapshot.rolled_at
        last = times.get(holder.id) or times.get(GAME)
        return last.time if last else None

    def fresh_rolls(self) -> list[Roll]:
        """Oldest first. Starting a game session puts away those that came before it."""
        self.noted.add(topics.last_roll(GAME))
        began = self.snapshot.rolled_at.get(GAME)
        return [roll for roll in self.table.all(Roll) if not began or roll.entry >= began.entry]

    def drawn(self, key: Hashable, draw: Callable[[], T]) -> T:
        """What another seat of this reading has had drawn is not drawn again."""
        kept = self._reading.drawn
        if key not in kept:
            kept[key] = draw()
        return cast(T, kept[key])

    def rehearsal(self, args: Posted, posted: Posted) -> Act:
        """For a dialog, which may try an action out but changes nothing."""
        table = self.snapshot.table().trial()
        return Act(self.snapshot, self.campaign, self.seat, table, args, posted)

    def profile(self, holder: Holder) -> Profile:
        if holder.id not in self._profiles:
            self._profiles[holder.id] = Profile(self.table, holder)
        return self._profiles[holder.id]

    def controls(self, piece: Piece) -> bool:
        return controls(self.table, self.seat, piece)
