"""Founding a campaign and coming to its table: the changes made by someone with no seat yet."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.utils import timezone

from campaign.models import Campaign, Claim, Role, Seat
from campaign.models.table import FIRST_SEAT, new_slug
from campaign.storage import store
from campaign.writes.registry import Act
from campaign.writes.writing import NoSeat, perform_unseated
from rules import library
from rules.engine.characters import creation
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Game
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import GAME, LIMITS
from rules.engine.state.values import MC
from rules.typed import folded

MAX_SEATS = 40
MAX_CLAIMS = 10


def found(name: str, game: str, **more: Any) -> Seat:
    """Start a campaign, and return the MC's seat."""
    rules = library.rules_for(game, ())
    with transaction.atomic():
        campaign = Campaign.objects.create(name=name, game=game, **more)
        store.row_for(campaign.pk, Game(id=GAME)).save()
        return Seat.objects.create(
            campaign=campaign, key=FIRST_SEAT, name=rules.words.mc, role=Role.MC
        )


def add_seat(act: Act, name: str, role: Role) -> Seat:
    seats = act.snapshot.seats
    if len(seats) >= MAX_SEATS:
        raise Refusal(
            "at-limit",
            f"A campaign has at most {MAX_SEATS} seats, and this one is full. "
            f"The {act.table.rules.words.mc} can rename a seat that nobody uses, revoked or not, "
            "and send its new link.",
        )
    slug = new_slug(seats[FIRST_SEAT].route)
    return Seat.objects.create(
        campaign=act.campaign, key=f"seat-{len(seats) + 1}", slug=slug, name=name, role=role
    )


def seat_named(act: Act, name: str) -> Seat | None:
    seats = (seat for seat in act.snapshot.seats.values() if not seat.revoked)
    return next((seat for seat in seats if folded(seat.name) == folded(name)), None)


def join(campaign: Campaign, name: str) -> Seat:
    """Seat a new player, with a character to create if there is room for one."""
    seated = []

    def sit_down(act: Act) -> None:
        if not act.campaign.invitation_open or act.campaign.invitation != campaign.invitation:
            raise Refusal(
                "invitation-closed",
                "This invitation is closed to new players. Ask for it to be opened.",
            )
        if taken := seat_named(act, name):
            raise Refusal(
                "name-taken",
                f"{taken.name} is at this table already. "
                "If that is you, choose “I'm already at this table”; if not, give another name.",
            )
        seated.append(add_seat(act, name, Role.PLAYER))
        act.table.headline(Event.SEATING, f"{name} joins the table")
        if len(act.table.all(Character)) < LIMITS[Character.kind]:
            creation.begin(act.table, seated[0].key)

    perform_unseated(campaign.pk, "join", sit_down)
    return seated[0]


def claim(campaign: Campaign, seat_key: str, token: str) -> None:
    """Ask the MC to let a browser into a player's seat. Asking again by one token does nothing."""

    def ask(act: Act) -> None:
        seat = act.snapshot.seats.get(seat_key)
        if seat is None or seat.role != Role.PLAYER or seat.revoked:
            raise Refusal("needs-answer", "Pick your name from the list.")
        if Claim.objects.filter(token=token).exists():
            return
        for oldest in act.snapshot.claims[: 1 - MAX_CLAIMS]:
            Claim.objects.filter(pk=oldest.pk).delete()
        Claim.objects.create(seat=seat, token=token)
        act.table.headline(Event.SEATING, f"A browser asks for {seat.name}'s seat", to=MC)
        act.entry.quiet = True

    perform_unseated(campaign.pk, "claim", ask)


def remove_expired() -> None:
    """Delete the demos that were made from the home page and have had their day."""
    expired = Campaign.objects.filter(expires__lt=timezone.now())
    for campaign_id in expired.values_list("pk", flat=True):
        # Another process may be doing the same.
        with suppress(NoSeat):
            perform_unseated(campaign_id, "expire", lambda act: act.campaign.delete())
