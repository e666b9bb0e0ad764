"""What a view can ask of the server that carries its requests."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from django.urls import Resolver404, resolve

AnyView = TypeVar("AnyView", bound=Callable[..., Any])


class Terms(NamedTuple):
    # The largest file that may be sent. A view that takes less says so in its own words.
    megabytes: int = 50
    long_job: bool = False
    picture_job: bool = False


def long_job(method: str = "GET", *, megabytes: int = 50) -> Callable[[AnyView], AnyView]:
    """Marks a view that can take seconds. Such views share threads apart from the taps'."""

    def mark(view: AnyView) -> AnyView:
        vars(view)["terms"] = {method: Terms(megabytes, long_job=True)}
        return view

    return mark


def picture_job(*, megabytes: int) -> Callable[[AnyView], AnyView]:
    """Marks a view that waits for a picture to be read. Such views have threads of their own."""

    def mark(view: AnyView) -> AnyView:
        vars(view)["terms"] = {"POST": Terms(megabytes, picture_job=True)}
        return view

    return mark


def terms_of(method: str, path: str) -> Terms:
    try:
        view = resolve(path).func
    except Resolver404:
        return Terms()
    marked: dict[str, Terms] = getattr(view, "terms", {})
    return marked.get(method, Terms())
