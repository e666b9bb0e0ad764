"""One search across the log, the notes and the cast, as far as a seat may see them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaign.actions import AT_THE_TABLE
from campaign.log.views import visible_entries
from campaign.seats import access
from campaign.talk import notes
from campaign.viewing import View
from rules.engine.pieces import Note, Sheet, Threat
from rules.engine.threats import FORMS
from rules.typed import one_line

LOG_RESULTS = 30
LOG_CANDIDATES = 2000


@dataclass
class Found:
    where: str
    title: str
    excerpt: str
    link: str


def _excerpt(wanted: str, texts: list[str]) -> str | None:
    text = one_line(" · ".join(filter(None, texts)))
    at = text.lower().find(wanted.lower())
    if at < 0:
        return None
    start, end = max(0, at - 60), at + len(wanted) + 100
    before = "…" if start else ""
    after = "…" if end < len(text) else ""
    return before + text[start:end] + after


def _in_cast_and_notes(view: View, wanted: str) -> Iterator[Found]:
    table = view.table
    for sheet in table.all(Sheet):
        if excerpt := _excerpt(wanted, [sheet.name, *sheet.details.values()]):
            yield Found("Character", sheet.name, excerpt, f"?character={sheet.id}")
    for threat in table.all(Threat):
        story = [threat.text, threat.dark_future, threat.stakes, threat.cast, *threat.segments]
        if excerpt := _excerpt(wanted, [threat.name, threat.status, *story]):
            link = "?tab=threats" if view.is_mc else "?tab=table"
            yield Found(FORMS.get(threat.form, ""), threat.name, excerpt, link)
    for note in table.all(Note):
        if excerpt := _excerpt(wanted, [note.text]):
            link = f"?character={note.owner}" if note.owner else ""
            yield Found("Notes", notes.title(table, note), excerpt, link)


def _in_log(view: View, wanted: str) -> Iterator[Found]:
    in_json = json.dumps(wanted, ensure_ascii=False)[1:-1]
    matching = Q(title__icontains=wanted) | Q(lines__icontains=in_json)
    for entry in visible_entries(view).filter(matching, quiet=False)[:LOG_CANDIDATES]:
        # The database also matched lines that this seat may not see.
        if excerpt := _excerpt(wanted, [entry.title, *entry.lines_for(view.seat)]):
            link = f"log/?session={entry.session}&before={entry.number + 1}"
            yield Found(f"Log, session {entry.session}", entry.title, excerpt, link)


@require_GET
@access.seated(AT_THE_TABLE)
def search(request: HttpRequest, view: View) -> HttpResponse:
    wanted = one_line(request.GET.get("q", ""))[:100]
    results = None
    if wanted:
        results = [*_in_cast_and_notes(view, wanted), *islice(_in_log(view, wanted), LOG_RESULTS)]
    return render(request, "parts/results.html", {"results": results})
