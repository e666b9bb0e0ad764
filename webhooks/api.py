"""One request to Discord, and what its answer means. No error leaves here: it may hold the token.

The codes and headers are from https://discord.com/developers/docs/resources/webhook and the
pages on rate limits and status codes.
"""

import asyncio
import math
import ssl
from dataclasses import dataclass, field
from enum import Enum, auto
from importlib.metadata import PackageNotFoundError, version
from typing import TYPE_CHECKING, Any

from django.conf import settings

from webhooks.addresses import Address
from webhooks.status import Trouble

if TYPE_CHECKING:
    import httpx

PATIENCE_SECONDS = 10.0
_LONGEST_WAIT = 24 * 60 * 60
_UNKNOWN_WEBHOOK = 10015
# By Discord's code: an unknown channel, an archived thread, a locked one, and a forum.
_STOPS = {10003: Trouble.THREAD, 50083: Trouble.THREAD, 160005: Trouble.THREAD}
_STOPS |= {220001: Trouble.FORUM, _UNKNOWN_WEBHOOK: Trouble.DELETED}
# The server's moderation has blocked these words, or a link among them.
_BLOCKED = (200000, 240000)


@dataclass(frozen=True)
class Request:
    address: Address
    method: str
    # Of the message to edit or delete.
    message_id: str = ""
    body: dict[str, Any] = field(default_factory=dict)


class Result(Enum):
    DONE = auto()
    TOO_FAST = auto()
    # Someone has deleted that message in Discord.
    GONE = auto()
    NAME_REFUSED = auto()
    REFUSED = auto()
    TRY_LATER = auto()
    STOP = auto()


@dataclass(frozen=True)
class Answer:
    result: Result
    message_id: str = ""
    trouble: str = ""
    # Seconds before the next request, and whether that goes for every webhook.
    wait: float = 0
    is_global: bool = False


def new_client() -> "httpx.AsyncClient":
    """Slow enough to need a thread. Most servers never send, and are spared the import."""
    import httpx

    try:
        release = version("sitch")
    except PackageNotFoundError:
        release = "0"
    is_https = settings.SITCH_DISCORD_URL.startswith("https://")
    return httpx.AsyncClient(
        headers={"User-Agent": f"DiscordBot (Sitch, {release})"},
        follow_redirects=False,
        timeout=None,
        # One for each webhook at most, so that none waits for another's.
        limits=httpx.Limits(max_connections=None, max_keepalive_connections=10),
        # The host's proxy would be able to read a token in plain HTTP.
        trust_env=is_https,
        # Plain HTTP needs no certificates, and loading them is slow.
        verify=is_https or ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
    )


async def send(client: "httpx.AsyncClient", request: Request) -> Answer:
    import httpx

    address, query = request.address, {}
    url = f"{settings.SITCH_DISCORD_URL}/api/v10/webhooks/{address.snowflake}/{address.token}"
    if request.message_id:
        url += f"/messages/{request.message_id}"
    else:
        query["wait"] = "true"
    if address.thread:
        query["thread_id"] = address.thread
    # An edit needs this too, or Discord reads its mentions afresh.
    body = {**request.body, "allowed_mentions": {"parse": []}} if request.body else None
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            response = await client.request(request.method, url, params=query, json=body)
    except (httpx.HTTPError, httpx.InvalidURL, OSError):
        return Answer(Result.TRY_LATER, trouble=Trouble.UNREACHABLE)
    return _read(request, response)


def _read(request: Request, response: "httpx.Response") -> Answer:
    said, headers = _json(response), response.headers
    if response.status_code == 429:
        wait = _seconds(said.get("retry_after")) or _seconds(headers.get("Retry-After")) or 1
        return Answer(Result.TOO_FAST, wait=wait, is_global=said.get("global") is True)
    is_spent = headers.get("X-RateLimit-Remaining") == "0"
    wait = _seconds(headers.get("X-RateLimit-Reset-After")) if is_spent else 0
    if response.is_success:
        made = str(said.get("id"))
        return Answer(Result.DONE, made if made.isascii() and made.isdigit() else "", wait=wait)
    result, trouble = _failure(request, response.status_code, said)
    return Answer(result, trouble=trouble, wait=wait)


def _failure(request: Request, status: int, said: dict[str, Any]) -> tuple[Result, str]:
    code = said["code"] if isinstance(said.get("code"), int) else None
    if status < 400:
        return Result.TRY_LATER, Trouble.REDIRECTED
    # A 403 with no code is from something on the way, such as a passing ban of this network.
    if status >= 500 or status == 408 or (status == 403 and code is None):
        return Result.TRY_LATER, Trouble.UNREACHABLE
    if code in _STOPS:
        return Result.STOP, _STOPS[code]
    if status == 404:
        return (Result.GONE, "") if request.message_id else (Result.STOP, Trouble.DELETED)
    if status in (401, 403) and code not in _BLOCKED:
        return Result.STOP, Trouble.FORBIDDEN
    is_the_name = "username" in request.body and "username" in str(said)
    return Result.NAME_REFUSED if is_the_name else Result.REFUSED, ""


def _json(response: "httpx.Response") -> dict[str, Any]:
    try:
        said = response.json()
    except ValueError:
        return {}
    return said if isinstance(said, dict) else {}


def _seconds(given: Any) -> float:
    try:
        seconds = float(given)
    except (TypeError, ValueError):
        return 0
    return min(seconds, _LONGEST_WAIT) if math.isfinite(seconds) and seconds > 0 else 0
