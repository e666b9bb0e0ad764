"""Tells the host where Sitch is, once it answers."""

import http.client
import io
import os
import sys
import threading
import time
import webbrowser
from contextlib import closing, suppress
from urllib.parse import urlsplit

import segno
from django.conf import settings


def when_ready(local_url: str, url: str, *, lan: bool, browser: bool) -> None:
    def greet() -> None:
        while not _answers(local_url):
            time.sleep(0.1)
        print(message(local_url, url, lan=lan))
        if browser and _has_screen():
            webbrowser.open(settings.SITCH_PUBLIC_URL or local_url)

    threading.Thread(target=greet, daemon=True).start()


def message(local_url: str, url: str, *, lan: bool) -> str:
    lines = [""]
    if settings.SITCH_PUBLIC_URL:
        lines += [f"Sitch is running at {url}", f"Point your tunnel or proxy at {local_url}"]
        if not settings.SITCH_HOST_PASSWORD:
            lines += [
                "Anyone who finds it can start a campaign, unless you run `sitch password` "
                "or set SITCH_HOST_PASSWORD."
            ]
    else:
        lines += [f"Sitch is running at {local_url}"]
    if settings.SITCH_LAN_URL:
        lines += [f"On the same Wi-Fi, open {settings.SITCH_LAN_URL}", _qr(settings.SITCH_LAN_URL)]
    elif lan and settings.SITCH_PUBLIC_URL:
        lines += [f"Phones on the Wi-Fi use {url} too.", _qr(url)]
    elif lan:
        lines += ["This computer is on no network. Join the Wi-Fi, then start Sitch again."]
    elif not settings.SITCH_PUBLIC_URL:
        lines += ["For players in the room, add --lan. For players elsewhere, --public-url."]
    return "\n".join([*lines, "Press Ctrl-C to stop."])


def _qr(url: str) -> str:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    # White on black whatever the terminal's theme, or the code would be drawn in negative.
    row = "\x1b[97;40m{}\x1b[0m" if sys.stdout.isatty() and sys.platform != "win32" else "{}"
    return "\n".join(row.format(line) for line in drawing.getvalue().splitlines())


def _answers(url: str) -> bool:
    client = http.client.HTTPConnection(urlsplit(url).netloc, timeout=30)
    with closing(client), suppress(OSError, http.client.HTTPException):
        client.request("GET", "/healthz")
        return client.getresponse().status == 200
    return False


def _has_screen() -> bool:
    # With none, Python would open a text browser over our own output.
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, hints))
