from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules import library


def index(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/index.html", {"games": library.games()})
