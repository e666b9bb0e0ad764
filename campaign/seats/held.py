"""The campaigns in which a browser holds a seat, as the home page lists them."""

from collections.abc import Iterator
from typing import NamedTuple

from django.http import HttpRequest

from campaign.drawing.viewing import View
from campaign.models import Seat
from campaign.recaps import sessions
from campaign.recaps.sessions import GameSession
from campaign.seats import access
from campaign.storage import snapshots


class Held(NamedTuple):
    # What the whole table may see, since others may be looking at this screen.
    view: View
    seats: list[Seat]
    last: GameSession | None


def campaigns(request: HttpRequest) -> Iterator[Held]:
    for pk in dict.fromkeys(seat.campaign_id for seat in access.seats_held(request)):
        snapshot = snapshots.current(pk=pk)
        if snapshot and (seats := access.seats_at(request, snapshot)):
            view = sessions.group_view(snapshot)
            number = view.table.game.session
            yield Held(view, seats, sessions.numbered(view, number) if number else None)
