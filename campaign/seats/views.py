"""The way in: the home page, starting a campaign, invitations and seat links.

Opening a link changes nothing, so a chat app's preview of one is harmless.
"""

import re
import secrets

from django.conf import settings
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaign.models import Campaign, Claim, Role, Seat
from campaign.models.table import CODE_LENGTH
from campaign.seats import access, held, joining, once
from campaign.storage import snapshots
from campaign.storage.snapshots import Snapshot
from campaign.web import throttle
from campaign.web.errors import problem
from rules import library, typed
from rules.engine.core.questions import within_limit
from rules.engine.state.refusal import Refusal
from rules.engine.state.values import NAME_LIMIT

form_page = require_http_methods(["GET", "HEAD", "POST"])
RESET_ADVICE = (
    "It was reset, or is mistyped. Ask whoever runs the game for a new one. "
    "Seats that this browser holds are on the home page."
)


@never_cache
@require_safe
def home(request: HttpRequest, error: str = "") -> HttpResponse:
    access.renew(request)
    once.collect(request)
    context = {"campaigns": list(held.campaigns(request)), "error": error, **_games()}
    return render(request, "front/home.html", context, status=404 if error else 200)


def _games() -> dict[str, object]:
    return {"games": library.games(), "shipped": library.shipped_games()}


def _table_of(campaign_id: int) -> Snapshot:
    if (snapshot := snapshots.current(pk=campaign_id)) is None:
        raise Http404
    return snapshot


def typed_name(request: HttpRequest, label: str) -> str:
    name = within_limit(typed.one_line(request.POST.get("name", "")), label, NAME_LIMIT)
    if not name:
        raise Refusal("needs-answer", f"“{label}” needs an answer.")
    return name


def check_host(request: HttpRequest) -> None:
    """Before any campaign is created for good: the host's password, and the hourly limit."""
    address, password = throttle.address_of(request), settings.SITCH_HOST_PASSWORD
    if password:
        throttle.WRONG_GUESSES.check(address)
        given = request.POST.get("password", "").strip()
        if not secrets.compare_digest(given.encode(), password.encode()):
            throttle.WRONG_GUESSES.count(address)
            raise Refusal(
                "wrong-password", "That is not this server's host password. Ask whoever runs it."
            )
    throttle.NEW_CAMPAIGNS.count(address)


def _found(request: HttpRequest) -> Seat:
    name = typed_name(request, "Campaign name")
    game = request.POST.get("game", library.DEFAULT_GAME)

    def make() -> list[Seat]:
        check_host(request)
        return [joining.found(name, game)]

    return once.seats(request, [typed.folded(name), game], make)[0]


@form_page
def start(request: HttpRequest) -> HttpResponse:
    error = ""
    if request.method == "POST":
        try:
            return redirect("table", _found(request).slug)
        except Refusal as refusal:
            error = refusal.message
    context = {
        **_games(),
        "error": error,
        "guarded": bool(settings.SITCH_HOST_PASSWORD),
    }
    return render(request, "front/start.html", context, status=422 if error else 200)


def _invited_to(request: HttpRequest, invitation: str) -> Campaign | None:
    """By a link's long token, or by a short code in any case and spacing."""
    text = typed.plain_signs(invitation).strip().rstrip("/").rpartition("/")[2]
    letters = re.sub(r"[^A-Za-z0-9]", "", text)
    is_code, address = len(letters) == CODE_LENGTH, throttle.address_of(request)
    if is_code:
        throttle.WRONG_GUESSES.check(address)
    either = Q(code=letters.upper()) | Q(invitation=letters.lower())
    campaign = Campaign.objects.filter(either).first()
    if is_code and campaign is None:
        throttle.WRONG_GUESSES.count(address)
    return campaign


@require_safe
def join_by_code(request: HttpRequest) -> HttpResponse:
    if campaign := _invited_to(request, request.GET.get("code", "")):
        return redirect("join", campaign.invitation)
    return home(request, "No table has that code. It is eight letters, like BCDF-GHJK.")


def _sit_down(request: HttpRequest, campaign: Campaign | None) -> Seat:
    name = typed_name(request, "Your name")

    def make() -> list[Seat]:
        if campaign is None:
            raise Refusal("invitation-reset", RESET_ADVICE)
        mine = access.seats_at(request, _table_of(campaign.pk))
        same = [seat for seat in mine if typed.folded(seat.name) == typed.folded(name)]
        return same or [joining.join(campaign, name)]

    return once.seats(request, [typed.folded(name)], make)[0]


def _ask_for_seat(request: HttpRequest, campaign: Campaign, seat_key: str) -> HttpResponse:
    for seat in access.seats_at(request, _table_of(campaign.pk)):
        if seat.key == seat_key:
            return redirect("table", seat.slug)
    throttle.CLAIMS.count(throttle.address_of(request))
    token = once.key(request, "claim", str(campaign.pk), seat_key)
    joining.claim(campaign, seat_key, token)
    request.session["claim"] = token
    return redirect("claim")


@never_cache
@form_page
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    """A closed invitation seats nobody new, but those who have a seat can still ask for it."""
    once.collect(request)
    campaign, error = _invited_to(request, invitation), ""
    try:
        if campaign and "seat" in request.POST:
            return _ask_for_seat(request, campaign, request.POST["seat"])
        # Even with no campaign: it may have been reset since this form was first sent.
        if request.method == "POST":
            return redirect("table", _sit_down(request, campaign).slug)
    except Refusal as refusal:
        error = refusal.message
    if campaign is None:
        return problem(request, 404, "This invitation no longer works", RESET_ADVICE)
    at = _table_of(campaign.pk)
    context = {
        "campaign": campaign,
        "rules": at.rules,
        "mine": access.seats_at(request, at),
        "players": [s for s in at.seats.values() if s.role == Role.PLAYER and not s.revoked],
        "error": error,
    }
    return render(request, "front/join.html", context, status=422 if error else 200)


@never_cache
@require_safe
def await_claim(request: HttpRequest) -> HttpResponse:
    token = request.session.get("claim", "")
    claims = Claim.objects.filter(token=token).select_related("seat")
    waiting = claims.filter(approved=False).first()
    if request.htmx:  # type: ignore[attr-defined]
        return HttpResponse(status=204) if waiting else HttpResponseClientRedirect(request.path)
    if waiting:
        rules = _table_of(waiting.seat.campaign_id).rules
        return render(request, "front/claim.html", {"claim": waiting, "rules": rules})

    def let_in() -> list[Seat]:
        if (claim := claims.filter(approved=True).first()) is None:
            raise Refusal(
                "claim-lapsed",
                "Your request was turned down or has lapsed. Open the invitation to try again.",
            )
        claim.delete()
        return [claim.seat]

    try:
        return redirect("table", once.seats(request, [token], let_in)[0].slug)
    except Refusal as refusal:
        return problem(request, 404, "Not let in", refusal.message)


@never_cache
@form_page
def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    seat = Seat.objects.filter(token=token.strip().lower(), revoked=False).first()
    if seat is None:
        advice = "It was replaced or revoked. Ask for a new one."
        return problem(request, 404, "This link no longer works", advice)
    if request.method == "POST":
        access.take(request, seat.slug, seat.generation)
        return redirect("table", seat.slug)
    at = _table_of(seat.campaign_id)
    context = {"campaign": at.campaign, "rules": at.rules, "seat": at.seats[seat.key]}
    return render(request, "front/seat.html", context)
