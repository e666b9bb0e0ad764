"""Our own error pages. A request made by a script gets just the message."""

import sys

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.web import outages


def problem(
    request: HttpRequest, status: int, title: str, message: str, **more: object
) -> HttpResponse:
    template = "parts/problem.html" if request.headers.get("HX-Request") else "problem.html"
    context = {"title": title, "message": message, "remedy": None, "overrule": False, **more}
    return render(request, template, context, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = (
        "It was too large or malformed, or it came to an address that this server is not set up "
        "for."
    )
    return problem(request, 400, "Sitch could not read that request", message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(
        request, 403, "Not for this seat", str(exception) or "Your seat cannot open this."
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "The address may be mistyped, or what it led to has been removed."
    return problem(request, 404, "Nothing here", message)


def outage_behind(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """A 503, which makes a page keep its tap and send it again, if the machine is at fault."""
    outage = outages.report(error) if error else None
    if outage is None:
        return None
    response = problem(request, 503, outage.title, outage.message)
    if outage.label:
        response["Sitch-Trouble"] = outage.label
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    # An upload is written to disk before any view runs, where the middleware sees no errors.
    if response := outage_behind(request, sys.exception()):
        return response
    return problem(
        request, 500, "Sitch stumbled", "Nothing was changed. The server's log has the cause."
    )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = (
        "Sitch needs cookies, and this page's have expired or are blocked. Reload it and try again."
    )
    return problem(request, 403, "This page is out of date", message)
