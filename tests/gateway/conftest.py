"""The real server in a thread, sharing the test database, and clients that are bare sockets."""

import socket
import threading
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest
import uvicorn

from sitch.asgi import Application
from sitch.hosting.serving import UVICORN_OPTIONS
from tests.servers import PATIENCE, wait_until
from tests.visitors import Visitor, forget_rates

CSRF = "x" * 32


class Line:
    def __init__(self, port):
        self.socket = socket.socket()
        # Small, so that an answer that is not read soon backs up.
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32_768)
        self.socket.settimeout(PATIENCE)
        self.socket.connect(("127.0.0.1", port))

    def send(self, data):
        self.socket.sendall(data)
        return self

    def answer(self):
        response = HTTPResponse(self.socket)
        response.begin()
        return response

    def is_dropped(self):
        try:
            return self.socket.recv(1) == b""
        except ConnectionResetError:
            return True


class Site:
    def __init__(self, server, port, stack, csrf_cookie):
        self.server, self.port, self.stack = server, port, stack
        self.cookies = {csrf_cookie: CSRF}

    def sit(self, seat):
        self.cookies |= {name: kept.value for name, kept in Visitor(seat).cookies.items()}
        return f"/at/{seat.slug}/"

    def line(self):
        line = Line(self.port)
        self.stack.callback(line.socket.close)
        return line

    def head(self, method, path, **headers):
        headers = {
            "Host": "localhost",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": CSRF,
            "Content-Type": "application/x-www-form-urlencoded",
            **{name.replace("_", "-"): value for name, value in headers.items()},
        }
        fields = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        return f"{method} {path} HTTP/1.1\r\n{fields}\r\n".encode()

    def get(self, path):
        return self.line().send(self.head("GET", path)).answer()

    @property
    def requests(self):
        """How many have begun and are not over."""
        return len(self.server.server_state.tasks)


@pytest.fixture
def site(transactional_db, settings):
    forget_rates()
    options = {"app": Application(), "factory": False, "timeout_graceful_shutdown": 1}
    server = uvicorn.Server(uvicorn.Config(**UVICORN_OPTIONS | options))
    listener = socket.create_server(("127.0.0.1", 0))
    thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    wait_until(lambda: server.started)
    with ExitStack() as stack:
        yield Site(server, listener.getsockname()[1], stack, settings.CSRF_COOKIE_NAME)
    server.should_exit = True
    thread.join()
