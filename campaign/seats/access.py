"""Which seats a browser holds. Every view of a campaign starts here."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from campaign.drawing.viewing import Reading, View
from campaign.models import Role, Seat
from campaign.models.table import FIRST_SEAT
from campaign.storage import snapshots
from campaign.storage.snapshots import Snapshot
from campaign.web import throttle
from campaign.writes.writing import NoSeat

# The session lives in a cookie, which has room for about twice this many.
MAX_SEATS_HELD = 100


def held(session: SessionBase) -> dict[str, int]:
    """The slug of each seat held, with the generation of the link that it was taken by."""
    return dict(session.get("seats", {}))


def take(request: HttpRequest, slug: str, generation: int) -> None:
    seats = {key: value for key, value in held(request.session).items() if key != slug}
    request.session["seats"] = dict([*seats.items(), (slug, generation)][-MAX_SEATS_HELD:])


def renew(request: HttpRequest) -> None:
    """Sign the cookie afresh once a day, so that its year runs from the last use."""
    today = timezone.now().date().toordinal()
    if held(request.session) and request.session.get("day") != today:
        request.session["day"] = today


def tell_route(response: HttpResponseBase, view: View) -> None:
    """A seat that is older than routing keys keeps its address, so a cookie carries its key."""
    route = view.snapshot.seats[FIRST_SEAT].route
    if view.seat.route != route:
        response.set_cookie(
            "sitch_route",
            route,
            path=reverse("table", args=[view.seat.slug]),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


def seats_held(request: HttpRequest) -> list[Seat]:
    mine = held(request.session)
    seats = Seat.objects.filter(slug__in=mine).order_by("-campaign", "pk")
    return [seat for seat in seats if seat.admits(mine[seat.slug])]


def seats_at(request: HttpRequest, table: Snapshot) -> list[Seat]:
    mine = held(request.session)
    return [seat for seat in table.seats.values() if seat.admits(mine.get(seat.slug))]


def origin_of(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def view_of(request: HttpRequest, slug: str, rate: throttle.Limit = throttle.TAPS) -> View:
    generation = held(request.session).get(slug)
    snapshot = snapshots.current(seats__slug=slug) if generation else None
    seat = snapshot.seat_at(slug) if snapshot else None
    if not (snapshot and seat and seat.admits(generation)):
        raise NoSeat
    rate.count(slug)
    return View(Reading(snapshot), seat, origin_of(request))


def seated(
    roles: Collection[str] = tuple(Role),
) -> Callable[[Callable[..., HttpResponseBase]], Callable[..., HttpResponseBase]]:
    """Decorates a view under `/at/<slug>/`, which is then given that seat's `View`."""

    def decorate(function: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
        @wraps(function)
        def checked(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            view = view_of(request, slug)
            if view.seat.role not in roles:
                raise PermissionDenied
            response = function(request, view, **kwargs)
            add_never_cache_headers(response)
            return response

        return checked

    return decorate
