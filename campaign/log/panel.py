"""The running log, the entries before it, and the box beneath it."""

from itertools import groupby

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_GET

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from campaign.log.entries import Drawer
from campaign.seats import access
from campaign.storage import snapshots
from campaign.talk import saying, threads
from rules.engine.core.questions import Option
from rules.engine.figures import scenes
from rules.typed import clamp, whole_number

AT_ONCE = 50


@panel("log", "log/feed.html")
def running_log(view: View) -> Context:
    log, drawn = view.log, Drawer(view)
    revisions = view.campaign.revisions.items()
    return {
        "items": [drawn.item(entry) for entry in reversed(log)],
        "spans": _spans([entry.number for entry in log]),
        "whole_from": snapshots.whole_from(log),
        "revision": sum(count for audience, count in revisions if view.seat.sees(audience)),
    }


def _spans(falling: list[int]) -> str:
    """Such as "9-5 2-2", for 9, 8, 7, 6, 5 and 2."""
    runs = (list(run) for _, run in groupby(enumerate(falling), sum))
    return " ".join(f"{run[0][1]}-{run[-1][1]}" for run in runs)


@require_GET
@access.seated()
def earlier(request: HttpRequest, view: View) -> HttpResponse:
    """The entries just `before` a number, of the whole log or of one `thread`."""
    after_the_last = view.campaign.version + 1
    before = clamp(whole_number(request.GET.get("before", "")) or after_the_last, 0, after_the_last)
    entries = snapshots.worded_entries(view.campaign.pk).seen_by(view.seat).filter(quiet=False)
    if thread := request.GET.get("thread", ""):
        entries = entries.filter(audience=threads.chosen(view.snapshot, view.seat, [thread]))
    found = list(entries.filter(number__lt=before)[:AT_ONCE])
    return JsonResponse(
        {
            "entries": list(map(Drawer(view), found)),
            "from": found[-1].number if len(found) == AT_ONCE else 0,
        }
    )


@panel("say-box", "log/say.html")
def say_box(view: View) -> Context:
    table, seat = view.table, view.seat
    if seat.is_mc:
        there = [Option(each.id, each.name) for each in scenes.others(table) if each.is_known]
        voices = [Option(saying.NARRATOR, "Narrator"), *there]
    else:
        voices = [Option(each.id, each.name) for each in table.played_by(seat.key)]
    return {
        "voices": [*voices, Option(saying.ONESELF, "Yourself")],
        "players": [each for each in threads.players(view.snapshot) if each.key != seat.key],
    }
