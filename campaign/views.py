"""The requests of an open page: a tap, a dialog, and a poll where sockets are blocked."""

import re
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect
from markupsafe import Markup

from campaign.drawing import markup, panels
from campaign.drawing.viewing import View
from campaign.live import presence
from campaign.live.rooms import frame
from campaign.seats import access
from campaign.web import throttle
from campaign.writes.writing import NoSeat, Tap, known_action, perform
from rules.engine.core.questions import Posted
from rules.engine.state.refusal import Refusal

# Proxies allow an answer's headers about 4 kB in all.
_OFFER_LETTERS = 140


def _lists(values: QueryDict) -> Posted:
    return dict(values.lists())


@require_POST
def do(request: HttpRequest, slug: str, action: str) -> HttpResponse:
    generation = access.held(request.session).get(slug)
    if generation is None:
        raise NoSeat
    throttle.TAPS.count(slug)
    key = request.headers.get("Idempotency-Key", "")
    if not re.fullmatch(r"[A-Za-z0-9_-]{0,64}", key):
        raise Refusal("bad-request", "An Idempotency-Key is up to 64 letters, digits and hyphens.")
    outcome = perform(Tap(slug, generation, action, _lists(request.GET), _lists(request.POST), key))
    if outcome.generation:
        access.take(request, slug, outcome.generation)
    response = HttpResponse(status=204)
    if outcome.leads_to.startswith("?"):
        # Another part of the page that is open, which needs no reload.
        response["Sitch-Turns-To"] = outcome.leads_to
    elif outcome.leads_to:
        response = HttpResponseClientRedirect(outcome.leads_to)
    response["Sitch-Version"] = outcome.version
    if outcome.then_ask:
        response["Sitch-Then-Ask"] = outcome.then_ask
    if outcome.undo_offer:
        html = markup.with_times(outcome.undo_offer[:_OFFER_LETTERS])
        response["Sitch-Undo-Offer"] = quote(html)
    return response


@require_http_methods(["GET", "POST"])
@access.seated()
def ask(request: HttpRequest, view: View, action: str) -> HttpResponse:
    """An action's dialog. Posting to it changes nothing: it asks again, with those answers."""
    found = known_action(action)
    args = _lists(request.GET)
    posted = _lists(request.POST) or {
        k.removeprefix("with_"): v for k, v in args.items() if k.startswith("with_")
    }
    act = view.rehearsal(args, posted)
    found.check(act)
    question = found.question(act)
    foregone = {each.name: each.foregone for each in question.fields if each.foregone}
    if question.live and foregone:
        # Nobody will tap what is picked already, so what follows from it is shown now.
        posted = {**posted, **foregone}
        question = found.question(view.rehearsal(args, posted))
    target = f"{found.name}/?{request.GET.urlencode()}".removesuffix("?")
    return render(
        request,
        "parts/dialog.html",
        {"question": question, "posted": posted, "target": target, "view": view},
    )


@require_GET
@access.seated()
def poll(request: HttpRequest, view: View) -> HttpResponse:
    root = request.GET.get("page", "")
    if not panels.is_page(root, view.seat.role):
        raise Refusal("bad-request", "Your seat has no such page.")
    presence.polled(view.seat, view.seat.key in presence.present(view.campaign.pk))
    whole = panels.Page(root).whole(view)
    opened = panels.later_ids(request.GET.get("later", ""), view.seat.role)
    later = [panels.Page(key).whole(view) for key in opened]
    text = frame(view.campaign.version, [whole], later)
    return HttpResponse(text, content_type="application/json")


def live_page(request: HttpRequest, view: View, root: str, title: str) -> HttpResponse:
    access.renew(request)
    context = {
        "view": view,
        "title": title,
        "root": root,
        "csrf": get_token(request),
        "content": Markup(panels.Page(root).whole(view)),
    }
    response = render(request, "live.html", context)
    access.tell_route(response, view)
    return response
