"""A stand-in for Discord on loopback. It refuses what Discord's documentation says is refused.

mc.do("connect-discord", {"address": ADDRESS})
discord.next(429, {"retry_after": 0.1})
catch_up()  # unless a server is running, as in a browser test
assert "Hello" in discord.texts[-1]
"""

import asyncio
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from time import monotonic
from urllib.parse import parse_qsl, urlsplit

from webhooks import api, outcomes, turns

ID, TOKEN = "223704706495545344", "Zqtoken_" + "x-" * 30
ADDRESS = f"https://discord.com/api/webhooks/{ID}/{TOKEN}"
_ROUTE = re.compile(r"/api/v10/webhooks/(\d+)/([\w-]+)(?:/messages/(\d+))?")


@dataclass
class Heard:
    method: str
    webhook: str
    query: dict
    body: dict
    at: float


class StandIn:
    def __init__(self):
        self.heard = []
        # What the channel shows, by id, oldest first.
        self.channel = {}
        self.scripted = []
        # Requests for these webhooks get no answer until `resume` is set, and post nothing.
        self.stalled = set()
        self.resume = threading.Event()
        self.refused_names = ["clyde", "discord"]
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self.server.stand_in = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.resume.set()
        self.server.shutdown()
        self.server.server_close()

    def next(self, status, body=None, **headers):
        """Answer one request so. With a status of 200, only the headers are added."""
        self.scripted.append((status, body, {k.replace("_", "-"): v for k, v in headers.items()}))

    @property
    def messages(self):
        return list(self.channel.values())

    @property
    def texts(self):
        return [
            message.get("content") or "\n".join(reversed(message["embeds"][0].values()))
            for message in self.messages
        ]

    @property
    def methods(self):
        return [each.method for each in self.heard]

    def answer(self, method, address, body):
        url = urlsplit(address)
        route, query = _ROUTE.fullmatch(url.path), dict(parse_qsl(url.query))
        self.heard.append(Heard(method, route[1] if route else url.path, query, body, monotonic()))
        if route and route[1] in self.stalled and not self.resume.is_set():
            self.resume.wait(30)
            return None
        status, said, headers = self.scripted.pop(0) if self.scripted else (200, None, {})
        if status == 200:
            status, said = self._as_documented(method, route, query, body)
        return status, said, headers

    def _as_documented(self, method, route, query, body):
        if not route or route[2] != TOKEN:
            return 401, {"message": "Invalid Webhook Token", "code": 50027}
        if route[3] and route[3] not in self.channel:
            return 404, {"message": "Unknown Message", "code": 10008}
        if method == "DELETE":
            del self.channel[route[3]]
            return 204, None
        if wrong := self._wrong_fields(body):
            return 400, {"code": 50035, "errors": {name: {"_errors": []} for name in wrong}}
        key = route[3] or str(1000 + len(self.heard))
        self.channel[key] = self.channel.get(key, {}) | body
        return (200, {"id": key}) if route[3] or query.get("wait") == "true" else (204, None)

    def _wrong_fields(self, body):
        name, embeds = body.get("username", "Hook"), body.get("embeds", [])
        lengths = [(len(e.get("title", "")), len(e.get("description", ""))) for e in embeds]
        is_wrong = {
            "content": len(body.get("content", "")) > 2000 or not (body.get("content") or embeds),
            "username": not 0 < len(name) <= 80
            or any(word in name.lower() for word in self.refused_names),
            "embeds": any(title > 256 or text > 4096 for title, text in lengths)
            or sum(map(sum, lengths)) > 6000,
        }
        return [field for field, wrong in is_wrong.items() if wrong]


class _Handler(BaseHTTPRequestHandler):
    def _handle(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.stand_in.answer(self.command, self.path, json.loads(sent or "{}"))
        if answer is None:
            return
        status, said, headers = answer
        content = b"" if said is None else json.dumps(said).encode()
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(content)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_PATCH = do_DELETE = _handle

    def log_message(self, *_):
        pass


async def _send(request):
    async with api.new_client() as client:
        return await api.send(client, request)


def catch_up():
    """Take every turn that is due, as a sender does, but inside the test's transaction."""
    # In a thread, since Playwright keeps an event loop going in this one.
    with ThreadPoolExecutor(1) as thread:
        while due := [pk for pk, seconds in turns.waits().items() if seconds <= 0]:
            if turn := turns.take(due[0]):
                answer = thread.submit(asyncio.run, _send(turn.request)).result()
                outcomes.record(turn, answer)
