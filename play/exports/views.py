from threading import Lock

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from campaign.actions import AT_THE_TABLE, MC_ONLY
from campaign.downloads import download, file_name
from campaign.seats import access
from campaign.seats.views import check_host, form_page, seat_in
from campaign.transfers import long_job
from campaign.viewing import View
from campaign.writing import Tap, perform
from play.exports import campaigns, characters, files
from rules.engine.pieces import Sheet
from rules.engine.refusal import Refusal

JSON = "application/json"
# A large file takes many times its size in memory while it is read.
_one_at_a_time = Lock()


@long_job()
@require_GET
@access.seated(MC_ONLY)
def export_campaign(request: HttpRequest, view: View) -> HttpResponse:
    name = file_name(view.campaign.name, ".sitch.json")
    return download(campaigns.export(view.campaign.pk), JSON, name)


@long_job("POST")
@form_page
def import_campaign(request: HttpRequest) -> HttpResponse:
    error = ""
    if request.method == "POST":
        try:
            check_host(request)
            with _one_at_a_time:
                mc = campaigns.restore(files.text_of(request.FILES.get("file"), files.CAMPAIGN))
            return seat_in(request, mc)
        except Refusal as refusal:
            error = refusal.message
    context = {
        "error": error,
        "guarded": bool(settings.SITCH_HOST_PASSWORD),
        "megabytes": files.CAMPAIGN.megabytes,
    }
    return render(request, "exports/campaign.html", context, status=422 if error else 200)


@require_GET
@access.seated(AT_THE_TABLE)
def export_character(request: HttpRequest, view: View, character: str) -> HttpResponse:
    sheet = view.table.find(Sheet, character)
    if sheet is None:
        raise Http404
    name = file_name(sheet.name, ".character.json")
    return download(characters.export(view.table, sheet), JSON, name)


@form_page
@access.seated(AT_THE_TABLE)
def import_character(request: HttpRequest, view: View) -> HttpResponse:
    error, name = "", request.POST.get("name", "")
    if request.method == "POST":
        try:
            text = files.text_of(request.FILES.get("file"), files.CHARACTER)
            posted = {"file": [text], "name": [name]}
            tap = Tap(view.seat.slug, view.seat.generation, "import-character", posted=posted)
            return redirect(perform(tap).leads_to)
        except Refusal as refusal:
            error = refusal.message
    context = {"view": view, "error": error, "megabytes": files.CHARACTER.megabytes}
    return render(request, "exports/character.html", context, status=422 if error else 200)
