"""A campaign as one seat sees it. Pages, dialogs and pushed frames are all drawn from this."""

from functools import cached_property
from typing import TYPE_CHECKING

from campaign import topics
from campaign.actions import controls
from campaign.live import presence
from campaign.models import Entry, Seat
from campaign.snapshots import Snapshot
from rules.engine import secrecy
from rules.engine.pieces import Holder, Piece
from rules.engine.profile import Profile
from rules.engine.table import Table

if TYPE_CHECKING:
    from campaign.panels import Shown


class Reading:
    """One look at a snapshot, shared by the seats that are drawn from it."""

    def __init__(self, snapshot: Snapshot, present: frozenset[str] | None = None) -> None:
        self.snapshot = snapshot
        self._present = present
        # The HTML of each panel drawn so far, and for whom.
        self.drawn: dict[tuple[str, str], tuple[str, Shown]] = {}

    @property
    def present(self) -> frozenset[str]:
        if self._present is None:
            self._present = presence.present(self.snapshot.campaign.pk)
        return self._present


class View:
    def __init__(self, reading: Reading, seat: Seat, origin: str = "") -> None:
        self.reading = reading
        self.snapshot = reading.snapshot
        self.campaign = self.snapshot.campaign
        self.rules = self.snapshot.rules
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
    def table(self) -> Table:
        visible = secrecy.visible(self.snapshot.table(), self.seat.sees, is_mc=self.is_mc)
        return topics.NotedTable(visible, self.noted)

    @property
    def present(self) -> frozenset[str]:
        self.noted.add(topics.PRESENCE)
        return self.reading.present

    @property
    def log(self) -> list[Entry]:
        self.noted.add(topics.LOG)
        return [entry for entry in self.snapshot.log if self.seat.sees(entry.audience)]

    def profile(self, holder: Holder) -> Profile:
        if holder.id not in self._profiles:
            self._profiles[holder.id] = Profile(self.table, holder)
        return self._profiles[holder.id]

    def controls(self, piece: Piece) -> bool:
        return controls(self.table, self.seat, piece)
