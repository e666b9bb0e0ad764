"""Django as an ASGI app that gets a request whole or not at all, and answers into a spool.

A thread is taken only in between, so a slow, stalled or vanished client never holds one, nor the
database connection that goes with it.
"""

import asyncio
import logging
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, closing, nullcontext
from typing import Any
from weakref import WeakValueDictionary

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponse

from campaign.live.sockets import Message, Receive, Send
from campaign.web.errors import outage_behind, problem
from campaign.web.middleware import only_utf8
from campaign.web.transfers import Terms, terms_of
from sitch.gateway.spools import NoRoom, Spool
from sitch.middleware import security_headers

logger = logging.getLogger(__name__)

Wsgi = Callable[..., Any]
Environ = dict[str, Any]

# With the hub's two, no more than the database pool holds.
THREADS = 8
LONG_JOB_THREADS = 2
PICTURE_THREADS = 2
# Room for the rest of a form beside the largest file.
_REST_OF_FORM = 100_000
_CHUNK = 64 * 1024


class TooLarge(Exception):
    """Has the limit, in megabytes."""


class Encoded(Exception):
    """The body is compressed, and Django would read it as a form with nothing in it."""


class ClientLeft(Exception):
    pass


class Gateway:
    def __init__(self, django: Wsgi) -> None:
        self.django = only_utf8(django)
        self.refusing = only_utf8(_Refusing())
        self.threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")
        self.long_jobs = ThreadPoolExecutor(LONG_JOB_THREADS, thread_name_prefix="long-job")
        self.picture_jobs = ThreadPoolExecutor(PICTURE_THREADS, thread_name_prefix="picture")
        self.turns = WeakValueDictionary[str, asyncio.Lock]()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        try:
            await self._serve(scope, receive, send)
        except ClientLeft:
            pass
        except (TooLarge, Encoded, NoRoom, OSError) as error:
            with Spool() as nothing, Spool() as answer:
                environ = _environ(scope, nothing) | {"sitch.refused": error}
                head = await _run(self.threads, self.refusing, environ, answer)
                await _send(head, answer, send)

    async def _serve(self, scope: Message, receive: Receive, send: Send) -> None:
        terms = terms_of(scope["method"], scope["path"])
        threads = self.long_jobs if terms.long_job else self.threads
        turn: AbstractAsyncContextManager[None] = nullcontext()
        if terms.picture_job:
            # The address names the seat, so one seat's whole album takes only one thread.
            threads, turn = self.picture_jobs, self.turns.setdefault(scope["path"], asyncio.Lock())
        with Spool() as answer:
            with Spool() as body:
                await _receive(scope, receive, terms, body)
                async with turn:
                    head = await _run(threads, self.django, _environ(scope, body), answer)
            await _send(head, answer, send)


class _Refusing(WSGIHandler):
    """Draws the page for a request that Django's views never get."""

    def get_response(self, request: HttpRequest) -> HttpResponse:
        return security_headers(_refusal)(request)


def _refusal(request: HttpRequest) -> HttpResponse:
    error = request.META["sitch.refused"]
    if isinstance(error, TooLarge):
        message = f"Sitch takes no file over {error.args[0]:,} MB here. Nothing was changed."
        return problem(request, 413, "That file is too large", message)
    if isinstance(error, Encoded):
        message = "Sitch does not read compressed requests, so nothing was changed. Send it plain."
        response = problem(request, 415, "That request is compressed", message)
        response["Accept-Encoding"] = "identity"
        return response
    if outage := outage_behind(request, error):
        return outage
    logger.error("Cannot keep an upload or a download in %s: %r", tempfile.gettempdir(), error)
    message = (
        "The server's temporary folder is nearly full, or is holding other large files. "
        "Try again later, or tell whoever runs the server."
    )
    return problem(request, 503, "No room for this just now", message)


async def _receive(scope: Message, receive: Receive, terms: Terms, body: Spool) -> None:
    most = terms.megabytes * 1_000_000 + _REST_OF_FORM
    # The server has checked that this is a number. A chunked body comes without one.
    if int(dict(scope["headers"]).get(b"content-length", 0)) > most:
        raise TooLarge(terms.megabytes)
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ClientLeft
        body.write(message.get("body", b""))
        if body.size > most:
            raise TooLarge(terms.megabytes)
        if not message.get("more_body"):
            break
    if body.size and _is_encoded(scope):
        raise Encoded


def _is_encoded(scope: Message) -> bool:
    named = (b"content-encoding", b"transfer-encoding")
    listed = b",".join(value for name, value in scope["headers"] if name in named)
    codings = {coding.strip() for coding in listed.lower().split(b",")}
    return not codings <= {b"", b"identity", b"chunked"}


def _environ(scope: Any, body: Spool) -> Environ:
    body.file.seek(0)
    environ: Environ = dict(build_environ(scope, body.file))  # type: ignore[arg-type]
    # Django reads no further than this, and takes a body without it for an empty one.
    environ["CONTENT_LENGTH"] = str(body.size)
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    return environ


async def _run(threads: ThreadPoolExecutor, app: Wsgi, environ: Environ, answer: Spool) -> Message:
    """Write the answer's body, and return its head."""
    head: dict[str, Any] = {"type": "http.response.start"}

    def start_response(status: str, headers: list[tuple[str, str]]) -> None:
        head["status"] = int(status.partition(" ")[0])
        head["headers"] = [
            (name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers
        ]

    def respond() -> None:
        # Closing it gives the database connection back.
        with closing(app(environ, start_response)) as chunks:
            for chunk in chunks:
                answer.write(chunk)

    await asyncio.get_running_loop().run_in_executor(threads, respond)
    return head


async def _send(head: Message, answer: Spool, send: Send) -> None:
    await send(head)
    answer.file.seek(0)
    while True:
        chunk = answer.file.read(_CHUNK)
        more = answer.file.tell() < answer.size
        await send({"type": "http.response.body", "body": chunk, "more_body": more})
        if not more:
            return
        # Sending waits only for a slow client. A fast one must not keep the loop to itself.
        await asyncio.sleep(0)
