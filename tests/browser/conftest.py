"""Real Chromium against the real ASGI app, which runs in a thread and shares the test database."""

import os
import socket
import threading

import pytest
import uvicorn
from playwright.sync_api import expect

from campaign.storage import snapshots
from campaign.writes import writing
from sitch.asgi import Application
from tests.browser.browsers import UsedBrowsers
from tests.browser.screens import Screens, running_chromium
from tests.relay import Relay
from tests.servers import wait_until

# Playwright keeps an event loop in the test's thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
expect.set_options(timeout=30_000)
# As when Sitch serves, a browser keeps static files.
KEPT = {b"Cache-Control": b"max-age=3600"}


@pytest.fixture(scope="package")
def chromium():
    with running_chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def used_browsers(chromium):
    return UsedBrowsers(chromium)


class Replaying:
    """Every new browser asks for some 70 static files. The app answers once for each."""

    answers = {}

    def __init__(self, app):
        self.app = app

    async def __call__(self, scope, receive, send):
        path, headers = scope.get("path", ""), dict(scope.get("headers", ()))
        is_plain = not headers.keys() & {b"range", b"if-none-match", b"if-modified-since"}
        if not (scope.get("method") == "GET" and path.startswith("/static/") and is_plain):
            await self.app(scope, receive, send)
            return
        messages = self.answers.get(path, [])
        if not messages:

            async def note(message):
                if "headers" in message:
                    message["headers"] = [*(dict(message["headers"]) | KEPT).items()]
                messages.append(message)

            await self.app(scope, receive, note)
            # A browser that hangs up gets only part of an answer.
            if messages[1:] and messages[0]["status"] == 200 and not messages[-1].get("more_body"):
                self.answers[path] = messages
        for message in messages:
            await send(message)


class App:
    """Started again, it has the same port and remembers nothing."""

    port = 0

    def start(self):
        try:
            listener = socket.create_server(("127.0.0.1", App.port))
        except OSError:
            listener = socket.create_server(("127.0.0.1", 0))
        # The next test gets it too, since a browser keeps files by their address.
        App.port = listener.getsockname()[1]
        app = Replaying(Application())
        config = uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=1)
        self.server = uvicorn.Server(config)
        self.thread = threading.Thread(target=self.server.run, args=[[listener]], daemon=True)
        self.thread.start()
        wait_until(lambda: self.server.started)

    def stop(self):
        self.server.should_exit = True
        self.thread.join()
        snapshots._kept.clear()


@pytest.fixture
def app(transactional_db):
    running = App()
    running.start()
    yield running
    running.stop()


@pytest.fixture
def site(app):
    return f"http://127.0.0.1:{app.port}"


@pytest.fixture
def screens(chromium, site, used_browsers):
    with Screens(chromium, site, used_browsers) as opened:
        yield opened


@pytest.fixture
def dice(monkeypatch):
    """Load the server's dice: `dice(4, 3)` fixes the next two."""
    loaded = []
    monkeypatch.setattr(writing, "die", lambda sides: loaded.pop(0))
    return lambda *faces: loaded.extend(faces)


@pytest.fixture
def relay(site):
    with Relay(site) as opened:
        yield opened


@pytest.fixture
def far_screens(chromium, relay):
    """Screens that reach the server only through the relay."""
    with Screens(chromium, relay.url) as opened:
        yield opened
