"""A campaign's reference, for any seat, and its packs, for the MC."""

import json

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from campaign.drawing.viewing import View
from campaign.models import Entry
from campaign.seats import access, once
from campaign.web import downloads
from campaign.writes.registry import MC_ONLY
from campaign.writes.writing import Tap, perform
from play.packs import actions
from rules import library
from rules.engine.core.questions import Posted
from rules.engine.state.pieces import Character, Pack
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import LIMITS
from rules.packs import limits, retired, writing
from rules.packs.files.decoding import decode
from rules.packs.files.reading import read
from rules.reference import views as reference
from rules.reference.shelf import Book
from rules.typed import folded


@require_safe
@access.seated()
def rules(request: HttpRequest, view: View, playbook: str = "") -> HttpResponse:
    book = Book(view.rules, reverse("campaign-rules", args=[view.seat.slug]))
    if reference.query_of(request):
        return reference.draw_index(request, [book], root=book.root, view=view)
    return reference.draw_page(request, book, playbook, root=book.root, view=view)


@require_http_methods(["GET", "HEAD", "POST"])
@access.seated(MC_ONLY)
def packs(request: HttpRequest, view: View) -> HttpResponse:
    refusal = ""
    if request.method == "POST":
        try:
            return redirect(f"{request.path}?done={_change(request, view)}")
        except Refusal as refused:
            refusal = refused.message
    done = request.GET.get("done", "") if request.method == "GET" else ""
    context = {
        "view": view,
        "refusal": refusal,
        "unchanged": done == "nothing",
        "done": next((entry for entry in view.log[:1] if str(entry.number) == done), None),
        "packs": view.table.all(Pack),
        "overridden": actions.overridden(view.table),
        "trouble": actions.trouble(view.campaign.game, view.table),
        "warnings": actions.warnings(view.campaign.game, view.table),
        "about": {pack.id: read(pack.text).data.get("text", "") for pack in view.table.all(Pack)},
        "retired": [
            (view.table.name(sheet), dropped)
            for sheet in view.table.all(Character)
            if (dropped := retired.of(view.table, sheet))
        ],
        "limits": limits,
        "most_packs": LIMITS[Pack.kind],
    }
    return render(request, "packs/page.html", context, status=422 if refusal else 200)


def _change(request: HttpRequest, view: View) -> int | str:
    """Returns the number of the entry that it wrote, if it wrote one."""
    args: Posted = {}
    posted: Posted = {}
    if "remove" in request.POST:
        action, args = "remove-pack", {"pack": request.POST.getlist("remove")}
    elif "undo" in request.POST:
        action, args = "undo", {"entry": request.POST.getlist("undo")}
    elif upload := request.FILES.get("pack"):
        action, posted = "upload-pack", {"text": [decode(upload.read(limits.MAX_BYTES + 1))]}
    else:
        raise Refusal("needs-answer", "Choose a YAML or JSON file to upload.")
    key = once.tap_key(request, action, json.dumps([args, posted]))
    version = perform(Tap(view.seat.slug, view.seat.generation, action, args, posted, key)).version
    return version if Entry.objects.filter(campaign=view.campaign, key=key).exists() else "nothing"


@require_safe
@access.seated(MC_ONLY)
def download(request: HttpRequest, view: View) -> HttpResponse:
    """The whole game as it is played here, or with `?playbook=` one playbook of it."""
    game, key = view.campaign.game, folded(request.GET.get("playbook", ""))
    in_play = () if actions.trouble(game, view.table) else actions.texts(view.table)
    documents = library.documents_for(game, in_play)
    if key:
        return _file(f"{key}.yaml", writing.one_playbook(documents, view.rules, key))
    return _file(f"{view.rules.key}.yaml", writing.whole_game(documents))


@require_safe
@access.seated(MC_ONLY)
def download_pack(request: HttpRequest, view: View, pack: str) -> HttpResponse:
    """A pack as it was uploaded, comments and all."""
    if (found := view.table.find(Pack, pack)) is None:
        raise Http404
    ending = "json" if found.text.lstrip().startswith("{") else "yaml"
    return _file(f"{found.key}.{ending}", found.text)


def _file(name: str, text: str) -> HttpResponse:
    kind = name.rpartition(".")[2]
    return downloads.download(text, f"application/{kind}; charset=utf-8", name)
