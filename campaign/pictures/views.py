"""Sending a picture, and fetching one. Neither changes the campaign: an action does that."""

import io

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.views.decorators.http import require_GET, require_POST

from campaign.drawing.viewing import View
from campaign.pictures import decoding, holders, storing, sweeping
from campaign.pictures.decoding import Square
from campaign.pictures.keys import SIZES, Size
from campaign.seats import access
from campaign.web import throttle
from campaign.web.transfers import picture_job
from campaign.writes.registry import AT_THE_TABLE
from rules.engine.state.refusal import Refusal

# A key never names other pixels.
_CACHED = "private, max-age=31536000, immutable"


@picture_job(megabytes=decoding.MEGABYTES)
@require_POST
@access.seated(AT_THE_TABLE)
def upload(request: HttpRequest, view: View) -> HttpResponse:
    """Posts a `file`, or else the `source` to crop, with the `left`, `top` and `side` to keep."""
    throttle.UPLOADS.count(view.seat.slug)
    sweeping.sweep_overdue()
    sweeping.sweep(view.campaign.pk)
    if source := request.POST.get("source"):
        key = _cropped(view, source, _square(request))
    elif (sent := request.FILES.get("file")) is not None and sent.file is not None:
        key = storing.receive(view.campaign, view.seat, sent.file)
    else:
        raise Refusal("needs-answer", "Choose a picture.")
    return JsonResponse({"key": key})


def _square(request: HttpRequest) -> Square:
    try:
        square = Square(*(float(request.POST.get(name, "")) for name in Square._fields))
        if all(0 <= share <= 1 for share in square):
            return square
    except ValueError:
        pass
    raise Refusal("bad-number", "A crop's left, top and side are each from 0 to 1.")


def _cropped(view: View, source: str, square: Square) -> str:
    may_see = holders.may_see(view.seat, view.table, source)
    content = storing.read(view.campaign.pk, source) if may_see else None
    if content is None:
        raise Refusal("no-such-picture", "That picture is no longer here. Send it again.")
    return storing.receive(view.campaign, view.seat, io.BytesIO(content), square, source)


@require_GET
def picture(request: HttpRequest, slug: str, key: str, size: Size) -> HttpResponse:
    view = access.view_of(request, slug, throttle.PICTURES)
    # A secret and something that does not exist get the same answer.
    if size not in SIZES or not holders.may_see(view.seat, view.table, key):
        raise Http404
    headers = {"Cache-Control": _CACHED, "ETag": f'"{key}-{size}"'}
    if headers["ETag"] in request.headers.get("If-None-Match", ""):
        return HttpResponse(status=304, headers=headers)
    content = storing.read(view.campaign.pk, key, size)
    if content is None:
        # It was cleared out, or its campaign was imported without it.
        return redirect(static("icons/no-picture.svg"))
    return HttpResponse(content, content_type="image/webp", headers=headers)
