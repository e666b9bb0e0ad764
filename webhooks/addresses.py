"""Reading a pasted address. Its host is never used, and no refusal repeats any of it."""

import re
from dataclasses import dataclass, field
from urllib.parse import parse_qs, urlsplit

from rules.engine.state.refusal import Refusal

_HOST = re.compile(r"((canary|ptb)\.)?discord(app)?\.com", re.IGNORECASE)
_PATH = re.compile(r"/api(?:/v[0-9]{1,2})?/webhooks(?:/(.*))?")
_ID = re.compile(r"[0-9]{1,20}")
_TOKEN = re.compile(r"[A-Za-z0-9_-]{1,200}")
_WHERE = "In Discord, edit the channel, open Integrations, then Webhooks, and copy a webhook's URL."


@dataclass(frozen=True)
class Address:
    snowflake: str
    token: str = field(repr=False)
    thread: str = ""


def read(pasted: str) -> Address:
    text = pasted.strip().removeprefix("<").removesuffix(">").strip()
    if not text.lower().startswith("https://") or len(text.split()) > 1:
        raise _wrong("not-an-address", "That is not one address that starts with https://.")
    try:
        url = urlsplit(text)
    except ValueError:
        url = None
    if not (url and _HOST.fullmatch(url.netloc)):
        raise _wrong("not-discord", "That address is not at discord.com.")
    path = _PATH.fullmatch(url.path.removesuffix("/"))
    if not path:
        raise _wrong("not-a-webhook", "That is a Discord address, but not a webhook's.")
    snowflake, _, token = (path[1] or "").partition("/")
    if not (snowflake and token):
        raise _wrong("cut-short", "That address is cut short: it should end in an id and a token.")
    if not (_ID.fullmatch(snowflake) and _TOKEN.fullmatch(token)):
        raise _wrong("garbled", "That address has something extra in or after its id and token.")
    threads = parse_qs(url.query, keep_blank_values=True).get("thread_id", [])
    if len(threads) > 1 or not all(map(_ID.fullmatch, threads)):
        raise Refusal("webhook-bad-thread", "After thread_id= comes one thread's id, in digits.")
    return Address(snowflake, token, "".join(threads))


def _wrong(code: str, cause: str) -> Refusal:
    return Refusal(f"webhook-{code}", f"{cause} {_WHERE}")
