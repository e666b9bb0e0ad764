import re
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.web.errors import outage_behind, problem
from campaign.web.throttle import TooFast
from campaign.writes.writing import NoSeat
from rules.engine.state.refusal import Refusal

_ENCODING = re.compile(r";(\s*charset|[^;=]*\*)\s*=[^;]*", re.IGNORECASE)


def only_utf8(application: Callable[..., Any]) -> Callable[..., Any]:
    """Wraps Django, which obeys a request that names its encoding before any middleware runs.

    Some encodings fail there, and some decode to text that cannot be stored or sent.
    """

    def call(environ: dict[str, Any], *rest: Any) -> Any:
        environ["CONTENT_TYPE"] = _ENCODING.sub("", environ.get("CONTENT_TYPE", ""))
        return application(environ, *rest)

    return call


class RefusalMiddleware:
    """Turns what any view may raise into an answer in plain words."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if "\0" in request.path:
            return problem(request, 404, "Nothing here", "The address is mistyped.")
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        match error:
            case Refusal():
                response = problem(
                    request,
                    422,
                    "Not done",
                    error.message,
                    remedy=error.remedy,
                    overrule=error.by_rule,
                )
                response["Sitch-Refusal"] = error.code
                return response
            case NoSeat():
                message = (
                    "This browser does not hold that seat, or the seat was revoked or its campaign "
                    "deleted. Open your personal link, or ask for the invitation."
                )
                response = problem(request, 404, "Not your seat", message)
                response["Sitch-No-Seat"] = "1"
                return response
            case TooFast():
                response = problem(request, 429, "Too fast", str(error))
                response["Retry-After"] = error.seconds
                return response
        return outage_behind(request, error)
