"""The whole log, a game session at a time, on a page or as Markdown."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from django.db.models import Max, QuerySet
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaign.drawing.viewing import View
from campaign.log import results
from campaign.log.entries import drawn
from campaign.models import Entry
from campaign.recaps import story
from campaign.seats import access
from campaign.storage import snapshots
from campaign.web.downloads import download, file_name
from campaign.web.transfers import long_job
from rules.typed import clamp, whole_number

PAGE_LENGTH = 200


def visible_entries(view: View) -> QuerySet[Entry]:
    return snapshots.worded_entries(view.campaign.pk).seen_by(view.seat)


def _without_repeats(entries: Iterable[Entry]) -> list[Entry]:
    """One line is enough for a run of quiet steps, such as those of creation."""
    return [next(run) for _, run in groupby(entries, _run_of)]


def _run_of(entry: Entry) -> object:
    # An entry about a text is a whole stretch of editing already.
    if entry.quiet and not entry.action.endswith("-text"):
        return entry.title, entry.seat, entry.undone
    return entry.number


def recap(view: View, session: int) -> list[str]:
    played = story.of(view, session)
    return [moment.text for moment in (*played.moments, *played.numbers)]


def _number(request: HttpRequest, name: str, default: int) -> int:
    found = whole_number(request.GET.get(name, ""))
    return default if found is None else clamp(found, 0, default)


@require_GET
@access.seated()
def log(request: HttpRequest, view: View) -> HttpResponse:
    # Entries stored by an earlier release may belong to a game session whose start was undone.
    highest = visible_entries(view).aggregate(found=Max("session"))["found"] or 0
    latest = max(view.table.game.session, highest)
    session = _number(request, "session", latest)
    before = _number(request, "before", view.campaign.version + 1)
    entries = list(visible_entries(view).filter(session=session, number__lt=before)[:PAGE_LENGTH])
    context = {
        "view": view,
        "csrf": get_token(request),
        "session": session,
        "sessions": range(latest, -1, -1),
        "recap": recap(view, session),
        "entries": [drawn(entry, view) for entry in _without_repeats(entries)],
        "earlier": entries[-1].number if len(entries) == PAGE_LENGTH else None,
    }
    return render(request, "log.html", context)


@long_job()
@require_GET
@access.seated()
def log_as_markdown(request: HttpRequest, view: View) -> HttpResponse:
    text = "\n".join(_markdown(view)) + "\n"
    return download(text, "text/markdown; charset=utf-8", file_name(view.campaign.name, "-log.md"))


def _markdown(view: View) -> Iterator[str]:
    yield f"# {_plain(view.campaign.name)}"
    entries = visible_entries(view).filter(quiet=False).reverse()
    for session, of_session in groupby(entries.iterator(200), lambda entry: entry.session):
        yield f"\n## Session {session}\n" if session else "\n## Before the first session\n"
        if lines := recap(view, session):
            yield f"Recap: {_plain('; '.join(lines))}\n"
        for entry in of_session:
            yield from _entry_in_markdown(view, entry)


def _entry_in_markdown(view: View, entry: Entry) -> Iterator[str]:
    title = f"~~{_plain(entry.title)}~~" if entry.undone else f"**{_plain(entry.title)}**"
    yield f"- {title} ({_plain(entry.actor)})" if entry.actor else f"- {title}"
    lines = entry.lines_for(view.seat)
    if roll := entry.roll:
        outcome = f" {roll['tier']}: {roll['text']}" if "tier" in roll else ""
        lines = [f"{results.summed(roll)}.{outcome}", *lines]
    for line in lines:
        yield f"  - {_plain(line)}"


def _plain(text: str) -> str:
    """Text that Markdown will show as it is."""
    escaped = re.sub(r"^[-+=]|[\\`*_~\[\]<>#|&]", r"\\\g<0>", " ".join(text.split()))
    # "1." would start a numbered list.
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)
