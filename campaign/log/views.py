"""The whole log, a game session at a time, on a page or as Markdown."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from django.db.models import Max, QuerySet
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_GET

from campaign.drawing.viewing import View
from campaign.log import results
from campaign.log.entries import Drawer
from campaign.models import Entry
from campaign.pictures.markup import one_folder_down
from campaign.recaps import markdown, sessions, story
from campaign.seats import access
from campaign.storage import snapshots
from campaign.talk import names
from campaign.texts.escaping import plain, unlinked
from campaign.web import zones
from campaign.web.downloads import download, file_name
from campaign.web.transfers import long_job
from rules.engine.running import recaps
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


def _number(request: HttpRequest, name: str, default: int) -> int:
    found = whole_number(request.GET.get(name, ""))
    return default if found is None else clamp(found, 0, default)


@require_GET
@access.seated()
def log(request: HttpRequest, view: View) -> HttpResponse:
    if request.GET.keys() & {"person", "page"}:
        # A name in an entry links to its card or page, which open at the table.
        return redirect(f"{reverse('table', args=[view.seat.slug])}?{request.GET.urlencode()}")
    # Entries stored by an earlier release may belong to a game session whose start was undone.
    highest = visible_entries(view).aggregate(found=Max("session"))["found"] or 0
    latest = max(view.table.game.session, highest)
    session = _number(request, "session", latest)
    before = _number(request, "before", view.campaign.version + 1)
    of_session = visible_entries(view).filter(session=session)
    entries = list(of_session.filter(number__lt=before)[:PAGE_LENGTH])
    following = of_session.filter(number__gte=before).reverse().values_list("number", flat=True)
    later = list(following[:PAGE_LENGTH])
    runs = groupby(reversed(_without_repeats(entries)), lambda entry: entry.between)
    during, between = story.with_what_followed(view, session)
    known, drawn = names.known_to(view), Drawer(view)
    with zones.of_the_reader(request):
        for_the_group = markdown.recap(view.for_the_group, session)
    context = {
        "known": known,
        "view": view,
        "csrf": get_token(request),
        "sessions": range(latest, -1, -1),
        "played": sessions.numbered(view, session),
        "during": during,
        "between": between,
        "stars": story.stars_and_wishes(view, session),
        "credit": recaps.CREDIT,
        "for_the_group": for_the_group,
        "runs": [(after, [drawn(entry) for entry in run]) for after, run in runs],
        "earlier": entries[-1].number if len(entries) == PAGE_LENGTH else None,
        "later": later[-1] + 1 if later else None,
    }
    return HttpResponse(one_folder_down(render_to_string("log/whole.html", context, request)))


@long_job()
@require_GET
@access.seated()
def log_as_markdown(request: HttpRequest, view: View) -> HttpResponse:
    """With `?for=group`, only what the table screen may see, whoever asks."""
    for_the_group = request.GET.get("for") == "group"
    with zones.of_the_reader(request):
        text = "\n".join(_markdown(view.for_the_group if for_the_group else view)) + "\n"
    ending = "-log-for-the-group.md" if for_the_group else "-log.md"
    return download(text, "text/markdown; charset=utf-8", file_name(view.campaign.name, ending))


def _markdown(view: View) -> Iterator[str]:
    yield f"# {plain(view.campaign.name)}"
    entries = visible_entries(view).filter(quiet=False).reverse()
    for (session, between), run in groupby(entries.iterator(200), attrgetter("session", "between")):
        if between:
            yield "\n## Between sessions\n"
        elif session:
            yield f"\n{markdown.recap(view, session, level=2)}\n### Log\n"
        else:
            yield "\n## Before the first session\n"
        for entry in run:
            yield from _entry_in_markdown(view, entry)


def _entry_in_markdown(view: View, entry: Entry) -> Iterator[str]:
    if entry.is_talk:
        private = " (private)" if entry.audience else ""
        if entry.title and not entry.undone:
            words = plain(unlinked(entry.title))
            yield f"- **{plain(entry.voice or 'Narration')}**{private}: {words}"
        return
    title = f"~~{plain(entry.title)}~~" if entry.undone else f"**{plain(entry.title)}**"
    yield f"- {title} ({plain(entry.actor)})" if entry.actor else f"- {title}"
    lines = entry.lines_for(view.seat)
    if roll := entry.roll:
        outcome = f" {roll['tier']}: {roll['text']}" if "tier" in roll else ""
        lines = [f"{results.summed(roll)}.{outcome}", *lines]
    for line in lines:
        yield f"  - {plain(line)}"
