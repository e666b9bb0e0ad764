from collections.abc import Iterable
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from campaign.drawing.viewing import View
from campaign.models import Campaign, Role, Seat
from campaign.seats import access, joining, once
from campaign.web import throttle
from campaign.writes.registry import MC_ONLY
from play.demo import campaigns
from rules.engine.state.refusal import Refusal

LIFETIME = timedelta(days=1)
MAX_DEMOS = 500


@require_POST
def try_demo(request: HttpRequest) -> HttpResponse:
    """A private copy of a demo, with every seat in this browser's hands."""
    key = request.POST.get("demo") or next(iter(campaigns.DEMOS))
    if key not in campaigns.DEMOS:
        raise Refusal("no-such-game", "There is no such demo.")

    def build() -> Iterable[Seat]:
        throttle.NEW_CAMPAIGNS.count(throttle.address_of(request))
        joining.remove_expired()
        if Campaign.objects.exclude(expires=None).count() >= MAX_DEMOS:
            raise Refusal(
                "at-limit", "This server is running all the demos that it can. Try again tomorrow."
            )
        return campaigns.build(key, expires=timezone.now() + LIFETIME).seats.all()

    seats = once.seats(request, [key], build)
    return redirect("side-by-side", seats[0].slug)


@require_GET
@access.seated(MC_ONLY)
def side_by_side(request: HttpRequest, view: View) -> HttpResponse:
    held = access.held(request.session)
    players = [
        s
        for s in view.snapshot.seats.values()
        if s.role == Role.PLAYER and s.admits(held.get(s.slug))
    ]
    if not players:
        return redirect("table", view.seat.slug)
    return render(request, "front/demo.html", {"view": view, "players": players})
