"""The game sessions that have been played, with their titles and dates."""

from dataclasses import dataclass
from datetime import datetime

from campaign.drawing.viewing import Reading, View
from campaign.models import Entry, Seat
from campaign.storage.snapshots import Snapshot
from rules.engine.running import recaps
from rules.engine.state.events import Event


@dataclass
class GameSession:
    number: int
    title: str
    # Such as "Session 4: Dry tanks".
    heading: str
    summary: str
    cliffhanger: str
    # An import without its log has no dates.
    began: datetime | None
    ended: datetime | None
    under_way: bool


def group_view(snapshot: Snapshot) -> View:
    return View(Reading(snapshot), Seat()).for_the_group


def listed(view: View) -> list[GameSession]:
    """Oldest first."""
    return _dated(view, range(1, view.table.game.session + 1))


def numbered(view: View, number: int) -> GameSession:
    return _dated(view, range(number, number + 1))[0]


def _dated(view: View, numbers: range) -> list[GameSession]:
    bounds = Entry.objects.filter(
        campaign=view.campaign,
        session__range=(numbers.start, numbers.stop - 1),
        event__in=(Event.SESSION_BEGAN, Event.SESSION_ENDED),
        undone=False,
    )
    times = {(n, event): at for n, event, at in bounds.values_list("session", "event", "created")}
    table, found = view.table, []
    for number in numbers:
        written = recaps.of(table, number)
        found.append(
            GameSession(
                number=number,
                title=written.title,
                heading=recaps.heading(table, number),
                summary=written.summary,
                cliffhanger=written.cliffhanger,
                began=times.get((number, Event.SESSION_BEGAN)),
                ended=times.get((number, Event.SESSION_ENDED)),
                under_way=table.game.playing and number == table.game.session,
            )
        )
    return found
