"""The public reference. A campaign's own is drawn by the same functions."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from rules import library
from rules.packs.json_schema import json_schema
from rules.reference import shelf
from rules.reference.shelf import Book
from rules.searching import MAX_QUERY, Query
from rules.typed import folded, one_line


def _books() -> dict[str, Book]:
    games = sorted(library.games().items(), key=lambda game: game[0] != library.DEFAULT_GAME)
    return {key: Book(rules, reverse("rules-game", args=[key])) for key, rules in games}


def query_of(request: HttpRequest) -> str:
    return one_line(request.GET.get("q", ""))[:MAX_QUERY]


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return draw_index(request, list(_books().values()), root=reverse("rules"), view=None)


@require_safe
def page(request: HttpRequest, game: str, playbook: str = "") -> HttpResponse:
    if (book := _books().get(folded(game))) is None:
        raise Http404
    return draw_page(request, book, playbook, root=reverse("rules"), view=None)


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    response = JsonResponse(json_schema(), json_dumps_params={"indent": 1})
    # An editor that runs in a browser fetches it from another origin.
    response["Access-Control-Allow-Origin"] = "*"
    return response


def draw_index(request: HttpRequest, books: list[Book], **context: object) -> HttpResponse:
    query = query_of(request)
    found = shelf.search(books, Query(query)) if query else []
    results = {"query": query, "found": found[: shelf.MAX_RESULTS], "total": len(found)}
    return render(request, "rules/index.html", {"books": books, **results, **context})


def draw_page(request: HttpRequest, book: Book, playbook: str, **context: object) -> HttpResponse:
    if (shown := book.pages.get(folded(playbook))) is None:
        raise Http404
    return render(request, "rules/page.html", {"book": book, "page": shown, **context})
