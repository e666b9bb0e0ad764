"""One search across the log, the notes and the cast, as far as a seat may see them."""

import json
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
    return "…" * bool(start) + text[start:end] + "…" * (end < len(text))


def _in_cast_and_notes(view: View, wanted: str) -> list[Found]:
    table = view.table
    places = [
        *(
            (("Character", s.name, f"?character={s.id}"), [s.name, *s.details.values()])
            for s in table.all(Sheet)
        ),
        *(
            (
                (FORMS.get(t.form, ""), t.name, "?tab=threats" if view.is_mc else "?tab=table"),
                [t.name, t.status, t.text, t.dark_future, t.stakes, t.cast, *t.segments],
            )
            for t in table.all(Threat)
        ),
        *(
            (("Notes", notes.title(table, n), f"?character={n.owner}" if n.owner else ""), [n.text])
            for n in table.all(Note)
        ),
    ]
    return [
        Found(where, title, text, link)
        for (where, title, link), texts in places
        if (text := _excerpt(wanted, texts))
    ]


def _in_log(view: View, wanted: str) -> list[Found]:
    in_json = json.dumps(wanted, ensure_ascii=False)[1:-1]
    candidates = visible_entries(view).filter(
        Q(title__icontains=wanted) | Q(lines__icontains=in_json), quiet=False
    )
    found = (
        Found(
            f"Log, session {e.session}",
            e.title,
            text,
            f"log/?session={e.session}&before={e.number + 1}",
        )
        for e in candidates[:2000]
        # The database also matched lines that this seat may not see.
        if (text := _excerpt(wanted, [e.title, *e.lines_for(view.seat)]))
    )
    return list(islice(found, LOG_RESULTS))


@require_GET
@access.seated(AT_THE_TABLE)
def search(request: HttpRequest, view: View) -> HttpResponse:
    wanted = one_line(request.GET.get("q", ""))[:100]
    results = _in_cast_and_notes(view, wanted) + _in_log(view, wanted) if wanted else None
    return render(request, "parts/results.html", {"results": results})
