from functools import partial
from typing import IO

from django.conf import settings
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from campaign.drawing.viewing import View
from campaign.models import Seat
from campaign.seats import access, once
from campaign.seats.views import check_host, form_page
from campaign.web.downloads import ZIP, file_name, large_download
from campaign.web.transfers import long_job
from campaign.writes.registry import AT_THE_TABLE, MC_ONLY
from campaign.writes.writing import Tap, perform
from play.exports import campaigns, characters, files, writing
from rules.engine.state.pieces import Character
from rules.engine.state.refusal import Refusal

JSON = "application/json"


@long_job()
@require_GET
@access.seated(MC_ONLY)
def campaign_as_zip(request: HttpRequest, view: View) -> FileResponse:
    write = partial(campaigns.export, view.campaign.pk, writing.as_zip)
    return large_download(request, write, ZIP, file_name(view.campaign.name, ".sitch.zip"))


@long_job()
@require_GET
@access.seated(MC_ONLY)
def campaign_as_json(request: HttpRequest, view: View) -> FileResponse:
    write = partial(campaigns.export, view.campaign.pk, writing.as_json)
    return large_download(request, write, JSON, file_name(view.campaign.name, ".sitch.json"))


@long_job("POST", megabytes=files.CAMPAIGN.megabytes)
@form_page
def import_campaign(request: HttpRequest) -> HttpResponse:
    def restore() -> list[Seat]:
        check_host(request)
        return [campaigns.restore(_upload(request, files.CAMPAIGN))]

    error = ""
    if request.method == "POST":
        try:
            [mc] = once.seats(request, [once.digest_of(request.FILES.get("file"))], restore)
            return redirect("table", mc.slug)
        except Refusal as refusal:
            error = refusal.message
    context = {"error": error, "guarded": bool(settings.SITCH_HOST_PASSWORD)}
    return render(request, "exports/campaign.html", context, status=422 if error else 200)


@long_job()
@require_GET
@access.seated(AT_THE_TABLE)
def character_as_zip(request: HttpRequest, view: View, character: str) -> FileResponse:
    sheet = _sheet(view, character)
    write = partial(characters.export, view, sheet, writing.as_zip)
    return large_download(request, write, ZIP, file_name(sheet.name, ".character.zip"))


@long_job()
@require_GET
@access.seated(AT_THE_TABLE)
def character_as_json(request: HttpRequest, view: View, character: str) -> FileResponse:
    sheet = _sheet(view, character)
    write = partial(characters.export, view, sheet, writing.as_indented_json)
    return large_download(request, write, JSON, file_name(sheet.name, ".character.json"))


@long_job("POST", megabytes=files.CHARACTER.megabytes)
@form_page
@access.seated(AT_THE_TABLE)
def import_character(request: HttpRequest, view: View) -> HttpResponse:
    error, name = "", request.POST.get("name", "")
    if request.method == "POST":
        try:
            key = once.tap_key(request, once.digest_of(request.FILES.get("file")), name)
            lines = characters.lines_in(_upload(request, files.CHARACTER), view)
            posted, seat = {"file": lines, "name": [name]}, view.seat
            tap = Tap(seat.slug, seat.generation, "import-character", posted=posted, key=key)
            return redirect(perform(tap).leads_to)
        except Refusal as refusal:
            error = refusal.message
    context = {"view": view, "error": error}
    return render(request, "exports/character.html", context, status=422 if error else 200)


def _sheet(view: View, character: str) -> Character:
    sheet = view.table.find(Character, character)
    if sheet is None:
        raise Http404
    return sheet


def _upload(request: HttpRequest, wanted: files.Format) -> IO[bytes]:
    upload = request.FILES.get("file")
    if upload is None or upload.file is None:
        raise Refusal("needs-answer", f"Choose a {wanted.holds} file to import.")
    return upload.file
