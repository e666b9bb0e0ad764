"""An open editor's exchange with the server, and the page of earlier versions."""

from base64 import b64encode
from itertools import dropwhile, islice

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from campaign.drawing.viewing import View
from campaign.models import SharedText
from campaign.seats import access
from campaign.texts import places, splices, versions
from campaign.texts.documents import NOTHING_KNOWN, Document
from campaign.texts.editing import decoded
from campaign.writes.registry import AT_THE_TABLE
from campaign.writes.writing import Tap, perform
from rules.engine.core.questions import first, within_limit
from rules.typed import whole_number

VERSIONS_ON_A_PAGE = 12


@access.seated(AT_THE_TABLE)
@require_POST
def sync(request: HttpRequest, view: View) -> HttpResponse:
    """Take an editor's update, and answer with whatever it lacks.

    An editor that has no document yet posts the text that it opened on, and is also told how that
    has changed.
    """
    place = places.writable(view.table, view.seat, request.GET.get("place", ""))
    posted = dict(request.POST.lists())
    opened_on = within_limit(first(posted, "opened_on"), place.title, place.ceiling)
    tap = Tap(view.seat.slug, view.seat.generation, "edit-text", {"place": [place.name]}, posted)
    # The campaign stays locked until the answer is read, so that it is the answer to this update.
    with transaction.atomic():
        perform(tap)
        row = SharedText.objects.get(campaign=view.campaign, key=place.key)
        document = Document(bytes(row.state))
        have = decoded(posted, "have") if first(posted, "lineage") == row.lineage else b""
        lacking = document.since(have or NOTHING_KNOWN)
    answer: dict[str, object] = {
        "lineage": row.lineage,
        "update": b64encode(lacking).decode(),
        "vector": b64encode(document.encoded_vector).decode(),
    }
    if "opened_on" in posted:
        changes = splices.between(opened_on, document.text)
        answer["meanwhile"] = splices.for_a_browser(opened_on, changes)
    return JsonResponse(answer)


@require_GET
@access.seated(AT_THE_TABLE)
def earlier_versions(request: HttpRequest, view: View) -> HttpResponse:
    place = places.writable(view.table, view.seat, request.GET.get("place", ""))
    start = whole_number(request.GET.get("from", "")) or view.campaign.version
    every = versions.newest_first(place, view.seat)
    wanted = dropwhile(lambda version: version.entry.number > start, every)
    found = list(islice(wanted, VERSIONS_ON_A_PAGE + 1))
    listed, earlier = found[:VERSIONS_ON_A_PAGE], found[VERSIONS_ON_A_PAGE:]
    chosen = whole_number(request.GET.get("entry", ""))
    shown = next((v for v in listed if chosen in (None, v.entry.number)), None)
    if chosen and not shown:
        raise Http404
    context = {
        "view": view,
        "csrf": get_token(request),
        "place": place,
        "start": start if "from" in request.GET else None,
        "versions": listed,
        "shown": shown,
        "earlier": earlier[0].entry.number if earlier else None,
    }
    return render(request, "texts/versions.html", context)
