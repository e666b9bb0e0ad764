"""The way in: the home page, starting a campaign, invitations and seat links.

Opening a link changes nothing, so a chat app's preview of one is harmless.
"""

import re
import secrets

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaign import throttle
from campaign.errors import problem
from campaign.models import Campaign, Claim, Role, Seat
from campaign.models.table import CODE_LENGTH
from campaign.seats import access, joining
from rules import library, typed
from rules.engine.questions import NAME_LIMIT, within_limit
from rules.engine.refusal import Refusal

form_page = require_http_methods(["GET", "HEAD", "POST"])


@never_cache
@require_safe
def home(request: HttpRequest, error: str = "") -> HttpResponse:
    access.renew(request)
    campaigns: dict[Campaign, list[Seat]] = {}
    for seat in access.seats_held(request):
        campaigns.setdefault(seat.campaign, []).append(seat)
    context = {"campaigns": campaigns, "games": library.games(), "error": error}
    return render(request, "home.html", context, status=404 if error else 200)


def seat_in(request: HttpRequest, seat: Seat) -> HttpResponse:
    access.take(request, seat.slug, seat.generation)
    return redirect("table", seat.slug)


def typed_name(request: HttpRequest, label: str) -> str:
    name = within_limit(typed.one_line(request.POST.get("name", "")), label, NAME_LIMIT)
    if not name:
        raise Refusal(f"“{label}” needs an answer.")
    return name


def check_host(request: HttpRequest) -> None:
    """Before any campaign is created for good: the host's password, and the hourly limit."""
    address, password = throttle.address_of(request), settings.SITCH_HOST_PASSWORD
    if password:
        throttle.WRONG_GUESSES.check(address)
        given = request.POST.get("password", "").strip()
        if not secrets.compare_digest(given.encode(), password.encode()):
            throttle.WRONG_GUESSES.count(address)
            raise Refusal("That is not this server's host password. Ask whoever runs it.")
    throttle.NEW_CAMPAIGNS.count(address)


@form_page
def start(request: HttpRequest) -> HttpResponse:
    error = ""
    if request.method == "POST":
        try:
            name = typed_name(request, "Campaign name")
            game = request.POST.get("game", library.DEFAULT_GAME)
            check_host(request)
            return seat_in(request, joining.found(name, game))
        except Refusal as refusal:
            error = refusal.message
    context = {
        "games": library.games(),
        "error": error,
        "guarded": bool(settings.SITCH_HOST_PASSWORD),
    }
    return render(request, "start.html", context, status=422 if error else 200)


def _invited_to(request: HttpRequest, invitation: str) -> Campaign | None:
    """By a link's long token, or by a short code in any case and spacing."""
    text = typed.plain_signs(invitation).strip().rstrip("/").rpartition("/")[2]
    letters = re.sub(r"[^A-Za-z0-9]", "", text)
    is_code, address = len(letters) == CODE_LENGTH, throttle.address_of(request)
    if is_code:
        throttle.WRONG_GUESSES.check(address)
    either = Q(code=letters.upper()) | Q(invitation=letters.lower())
    campaign = Campaign.objects.filter(either, invitation_open=True).first()
    if is_code and campaign is None:
        throttle.WRONG_GUESSES.count(address)
    return campaign


@require_safe
def join_by_code(request: HttpRequest) -> HttpResponse:
    if campaign := _invited_to(request, request.GET.get("code", "")):
        return redirect("join", campaign.invitation)
    return home(request, "No open table has that code. It is eight letters, like BCDF-GHJK.")


@never_cache
@form_page
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    campaign, error = _invited_to(request, invitation), ""
    if campaign is None:
        advice = "Ask whoever runs the game for a new one."
        return problem(request, 404, "This invitation is closed", advice)
    try:
        if "seat" in request.POST:
            throttle.CLAIMS.count(throttle.address_of(request))
            request.session["claim"] = joining.claim(campaign, request.POST["seat"]).token
            return redirect("claim")
        if request.method == "POST":
            return seat_in(request, joining.join(campaign, typed_name(request, "Your name")))
    except Refusal as refusal:
        error = refusal.message
    context = {
        "campaign": campaign,
        "rules": library.rules_for(campaign.game, ()),
        "mine": [seat for seat in access.seats_held(request) if seat.campaign == campaign],
        "players": campaign.seats.filter(role=Role.PLAYER, revoked=False),
        "error": error,
    }
    return render(request, "join.html", context, status=422 if error else 200)


@never_cache
@require_safe
def await_claim(request: HttpRequest) -> HttpResponse:
    token = request.session.get("claim", "")
    claim = Claim.objects.filter(token=token).select_related("seat").first()
    waiting = claim and not claim.approved
    if request.htmx:  # type: ignore[attr-defined]
        return HttpResponse(status=204) if waiting else HttpResponseClientRedirect(request.path)
    if waiting:
        return render(request, "claim.html", {"claim": claim})
    if claim is None:
        advice = "Your request was turned down or has lapsed. Open the invitation to try again."
        return problem(request, 404, "Not let in", advice)
    claim.delete()
    return seat_in(request, claim.seat)


@never_cache
@form_page
def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    seats = Seat.objects.filter(token=token.strip().lower(), revoked=False)
    seat = seats.select_related("campaign").first()
    if seat is None:
        advice = "It was replaced or revoked. Ask for a new one."
        return problem(request, 404, "This link no longer works", advice)
    if request.method == "POST":
        return seat_in(request, seat)
    return render(request, "seat.html", {"seat": seat})
