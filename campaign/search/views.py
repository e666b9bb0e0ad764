"""The search's answer: the best from the table, then the rules, then the log."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaign.drawing.viewing import View
from campaign.pictures import keys
from campaign.search import in_the_log, on_the_table
from campaign.search.on_the_table import Found
from campaign.seats import access
from campaign.writes.registry import AT_THE_TABLE
from rules.reference import shelf
from rules.searching import Query, fold
from rules.typed import one_line

MOST_RESULTS = 30
MOST_RULES = 4
EXCERPT_BEFORE, EXCERPT_AFTER = 60, 110


@require_GET
@access.seated(AT_THE_TABLE)
def search(request: HttpRequest, view: View) -> HttpResponse:
    query = Query(one_line(request.GET.get("q", "")))
    results, more = None, False
    if query:
        on_table = _best(query, on_the_table.everything(view))
        in_log = list(islice(_in_log(view, query), MOST_RESULTS + 1))
        results = [*on_table[:MOST_RESULTS], *_in_rules(view, query), *in_log[:MOST_RESULTS]]
        more = max(len(on_table), len(in_log)) > MOST_RESULTS
        for found in results:
            found.excerpt = _excerpt(query, found.texts)
    return render(request, "journal/results.html", {"results": results, "more": more})


def _best(query: Query, candidates: Iterable[Found]) -> list[Found]:
    ranked = []
    for found in candidates:
        folded = fold(" ".join([found.title, *found.texts]))
        # "Dremmer's gang" finds his gang, but "Dremmer" alone does not list all that he has.
        owner = fold(found.owner)
        if query.matches(folded) or (
            query.matches(f"{owner} {folded}") and not query.matches(owner)
        ):
            ranked.append((query.rank(found.title, folded), found))
    return [found for _, found in sorted(ranked, key=lambda pair: pair[0])]


def _excerpt(query: Query, texts: list[str]) -> str:
    text = one_line(" · ".join(filter(None, texts)))
    at = query.place_in(text)
    start, end = max(0, at - EXCERPT_BEFORE), at + EXCERPT_AFTER
    excerpt = text[start:end]
    # Cut between words, in a script that has spaces.
    if start:
        excerpt = "…" + re.sub(r"^\S{0,20} ", "", excerpt)
    if end < len(text):
        excerpt = re.sub(r" \S{0,20}$", "", excerpt) + "…"
    return excerpt


def _in_rules(view: View, query: Query) -> Iterator[Found]:
    """Only what is called by the words: the reference has its own search for the rest."""
    for hit in shelf.search([shelf.Book(view.rules, "rules/")], query)[:MOST_RULES]:
        if query.matches(fold(hit.entry.called)):
            yield Found(f"Rules · {hit.place}", hit.entry.name, [hit.entry.text], hit.address)


def _in_log(view: View, query: Query) -> Iterator[Found]:
    for entry in in_the_log.entries_with(view, query):
        when = f"session {entry.session}" if entry.session else "before the first session"
        where = f"Log, {when}, undone" if entry.undone else f"Log, {when}"
        link = f"log/?session={entry.session}&before={entry.number + 1}#entry-{entry.number}"
        yield Found(where, keys.as_words(entry.title), in_the_log.texts_of(view, entry)[1:], link)
